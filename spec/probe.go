package spec

import (
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
	"github.com/objcspec/objcspec/model/source"
)

// A predicate cannot follow values, so the laws let the runtime do it. They run the
// program again with a probe at the end of main: a function that works in whatever
// state the program has left, and logs facts that must all be true.

//go:embed probes
var probes embed.FS

// probe is a file that defines the function objcspec_probe.
type probe func() model.File

// newProbe takes a name in the folder probes, and how that code manages memory.
func newProbe(name string, memory model.Memory) probe {
	return sync.OnceValue(func() model.File {
		read, err := source.Read(probeFile, strings.NewReader("#pragma objcspec memory "+memory.String()+"\n"+probeSource(name+".m")))
		if err != nil {
			panic(err)
		}
		for file := range read[0].Program.Files() {
			if file.Name == probeFile {
				return *file
			}
		}
		panic("the reader lost " + probeFile)
	})
}

var probeImport = regexp.MustCompile(`#import "(.*)"`)

// probeSource has the headers in place of their imports.
func probeSource(name string) string {
	text, err := probes.ReadFile("probes/" + name)
	if err != nil {
		panic(err)
	}
	return probeImport.ReplaceAllStringFunc(string(text), func(line string) string { return probeSource(probeImport.FindStringSubmatch(line)[1]) })
}

const probeFile = "Probe.m"

// subject is a selector that a class has or inherits, by the text.
type subject struct {
	class *Class
	sel   model.Selector
}

// subjects lists up to limit of them, subclasses first. It leaves out selectors
// that NSObject has, since a probe's implementations would not do their job.
func (l *Launch) subjects(limit int, sides ...model.Side) (found []subject) {
	if !l.canBeProbed() || l.shows&feature.Queues != 0 {
		return nil
	}
	for _, class := range slices.Backward(l.Classes[max(1, len(l.Classes)-maxProbedClasses):]) {
		if class.Missing || isSystems(class) || class.Above(isSystems) != nil {
			continue
		}
		for _, m := range l.Methods {
			s := subject{class, m.Sel}
			plain := slices.Contains(sides, s.sel.Side) && !model.RootImplements(s.sel) && !strings.ContainsAny(s.sel.Name, ":.")
			if plain && m.Class != nil && !m.silent && class.Inherits(m.Class) && !slices.Contains(found, s) {
				found = append(found, s)
			}
			if len(found) == limit {
				return found
			}
		}
	}
	return found
}

// isSystems reports whether a class has more methods than the text shows.
func isSystems(c *Class) bool { return c.Image != nil && c.Image.System }

// maxProbedClasses keeps the choice of subjects linear in the size of a program.
const maxProbedClasses = 16

// runProbe runs the program again, and then the probe on each subject whose class is loaded.
func (l *Launch) runProbe(probe probe, subjects []subject) (secondRun, bool) {
	if len(subjects) == 0 {
		return secondRun{}, false
	}
	var calls []model.Stmt
	for i, s := range subjects {
		var class model.Expr = model.CallOf("objc_getClass", model.CString(s.class.Name))
		if s.sel.Side == model.ClassSide {
			class = model.CallOf("object_getClass", class)
		}
		call := model.CallOf("objcspec_probe", class, model.SelectorRef(s.sel.Name), model.CString("ObjcspecProbe"+strconv.Itoa(i+1)))
		calls = append(calls, model.If{Cond: class, Then: []model.Stmt{model.Do{Expr: call}}})
	}
	return l.rerunWith(probe, calls...)
}

// rerunWith adds a probe to the executable, and statements to main.
func (l *Launch) rerunWith(probe probe, calls ...model.Stmt) (secondRun, bool) {
	p := l.Program
	p.MaxDepth, p.Main, p.Images = max(p.DepthLimit(), 16), slices.Concat(p.Main, calls), slices.Clone(p.Images)
	executable := &p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })]
	executable.Files = append(slices.Clip(executable.Files), probe())
	return l.runAgain(p)
}

// canBeProbed reports whether a probe at the end of main would run, and alone.
func (l *Launch) canBeProbed() bool {
	return l.Runtime != nil && len(l.Program.Threads) == 0 && !l.Trace.Died() && !l.mayExit
}

