package traced

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// spelling has the identifiers under which a program's names stand in source
// code. A name keeps its spelling if every compiler takes it and it can clash with
// nothing. The trace always has the names as written.
type spelling struct {
	// prefix keeps the programs of a batch apart.
	prefix    string
	classes   map[string]string
	selectors map[string]string
	// selectorOrder is the order of first use.
	selectorOrder []string
	// taken holds the selectors as GCC puts them into symbols, where a:b: is a_b_.
	taken map[string]bool
	// categories has each category of the program, in compile order, and constructors each constructor.
	categories, constructors []string
}

var (
	plainName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	// systemName matches what compilers and system libraries define.
	systemName    = regexp.MustCompile(`^(NS|NX|CF|OF|IB)[A-Z]|^(Object|Protocol|Class|SEL|IMP|BOOL|Method|Nil|NULL|YES|NO)$`)
	plainSelector = regexp.MustCompile(`^(_?[a-z]|[A-Z])[A-Za-z0-9_:]*$`)
	// reservedPart matches a selector with a keyword or a macro for one of its parts.
	reservedPart = regexp.MustCompile(`(^|:)(alignas|alignof|asm|auto|bool|break|case|char|const|constexpr|continue|` +
		`default|do|double|else|enum|extern|false|float|for|goto|i386|if|inline|int|linux|long|nullptr|register|restrict|` +
		`return|short|signed|sizeof|static|static_assert|struct|switch|thread_local|true|typedef|typeof|typeof_unqual|` +
		`union|unix|unsigned|void|volatile|while|nil|Nil|NULL|YES|NO|in|out|inout|bycopy|byref|oneway|(_[A-Z_]|IB[A-Z]|TARGET_|OBJC_|trace_)\w*)(:|$)`)
	notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]+`)
	notInFileName   = regexp.MustCompile(`[^A-Za-z0-9+_]+`)
)

func isPlain(name string) bool { return plainName.MatchString(name) && !systemName.MatchString(name) }

func alphanumeric(name string) string { return notAlphanumeric.ReplaceAllString(name, "") }

// fileName is a name that needs no quoting in a shell or a Makefile.
func fileName(number int, name, extension string) string {
	return fmt.Sprintf("%02d-%.60s%s", number, notInFileName.ReplaceAllString(name, "_"), extension)
}

func spell(p model.Program, prefix string) *spelling {
	s := &spelling{prefix: prefix, selectors: map[string]string{}, taken: map[string]bool{}}
	s.spellClasses(p)
	return s
}

// respell returns p under the spellings of its names.
func (s *spelling) respell(p model.Program) model.Program {
	own := map[string]bool{}
	for file := range p.Files() {
		for _, f := range file.Functions {
			own[f.Name] = true
		}
	}
	p = model.Renaming{
		Class:    func(name string) string { return cmp.Or(s.classes[name], name) },
		Selector: s.selector,
		Variable: func(name string) string { return s.prefix + name },
		Function: func(name string) string {
			if own[name] {
				return s.prefix + name
			}
			return name
		},
	}.Program(p)
	// These two may repeat in other files, which not every linker allows.
	seen := map[string]bool{}
	for d := range p.Defs() {
		switch number := strconv.Itoa(len(s.categories) + len(s.constructors) + 1); {
		case d.IsConstructor():
			d.Constructor = s.prefix + "constructor" + number + "_" + alphanumeric(d.Constructor)
			s.constructors = append(s.constructors, d.Constructor)
		case d.IsCategory():
			repeated := seen[d.String()]
			if seen[d.String()] = true; repeated || !isPlain(d.Category) {
				// No plain name starts in lower case.
				d.Category = "category" + number + "x" + alphanumeric(d.Category)
			}
			d.Category = s.prefix + d.Category
			s.categories = append(s.categories, d.Category)
		}
	}
	return p
}

// spellClasses renames all classes or none, since ld64 sorts them by name.
func (s *spelling) spellClasses(p model.Program) {
	s.classes = map[string]string{}
	allPlain := true
	for d := range p.Defs() {
		if d.IsClass() {
			s.classes[d.Class] = s.prefix + d.Class
			allPlain = allPlain && isPlain(d.Class)
		}
	}
	if !allPlain {
		width := len(strconv.Itoa(len(s.classes)))
		for i, name := range slices.Sorted(maps.Keys(s.classes)) {
			s.classes[name] = fmt.Sprintf("%sC%0*d%s", s.prefix, width, i+1, alphanumeric(name))
		}
	}
	for name := range supportClasses {
		s.classes[name] = cmp.Or(s.classes[name], name)
	}
}

// selector spells a selector when it is first used.
func (s *spelling) selector(name string) string {
	if spelled, ok := s.selectors[name]; ok {
		return spelled
	}
	spelled := name
	if !plainSelector.MatchString(name) || reservedPart.MatchString(name) || s.taken[symbolOf(name)] {
		spelled = fmt.Sprintf("trace_selector%d_%s", len(s.selectors)+1, alphanumeric(name)) + strings.Repeat(":", strings.Count(name, ":"))
	}
	s.selectors[name], s.taken[symbolOf(spelled)] = spelled, true
	s.selectorOrder = append(s.selectorOrder, name)
	return spelled
}

func symbolOf(selector string) string { return strings.ReplaceAll(selector, ":", "_") }

// tables is the C that describes the program to the support library, as a variable named program.
func (p instrumented) tables(pathOf func(image int) string, notes bool) string {
	s := p.spelling
	var classes, selectors, images, rootMethods, needed strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.classes)) {
		if s.classes[name] != name || !supportClasses[name] {
			fmt.Fprintf(&classes, "    {%s, %s},\n", quoted(s.classes[name]), quoted(name))
		}
	}
	for _, name := range s.selectorOrder {
		fmt.Fprintf(&selectors, "    {%s, %s},\n", quoted(s.selectors[name]), quoted(name))
		for _, sel := range []model.Selector{model.Plus(name), model.Minus(name)} {
			if model.RootImplements(sel) {
				fmt.Fprintf(&rootMethods, "%s, ", quoted(sel.Side.String()+s.selectors[name]))
			}
		}
	}
	for i, img := range p.Images {
		if img.Kind != model.Executable && !img.Missing {
			fmt.Fprintf(&images, "    {%s, %s},\n", quoted(pathOf(i)), quoted(img.Name))
		}
	}
	for _, name := range needs(p.Program) {
		fmt.Fprintf(&needed, "NEEDS(%s) ", name)
	}
	return fmt.Sprintf(`static const struct trace_name %[1]sclasses[] = {
%[2]s    {0},
};
static const struct trace_name %[1]sselectors[] = {
%[3]s    {0},
};
static const struct trace_name %[1]simages[] = {
%[4]s    {0},
};
static const char *const %[1]sroot_methods[] = {%[5]s0};
static const struct trace_need %[1]sneeds[] = {%[7]s{0}};
static const struct trace_program %[1]sprogram = {%[6]d, %[1]sclasses, %[1]sselectors, %[1]simages, %[1]sroot_methods, %[1]sneeds, %[8]s, %[9]s};
`, s.prefix, &classes, &selectors, &images, &rootMethods, p.DepthLimit(), &needed, yesOrNo(Frees(p.Program)), yesOrNo(notes))
}

// Frees reports whether objects die in p.
func Frees(p model.Program) bool {
	return slices.ContainsFunc(slices.Collect(p.Files()), func(f *model.File) bool { return f.Memory != model.NeverFreed })
}

func yesOrNo(b bool) string {
	if b {
		return "YES"
	}
	return "NO"
}

func quoted(text string) string { return model.CString(text).GoString() }
