package traced

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/objcspec/objcspec/model"
)

// Batch is many programs in one project, for an ELF system. A process runs one
// of them, and its runtime never sees the others.
//
// All code is in the support library. The other binaries are stubs, which tell it
// when the dynamic loader starts them. A stub's links go through symbolic links,
// so each program runs in a folder that gives the stubs its link graph.
type Batch struct {
	Project
	// Symlinks maps the path of each symbolic link to its target.
	Symlinks map[string]string
	// Launches has one entry for each program.
	Launches []Launch
}

// Launch says how to run one program of a batch: in Dir, with Env added to the
// environment. The runtime knows its classes by names that start with Prefix.
type Launch struct {
	Dir, Env, Prefix string
	// StandIns are those that the program's own [Project] would have.
	StandIns []string
}

// Loading is the way in which compiled code gives its classes to the runtime.
type Loading uint8

// The two ways that a batch can hold back.
const (
	ByModule Loading = iota // each file calls __objc_exec_class, as in GCC's ABI
	ByImage                 // each image calls __objc_load, as in libobjc2's own
)

// SpinLimit is the entry of the environment that has a program of a batch exit with [SpinStatus],
// once it has used that much CPU time without a call or a logged line.
func SpinLimit(limit time.Duration) string {
	return fmt.Sprintf("OBJCSPEC_SPIN_LIMIT=%d", limit.Milliseconds())
}

// SpinStatus is the exit status of a program that has met its [SpinLimit].
const SpinStatus = 124

// Company is the same for programs that can share a build, and ok is false for one that must be built alone.
// Protocols keep their names in a batch, and the runtime gets all of them, so its programs must have the same ones.
func Company(p model.Program) (company string, ok bool) {
	for _, img := range p.Images {
		for _, file := range img.Files {
			if len(file.Protocols) > 0 && img.Kind != model.Executable {
				return "", false
			} else if len(file.Protocols) > 0 {
				company += fmt.Sprintf("%#v", file.Protocols)
			}
		}
		if img.Missing {
			return "", false
		}
	}
	return company, checkEmittable(p) == nil
}

