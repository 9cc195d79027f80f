package gen

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// extension adds free-form code to a copy of a program: files at the end of its
// executable, and statements at the end of main.
type extension struct {
	*settings
	dice
	program    model.Program
	executable *model.Image
	// classes are those of the executable that exist at run time. There is at least one.
	classes []*classInfo
	// taken has the names that the program uses.
	taken       map[string]bool
	givesResult map[model.Selector]bool
}

// extending is a generator of p with what add draws.
func extending(o Options, needs Features, p model.Program, add func(*extension)) *rapid.Generator[model.Program] {
	o.With |= FunctionHooks | BlockHooks
	settings := o.settings(needs)
	if err := p.Validate(); err != nil {
		panic(err)
	}
	return custom(func(d dice) model.Program { return extended(settings, d, p, add) })
}

func extended(s *settings, d dice, p model.Program, add func(*extension)) model.Program {
	e := &extension{settings: s, dice: d, program: p.Clone(), taken: namesIn(p), givesResult: selectorsWithResults(p)}
	e.program.Main = slices.Clip(p.Main)
	e.executable = &e.program.Images[slices.IndexFunc(p.Images, isExecutable)]
	e.findClasses()
	if e.classes == nil {
		e.executable.Files = append(e.executable.Files, model.Files(model.Class(e.fresh("Widget"), model.Root))...)
		e.findClasses()
	}
	add(e)
	return e.program
}

func isExecutable(img model.Image) bool { return img.Kind == model.Executable }

func namesIn(p model.Program) map[string]bool {
	names := map[string]bool{}
	for file := range p.Files() {
		names[strings.TrimSuffix(file.Name, ".m")] = true
		for _, f := range file.Functions {
			names[f.Name] = true
		}
		for _, v := range file.Variables {
			names[v.Name] = true
		}
	}
	for d := range p.Defs() {
		names[d.Class], names[d.Category], names[d.Constructor] = true, true, true
		for _, m := range d.Methods {
			names[strings.TrimRight(m.Sel.Name, ":")] = true
		}
	}
	for node := range p.Nodes() {
		switch node := node.(type) {
		case model.Declare:
			names[node.Name] = true
		case model.SelectorRef:
			names[strings.TrimRight(string(node), ":")] = true
		case model.CString:
			names[string(node)] = true
		default:
		}
	}
	return names
}

func selectorsWithResults(p model.Program) map[model.Selector]bool {
	found := map[model.Selector]bool{}
	for d := range p.Defs() {
		for _, m := range d.Methods {
			if m.Result != model.Untyped && m.Result != model.VoidType {
				found[m.Sel] = true
			}
		}
	}
	return found
}

// fresh is the stem with the first number that makes a new name.
func (e *extension) fresh(stem string) string {
	for i := 0; ; i++ {
		if name := numbered(stem, i); !e.taken[name] {
			e.taken[name] = true
			return name
		}
	}
}

func (e *extension) findClasses() {
	launched := model.Program{Images: []model.Image{*e.executable}}
	for i := 0; i < len(launched.Images); i++ {
		for _, img := range e.program.Images {
			isThis := func(other model.Image) bool { return other.Name == img.Name }
			if !img.Missing && slices.Contains(launched.Images[i].Links, img.Name) && !slices.ContainsFunc(launched.Images, isThis) {
				launched.Images = append(launched.Images, img)
			}
		}
	}
	own := map[string]bool{}
	for d := range e.executable.Defs() {
		own[d.Class] = own[d.Class] || d.IsClass()
	}
	for _, c := range builderOver(e.settings, launched).classes {
		// A class whose superclass is missing does not reach NSObject.
		if own[c.name] && c.inherits(model.Root) {
			e.classes = append(e.classes, c)
		}
	}
}

// method picks a selector that c understands, that fits, that gives no result, and
// that NSObject has no use for. If there is none, it gives c one.
func (e *extension) method(c *classInfo, choice int, fits func(model.Selector) bool) model.Selector {
	sel, ok := c.understood(choice, func(s model.Selector) bool { return fits(s) && isOrdinary(s) && !e.givesResult[s] })
	if !ok {
		sel = model.Minus(e.fresh("work"))
		c.selectors = append(c.selectors, sel)
		for d := range e.executable.Defs() {
			if d.IsClass() && d.Class == c.name {
				d.Methods = append(d.Methods, sel.Does())
			}
		}
	}
	return sel
}

// isOrdinary is false for the selectors that the runtime or NSObject sends.
func isOrdinary(sel model.Selector) bool {
	return programSends(sel) && !model.RootImplements(sel) && !compilerWrites(sel)
}

func takesNothing(sel model.Selector) bool { return arity(sel.Name) == 0 }

func (e *extension) inMain(statements ...model.Stmt) {
	e.program.Main = append(e.program.Main, statements...)
}

// drawFreeForm gives p some of the free-form features that are allowed.
func (s *sketcher) drawFreeForm(p model.Program) model.Program {
	return extended(s.settings, s.dice, p, func(e *extension) {
		for _, kind := range []Features{FunctionHooks, BlockHooks} {
			if s.Always&kind != 0 {
				only := *s.settings
				only.allowed &^= (FunctionHooks | BlockHooks) &^ kind
				e.settings = &only
				e.addHookChain()
				e.settings = s.settings
			}
		}
		if s.allowed&(FunctionHooks|BlockHooks) != 0 && s.oneIn(2) {
			e.addHookChain()
		}
		if s.wants(Subclasses, 2) {
			e.addSubclasses()
		}
		if s.wants(RuntimeCalls, 2) {
			e.addCallSequence()
		}
		if s.wants(Forwarding, 2) {
			e.addForwarders()
		}
		if s.wants(Lifetimes, 4) {
			e.addObjectGraph()
		}
		if s.wants(Reflection, 4) {
			e.addClassEdits()
		}
		if s.wants(Exceptions, 4) {
			e.addUnwinding()
		}
		if s.wants(Queues, 8) {
			e.addDispatches()
		}
	})
}