// rootIsIntact reports whether a probe's own classes inherit nothing that the program
// has put in the place of NSObject's methods. They have a +initialize of their own.
func (l *Launch) rootIsIntact() bool {
	matters := func(name string) bool {
		return name != model.Load.Name && name != model.Initialize.Name && (model.RootImplements(model.Plus(name)) || model.RootImplements(model.Minus(name)))
	}
	for name, sel := range l.selectors {
		root := l.slot(l.Classes[0], sel)
		touched := slices.ContainsFunc(root.sides[:], func(v versions) bool { return v.latest != nil || v.changes != nil })
		if (touched || sel.hooked && sel.unsureFrom != Never) && matters(name) {
			return false
		}
	}
	return true
}

// probeLaw completes the rule of a law whose probe has the same name, and brings
// classes of its own. It is checked on the programs that show one feature.
func probeLaw(shown feature.Set, rule Rule) Invariant[*Launch] {
	memory := model.NeverFreed
	if shown == feature.Lifetimes {
		memory = model.ARC
	}
	probe := newProbe(rule.Name, memory)
	rule.Law, rule.Probe, rule.Needs = true, "probes/"+rule.Name+".m", shown
	rule.Precondition = "The program " + showing[shown] + ", has no threads, lives to its end, and leaves NSObject's own methods alone."
	return Invariant[*Launch]{rule, func(l *Launch, v *Verdict) {
		if l.shows&shown == 0 || l.shows&^shown&feature.Queues != 0 || !l.canBeProbed() || !l.rootIsIntact() {
			return
		}
		const largest = 4
		size := model.Number(1 + len(l.Methods)%largest)
		if run, ok := l.rerunWith(probe, model.Do{Expr: model.CallOf("objcspec_probe", size)}); ok {
			run.judgeFacts(v)
		}
	}}
}

var showing = map[feature.Set]string{
	feature.Lifetimes:  "counts references",
	feature.Reflection: "lists classes or their members",
	feature.Exceptions: "throws, catches or synchronizes",
	feature.Queues:     "uses a queue",
}

// Every probe of a method needs these.
const (
	probeNeeds        = feature.RuntimeCalls | feature.FunctionHooks | feature.Subclasses
	probePrecondition = "The program has no threads, and lives to its end. A class that has no system class above it has or inherits a method without arguments."
)

func oneMethod(l *Launch) []subject { return l.subjects(1, model.InstanceSide) }
func eachSide(l *Launch) []subject  { return l.subjects(6, model.InstanceSide, model.ClassSide) }

// methodLaw completes the rule of a law whose probe has the same name, and works on the program's methods.
func methodLaw(subjects func(*Launch) []subject, rule Rule) Invariant[*Launch] {
	probe := newProbe(rule.Name, model.NeverFreed)
	rule.Law, rule.Probe, rule.Precondition, rule.Needs = true, "probes/"+rule.Name+".m", probePrecondition, rule.Needs|probeNeeds
	return Invariant[*Launch]{rule, func(l *Launch, v *Verdict) {
		if run, ok := l.runProbe(probe, subjects(l)); ok {
			run.judgeFacts(v)
		}
	}}
}

func (r secondRun) judgeFacts(v *Verdict) {
	// Only a violation needs the index, which costs half as much as the run.
	indexed, begun := sync.OnceValue(r.index), false
	for i := range r.trace {
		switch verdict, fact, _ := strings.Cut(probeText(&r.trace[i]), ": "); verdict {
		case "begin", "end":
			begun = verdict == "begin"
		case "true":
			v.Exercised = true
		case "false":
			v.Expect(false, "%[2]s, but the probe found otherwise", &indexed().lines[i], fact)
		}
	}
	if begun {
		v.Expect(false, "the probe's calls ended early, in %q", &indexed().lines[len(r.trace)-1])
	}
}

// probeText is what a probe logged in a line, if it did.
func probeText(e *model.Event) string {
	text, byProbe := strings.CutPrefix(e.Name, "objcspec: ")
	if e.Kind != model.Logged || !byProbe {
		return ""
	}
	return text
}