// EmitBatch is [EmitWithNotes] for many programs, which must be of one [Company].
func EmitBatch(ctx context.Context, programs []model.Program, loading Loading) (*Batch, error) {
	codes := make([]instrumented, len(programs))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range programs {
		workers.Go(func() error {
			if ctx.Err() == nil {
				codes[i] = instrument(executableFirst(p), prefixOf(i))
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	b := batcher{Batch: &Batch{Symlinks: map[string]string{}}, loading: loading, folders: map[string]string{}}
	for _, code := range codes {
		b.addProgram(code)
	}
	b.addSupportLibrary()
	for image, links := range b.mostLinks {
		b.addStub(image, links)
	}
	return b.Batch, nil
}

type batcher struct {
	*Batch
	loading Loading
	// units are the translation units. Those of one place have different ways to manage memory.
	units  []model.File
	places []place
	tables strings.Builder
	// mostLinks is the number of links that each stub needs.
	mostLinks []int
	// folders has one for each link graph.
	folders map[string]string
}

func executableFirst(p model.Program) model.Program {
	i := slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })
	p.Images = slices.Concat(p.Images[i:], p.Images[:i])
	return p
}

func stubPath(image int) string {
	if image == 0 {
		return executable
	}
	return fmt.Sprintf("%s/image%d.so", BuildDir, image)
}

func linkPath(image, link int) string { return fmt.Sprintf("./image%d-link%d.so", image, link) }

func prefixOf(program int) string { return fmt.Sprintf("P%dx", program) }

func (b *batcher) addProgram(code instrumented) {
	number := len(b.Launches)
	prefix := prefixOf(number)
	b.HasBlocks = b.HasBlocks || code.hasBlocks()
	var files, definitions []string
	early, ownUnits := mayRunEarly(code.Program, prefix+"main"), 0
	for i, img := range code.Images {
		for _, file := range img.Files {
			n, at := len(files), place{programs: number / programsToAUnit}
			if b.loading == ByModule && early[n] {
				ownUnits++
				at = place{own: ownUnits}
			}
			files = append(files, fmt.Sprintf("{%d, %d, %s}, ", i, b.addToUnit(at, number, n, file), yesOrNo(hasModule(file))))
			for _, d := range file.Defs {
				if d.IsClass() {
					definitions = append(definitions, fmt.Sprintf("{%d, %s}, ", n, quoted(d.Class)))
				} else if d.IsCategory() {
					definitions = append(definitions, fmt.Sprintf("{%d, %s, %s}, ", n, quoted(d.Class), quoted(d.Category)))
				}
			}
		}
	}
	b.tables.WriteString(code.tables(stubPath, true))
	fmt.Fprintf(&b.tables, `long %[1]smain();
static const struct batch_file %[1]sfiles[] = {%[2]s{0}};
static const struct batch_definition %[1]sdefinitions[] = {%[4]s{0}};
static const struct batch_program %[1]sbatch = {"%[1]s", &%[1]sprogram, %[1]smain, %[3]d, %[1]sfiles, %[5]d, %[1]sdefinitions};
`, prefix, strings.Join(files, ""), len(files), strings.Join(definitions, ""), len(definitions))
	b.addLaunch(linksOf(code.Program), code.standIns)
}

// programsToAUnit weighs the time to start a compiler against the use of several cores.
const programsToAUnit = 75

// place says which files share a unit: all those of some programs, or else at most one of each program.
type place struct{ programs, own int }

// mayRunEarly tells of each file whether its code can use a selector before the file's module has
// registered it: from a constructor, or in a function that another file calls before main.
// Such a file cannot share its selectors with the others of its program.
func mayRunEarly(p model.Program, main string) (early []bool) {
	files := slices.Collect(p.Files())
	users := map[model.FunctionRef][]*model.File{}
	for _, file := range files {
		beforeMain := *file
		beforeMain.Functions = slices.DeleteFunc(slices.Clone(file.Functions), func(f model.Function) bool { return f.Name == main })
		for node := range programOf(beforeMain).Nodes() {
			if name, ok := node.(model.FunctionRef); ok {
				users[name] = append(users[name], file)
			}
		}
	}
	for _, file := range files {
		usedElsewhere := func(f model.Function) bool {
			return !f.Static && slices.ContainsFunc(users[model.FunctionRef(f.Name)], func(user *model.File) bool { return user != file })
		}
		early = append(early, (slices.ContainsFunc(file.Defs, model.Def.IsConstructor) || slices.ContainsFunc(file.Functions, usedElsewhere)) && hasModule(*file))
	}
	return early
}

// addToUnit leaves of each constructor only a note for batch.m, which calls the rest when its image starts.
func (b *batcher) addToUnit(at place, program, number int, file model.File) (unit int) {
	file = withOwnStatics(file, number)
	for unit < len(b.units) && (b.places[unit] != at || b.units[unit].Memory != file.Memory) {
		unit++
	}
	if unit == len(b.units) {
		b.units, b.places = append(b.units, model.File{Memory: file.Memory}), append(b.places, at)
	}
	into := &b.units[unit]
	into.Variables, into.Functions = append(into.Variables, file.Variables...), append(into.Functions, file.Functions...)
	for _, protocol := range file.Protocols {
		if !slices.ContainsFunc(into.Protocols, func(other model.Protocol) bool { return other.Name == protocol.Name }) {
			into.Protocols = append(into.Protocols, protocol)
		}
	}
	for _, d := range file.Defs {
		if d.IsConstructor() {
			into.Functions = append(into.Functions, model.Function{Name: d.Constructor, Static: true, Body: d.Body})
			d = model.Constructor("hold_"+d.Constructor, call("batch_constructor", model.Number(program), model.Number(number), model.FunctionRef(d.Constructor)))
		}
		into.Defs = append(into.Defs, d)
	}
	return unit
}

// withOwnStatics renames a file's statics, so that it can share a unit with the other files of its program.
func withOwnStatics(file model.File, number int) model.File {
	static := map[string]bool{}
	for _, v := range file.Variables {
		static[v.Name] = v.Static
	}
	for _, f := range file.Functions {
		static[f.Name] = f.Static
	}
	rename := func(name string) string {
		if static[name] {
			return fmt.Sprintf("%s_of_file%d", name, number)
		}
		return name
	}
	return model.Renaming{Variable: rename, Function: rename}.Program(programOf(file)).Images[0].Files[0]
}

func programOf(files ...model.File) model.Program {
	return model.Program{Images: []model.Image{{Files: files}}}
}

// hasModule reports whether a file that is compiled alone gives the runtime anything: a class, a category or a selector.
func hasModule(file model.File) bool {
	nodes := programOf(file).Nodes()
	return slices.ContainsFunc(file.Defs, func(d model.Def) bool { return !d.IsConstructor() }) || has[model.Message](nodes) || has[model.SelectorRef](nodes)
}

// addLaunch makes the links that the program has. [batcher.addStub] makes the rest.
func (b *batcher) addLaunch(links [][]int, standIns []string) {
	graph := fmt.Sprint(links)
	if b.folders[graph] == "" {
		b.folders[graph] = fmt.Sprintf("links%d", len(b.folders))
	}
	dir := b.folders[graph]
	b.Launches = append(b.Launches, Launch{dir, fmt.Sprintf("OBJCSPEC_PROGRAM=%d", len(b.Launches)), prefixOf(len(b.Launches)), standIns})
	b.Symlinks[dir+"/"+BuildDir] = "../" + BuildDir
	for image, targets := range links {
		if image == len(b.mostLinks) {
			b.mostLinks = append(b.mostLinks, 0)
		}
		b.mostLinks[image] = max(b.mostLinks[image], len(targets))
		for i, target := range targets {
			b.Symlinks[dir+"/"+linkPath(image, i)] = stubPath(target)
		}
	}
}

func (b *batcher) addSupportLibrary() {
	b.tables.WriteString("\nconst struct batch_program *const batch_programs[] = {\n")
	for number := range b.Launches {
		fmt.Fprintf(&b.tables, "    &%sbatch,\n", prefixOf(number))
	}
	b.add("batch.h", supportText("batch.h"))
	holder := supportText("batch.m", [...]string{ByModule: "batch_modules.m", ByImage: "batch_images.m"}[b.loading])
	sources := append(b.addSupport(), b.add("batch.m", holder), b.add("names.m", importBatch+b.tables.String()+"};\n"))
	for i, unit := range programOf(b.units...).AsSourceWith("batch.h", tracingFunctions...).Images[0].Files[:len(b.units)] {
		// batch.m tells the units apart by counting their modules, so each must have one.
		unit.Source += fmt.Sprintf("SEL batch_unit%d(void) { return @selector(trace_initialize); }\n", i)
		sources = append(sources, fileName(i, "unit", ".m"))
		b.Sources = append(b.Sources, sourceOf(fileName(i, "unit", ".m"), unit))
	}
	b.Binaries = append(b.Binaries, Binary{Path: supportLibrary, Sources: sources})
}

const importBatch = "#import \"batch.h\"\n\n"

// addStub leads each link that a program does not use to the support library,
// which comes last among every image's links anyway.
func (b *batcher) addStub(image, links int) {
	text := importBatch + fmt.Sprintf("__attribute__((constructor)) static void start(void) { batch_start(%d); }\n", image)
	if image == 0 {
		text += "int main(void) { return batch_main(); }\n"
	}
	stub := Binary{Path: stubPath(image), Executable: image == 0, Fixed: true, Sources: []string{b.add(fileName(image, "stub", ".m"), text)}}
	for i := range links {
		path := linkPath(image, i)
		stub.Links, b.Symlinks[path] = append(stub.Links, path), supportLibrary
		for _, dir := range b.folders {
			if _, used := b.Symlinks[dir+"/"+path]; !used {
				b.Symlinks[dir+"/"+path] = supportLibrary
			}
		}
	}
	stub.Links = append(stub.Links, supportLibrary)
	b.Binaries = append(b.Binaries, stub)
}
