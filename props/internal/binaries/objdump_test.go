package binaries

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// subject is the binary or unpacked bundle that OBJCSPEC_BINARY names, or else Shop.app.
type subject struct {
	workshop
	name string
	app  *macho.App
	// files are where the app's images are.
	files []string
}

func newSubject(t testing.TB) subject {
	s := subject{workshop: newWorkshop(t, iPhone), name: os.Getenv("OBJCSPEC_BINARY")}
	arch := os.Getenv("OBJCSPEC_ARCH")
	if s.name == "" {
		// llvm-objdump 19 cannot follow the chained fixups of the other slice.
		s.name, arch = s.unpackShop(), "x86_64"
	}
	s.app = read(t, s.name, macho.Options{Arch: arch})
	folder := s.name
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	require.NoError(t, filepath.WalkDir(folder, func(name string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() && slices.Contains(s.app.Images, e.Name()) && macho.Recognizes(name) {
			s.files = append(s.files, name)
		}
		return err
	}))
	require.Len(t, s.files, len(s.app.Images), "give an absolute path, to a folder that holds each image once")
	return s
}

func (s subject) objdump(args ...string) string {
	return s.run("llvm-objdump-19", append([]string{"--arch=" + s.app.Arch}, args...)...)
}

// dumped is a class or a category as llvm-objdump prints it.
type dumped struct {
	address, baseAddress uint64
	name, base           string
	isClass              bool
	methods              []string
	// llvm-objdump 19 prints only a file's first 100 metaclasses.
	hasMeta bool
}

var (
	entryLine  = regexp.MustCompile(`^[0-9a-f]{16} (0x[0-9a-f]+)`)
	fieldLine  = regexp.MustCompile(`^ *(\w+) (0x[0-9a-f]+) ?(\S*)`)
	methodLine = regexp.MustCompile(`^\t\t      name .* (\S+)$`)
	bindLine   = regexp.MustCompile(`(?m)^\S+ +\S+ +(0x[0-9A-F]+) pointer .* _OBJC_CLASS_\$_(\S+)`)
)

func number(text string) uint64 {
	n, _ := strconv.ParseUint(text, 0, 64)
	return n
}

// parseDump leaves out the class that is printed again inside a category, and the protocols.
func parseDump(text string) (all []*dumped) {
	var section, sign string
	var d *dumped
	var meta, nested bool
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, "Contents of") {
			section, d = line, nil
		}
		if m := entryLine.FindStringSubmatch(line); m != nil && (strings.Contains(section, "_classlist") || strings.Contains(section, "_catlist")) {
			d, meta, nested = &dumped{address: number(m[1]), isClass: strings.Contains(section, "_classlist")}, false, false
			all = append(all, d)
		} else if m := methodLine.FindStringSubmatch(line); d != nil && m != nil && sign != "" {
			d.methods = append(d.methods, sign+m[1])
		} else if m := fieldLine.FindStringSubmatch(line); d != nil && m != nil {
			sign = ""
			switch field := m[1]; {
			case field == "name" && d.name == "":
				d.name = m[3]
			case field == "cls", field == "superclass" && !meta && !nested:
				d.baseAddress, nested = number(m[2]), field == "cls"
			case field == "instanceMethods", field == "baseMethods" && !nested && !meta:
				sign = "-"
			case field == "classMethods", field == "baseMethods" && !nested:
				sign = "+"
			}
		}
		if line == "Meta Class" && d != nil {
			meta, d.hasMeta = true, true
		}
	}
	return all
}

func (s subject) dump(file string) (all []*dumped, at map[uint64]*dumped) {
	all, at = parseDump(s.objdump("--macho", "--objc-meta-data", file)), map[uint64]*dumped{}
	for _, d := range all {
		require.NotEmpty(s, d.name, "llvm-objdump 19 cannot follow the chained fixups of %s", file)
		at[d.address] = d
	}
	bound := map[uint64]string{}
	for _, m := range bindLine.FindAllStringSubmatch(s.objdump("--macho", "--bind", file), -1) {
		bound[number(m[1])] = m[2]
	}
	for _, d := range all {
		if d.base = cmp.Or(bound[d.address+8], model.Root); at[d.baseAddress] != nil {
			d.base = at[d.baseAddress].name
		}
	}
	return all, at
}

var hexLine = regexp.MustCompile(`(?m)^ [0-9a-f]+ ((?:[0-9a-f]{8} )+)`)

// pointers reads a section from its bytes, since --objc-meta-data leaves out the +load lists.
func (s subject) pointers(file, section string) (list []uint64) {
	for _, m := range hexLine.FindAllStringSubmatch(s.objdump("-s", "-j", section, file), -1) {
		bytes, err := hex.DecodeString(strings.ReplaceAll(m[1], " ", ""))
		require.NoError(s, err)
		for word := range slices.Chunk(bytes, 8) {
			list = append(list, binary.LittleEndian.Uint64(word))
		}
	}
	return list
}

func (d *dumped) def() model.Def {
	if d.isClass {
		return model.Class(macho.ClassName(d.name), macho.ClassName(d.base))
	}
	return model.Category(macho.ClassName(d.base), macho.CategoryName(d.name))
}

// outline is an image's classes, categories and +load lists, a line for each entry.
type outline struct{ classes, categories, classLoads, categoryLoads []string }

func (o *outline) add(d model.Def, methods []string) {
	slices.SortStableFunc(methods, func(a, b string) int { return cmp.Compare(a[0], b[0]) })
	if line := strings.Join(append([]string{d.String(), d.Super}, methods...), " "); d.IsClass() {
		o.classes = append(o.classes, line)
	} else {
		o.categories = append(o.categories, line)
	}
}

func (o *outline) addLoad(d model.Def) {
	if d.IsClass() {
		o.classLoads = append(o.classLoads, d.String())
	} else {
		o.categoryLoads = append(o.categoryLoads, d.String())
	}
}

func (s subject) outlineByObjdump(file string) (o outline, lacksMeta map[string]bool) {
	all, at := s.dump(file)
	lacksMeta = map[string]bool{}
	for _, d := range all {
		lacksMeta[d.def().String()] = d.isClass && !d.hasMeta
		o.add(d.def(), d.methods)
	}
	for _, address := range slices.Concat(s.pointers(file, "__objc_nlclslist"), s.pointers(file, "__objc_nlcatlist")) {
		if d := at[address]; slices.Contains(d.methods, "+load") || lacksMeta[d.def().String()] {
			o.addLoad(d.def())
		}
	}
	return o, lacksMeta
}

func (s subject) outlineByUs(file string, lacksMeta map[string]bool) (o outline) {
	images, realName := s.app.Program.Images, s.app.RealNames()
	for d := range images[slices.IndexFunc(images, func(img model.Image) bool { return img.Name == filepath.Base(file) })].Defs() {
		named := model.Def{Class: realName(d.Class), Super: realName(d.Super), Category: d.Category}
		var methods []string
		for _, m := range d.Methods {
			if m.Sel.Side == model.InstanceSide || !lacksMeta[named.String()] {
				methods = append(methods, m.Sel.String())
			}
		}
		if !d.IsConstructor() {
			o.add(named, methods)
		}
		if d.Implements(model.Load) {
			o.addLoad(named)
		}
	}
	return o
}

func TestAgreesWithObjdump(t *testing.T) {
	s := newSubject(t)
	classes := 0
	for _, file := range s.files {
		want, lacksMeta := s.outlineByObjdump(file)
		got := s.outlineByUs(file, lacksMeta)
		// The order of the list of classes has no effect, and that of +load replaces it.
		slices.Sort(want.classes)
		slices.Sort(got.classes)
		assert.Equal(t, want, got, file)
		classes += len(want.classes)
		t.Logf("%s: %d classes, %d categories, %d +loads", filepath.Base(file), len(want.classes), len(want.categories), len(want.classLoads)+len(want.categoryLoads))
	}
	assert.NotZero(t, classes)
}

// BenchmarkAgainstObjdump takes the CPU time of two whole processes, in turn, on the same images.
func BenchmarkAgainstObjdump(b *testing.B) {
	s := newSubject(b)
	output, err := exec.Command("go", "build", "-o", s.path("objcspec"), suite.Path(b, "props/cmd/objcspec")).CombinedOutput()
	require.NoError(b, err, "%s", output)
	objdump := suite.Tool(b, "llvm-objdump-19", "llvm-19")
	timed := func(name string, args ...string) time.Duration {
		command := exec.Command(name, args...)
		require.NoError(b, command.Run())
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	var ours, theirs time.Duration
	for b.Loop() {
		ours += timed(s.path("objcspec"), "run", "-arch", s.app.Arch, s.name)
		theirs += timed(objdump, append([]string{"--macho", "--objc-meta-data", "--arch=" + s.app.Arch}, s.files...)...)
	}
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "objcspec-ms")
	b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "objdump-ms")
	b.ReportMetric(float64(theirs)/float64(ours), "times-as-fast")
}
