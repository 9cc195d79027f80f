package departure

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Name says in a sentence what kind of departure d is. It has nothing that is particular
// to the program, so all programs that differ in the same way give the same name.
//
// Users keep these names in files of known differences, so a change of wording breaks their checks.
func (d Departure) Name() string { return d.name }

func (d Departure) chooseName() string {
	want, got := d.want, d.got
	switch {
	case got == nil && d.failure.Kind != "":
		return d.failed()
	case got != nil && got.Kind.Fatal():
		return d.diesInPlace()
	case got == nil || want != nil && want.Depth > got.Depth:
		return d.missing()
	case want == nil || got.Depth > want.Depth:
		return d.extra()
	case d.starts(want) && d.starts(got):
		return d.startsOutOfOrder()
	case want.Kind == model.Call && got.Kind == model.Call && want.Cmd == got.Cmd && want.Class == got.Class:
		return d.otherAnswer()
	case want.Kind == model.Call && got.Kind == model.Call && want.Cmd == got.Cmd && want.Impl == got.Impl && want.Cmd != model.Initialize.Name:
		return d.role(want) + " gets a receiver of another class"
	case initializes(want) && initializes(got) && d.program.ClassTree().IsBelow(got.Class, want.Class):
		return "a subclass's +initialize comes before its superclass's"
	case want.Kind == model.Listing && got.Kind == model.Listing:
		return d.otherList()
	case want.Kind == model.Logged && got.Kind == model.Logged:
		return fmt.Sprintf("a value differs where the model logs %q", label(want))
	case sentByRuntime(want) || d.starts(want) || want.Kind.Fatal() && !sentByRuntime(got):
		return d.missing()
	case sentByRuntime(got) || d.starts(got) || holds(d.trace[d.line:], want):
		return d.extra()
	}
	return d.missing()
}

func initializes(e *model.Event) bool { return e.Kind == model.Call && e.Cmd == model.Initialize.Name }

// roles has the messages that the runtime or NSObject sends by itself.
var roles = map[string]string{
	"initialize": "+initialize", "dealloc": "-dealloc",
	"resolveInstanceMethod:": "a resolver", "resolveClassMethod:": "a resolver",
	"forwardingTargetForSelector:": "forwarding", "methodSignatureForSelector:": "forwarding",
	"forwardInvocation:": "forwarding", "doesNotRecognizeSelector:": "forwarding",
}

func sentByRuntime(e *model.Event) bool { return e.Kind == model.Call && roles[e.Cmd] != "" }

// role is what kind of line e is.
func (d Departure) role(e *model.Event) string {
	switch {
	case e == nil:
		return "the end"
	case e.Kind == model.ConstructorCall:
		return "a constructor"
	case e.Kind == model.MainCall:
		return "main"
	case e.Kind == model.Listing:
		return "a list of methods"
	case e.Kind == model.Logged && strings.HasPrefix(e.Name, probePrefix):
		return fmt.Sprintf("the line %q", label(e))
	case e.Kind == model.Logged:
		return "a logged line"
	case e.Kind != model.Call:
		return fmt.Sprintf("the ending %q", strings.Fields(e.String())[0])
	case d.starts(e) && e.Impl.Category != "":
		return "a category's +load"
	case d.starts(e):
		return "a class's +load"
	case e.Impl.Block != 0:
		return "a block's call"
	case sentByRuntime(e):
		return roles[e.Cmd]
	}
	return "a method's call"
}

// probePrefix begins what the probe of a law logs.
const probePrefix = "objcspec: "

// values are the parts of a logged line that depend on the program: numbers, names of classes, and nil.
var values = regexp.MustCompile(`-?\b\d+\b|<[^>]*>|\b[A-Z]\w*\b|\(null\)|\bnil\b`)

// label is a logged line without its values. What a probe logs has none.
func label(e *model.Event) string {
	if fact, byProbe := strings.CutPrefix(e.Name, probePrefix); byProbe {
		return fact
	}
	return values.ReplaceAllString(e.Name, "_")
}

func (d Departure) failed() string {
	switch {
	case d.failure.Complaint != "":
		// Later words tend to be the names of selectors.
		const enough = 4
		words := strings.Fields(d.failure.Complaint)
		return fmt.Sprintf("%s, saying %q", d.failure.Kind, strings.Join(words[:min(len(words), enough)], " "))
	case d.line == 0:
		return d.failure.Kind + " before its first line"
	case d.want != nil && (d.want.Impl.Block != 0 || d.want.Kind == model.Logged && strings.HasPrefix(d.want.Name, probePrefix)):
		return fmt.Sprintf("%s in place of %s", d.failure.Kind, d.role(d.want))
	case d.want != nil && d.want.Kind == model.Call && d.phase() == "main" && !sentByRuntime(d.want):
		return fmt.Sprintf("%s in main, in place of %s", d.failure.Kind, d.role(d.want))
	}
	return d.failure.Kind + " in " + d.phase()
}

// phase is the outermost call that was open, or had just ended.
func (d Departure) phase() string {
	for _, e := range slices.Backward(d.trace[:d.line]) {
		if e.Depth == 0 && e.Kind == model.Call {
			return "a +load"
		} else if e.Depth == 0 {
			return d.role(&e)
		}
	}
	return "the loader"
}

func (d Departure) diesInPlace() string {
	name := fmt.Sprintf("%s comes in %s", d.role(d.got), d.phase())
	if d.got.Kind == model.Unrecognized {
		name = "a message is unrecognized in " + d.phase()
	}
	if d.phase() != "main" || d.want == nil {
		return name
	} else if d.want.Kind == d.got.Kind {
		return fmt.Sprintf("%s comes in another place", d.role(d.got))
	}
	return name + ", in place of " + d.role(d.want) + d.trigger() + d.afterChange(d.got.Cmd)
}

// missing is for a line of the model's that the runtime does not print here.
func (d Departure) missing() string {
	role := d.role(d.want)
	switch {
	case d.starts(d.want) && d.neverComes(d.want):
		return role + " never runs"
	case d.starts(d.want):
		return role + " comes late"
	case d.want.Kind != model.Call:
		return role + " does not come"
	case sentByRuntime(d.want):
		return role + d.trigger() + " does not come" + d.beforeFact()
	}
	return role + " does not come" + d.afterChange(d.want.Cmd)
}

// beforeFact tells apart the rules by which an object should have died, where a probe is about to state one.
func (d Departure) beforeFact() string {
	rest := d.log.Trace[d.line:]
	next := slices.IndexFunc(rest, func(e model.Event) bool { return e.Kind == model.Logged })
	if d.want.Cmd != "dealloc" || next < 0 || !strings.HasPrefix(rest[next].Name, probePrefix+"true: ") {
		return ""
	}
	return ", before " + d.role(&rest[next])
}

// neverComes is false of a run that ends early, which cannot tell.
func (d Departure) neverComes(e *model.Event) bool {
	return d.failure.Kind == "" && !d.trace.Died() && !holds(d.trace[d.line:], e)
}

// extra is for a line of the runtime's that the model does not have here.
func (d Departure) extra() string {
	role := d.role(d.got)
	switch {
	case (d.starts(d.got) || initializes(d.got)) && holds(d.trace[:d.line], d.got):
		return role + " runs again"
	case d.got.Kind == model.Call && d.got.Cmd == model.Load.Name && !d.starts(d.got):
		return "a +load is called that the model does not call here"
	case d.starts(d.got) || sentByRuntime(d.got):
		return role + " comes early, or unasked"
	}
	return role + " comes that the model does not have" + d.afterChange(d.got.Cmd)
}

// trigger names the function of the runtime that set off the model's line, or else what is special about the line.
func (d Departure) trigger() string {
	if !sentByRuntime(d.want) {
		return ""
	}
	for s := d.step(d.line); s != nil && s.Parent != model.None; {
		s = d.stepAt(s.Parent)
		// Other calls, such as dispatch_once, have a step only if the program is written out in source.
		if _, ofRuntime := model.RuntimeFunctionNamed(s.Name); s.Kind == model.StepCall && ofRuntime {
			return " by " + s.Name
		} else if s.Kind == model.StepEnter && s.Line != model.None {
			break
		}
	}
	if initializes(d.want) && d.want.Impl.Class != d.want.Class {
		return " by inheritance"
	}
	return ""
}

// afterChange names the function that last changed an entry for the selector.
func (d Departure) afterChange(selector string) string {
	for _, s := range slices.Backward(d.earlierSteps()) {
		if s.Kind == model.StepChange && s.Found.Sel.Name == selector && d.kindAt(s.Parent) == model.StepCall {
			return ", after " + d.stepAt(s.Parent).Name
		}
	}
	return ""
}

func (d Departure) startsOutOfOrder() string {
	want, got := d.want, d.got
	switch {
	case want.Kind == model.Call && d.neverComes(want):
		return d.missing()
	case holds(d.trace[:d.line], got) || got.Kind == model.Call && !holds(d.log.Trace[d.line:], got) && !d.log.Trace.Died():
		return d.extra()
	}
	wantDef, wantImage := definition(d.program, want)
	gotDef, gotImage := definition(d.program, got)
	switch {
	case wantDef != nil && gotDef != nil && wantImage != gotImage:
		return "images start in another order"
	case want.Kind != model.Call || got.Kind != model.Call:
	case got.Class == want.Class && want.Impl.Category == "":
		return d.role(got) + " comes before its own class's"
	case d.program.ClassTree().IsBelow(got.Class, want.Class) && want.Impl.Category == "":
		return d.role(got) + " comes before its superclass's"
	case d.role(got) == d.role(want):
		return d.role(got) + " comes before another's that should be first"
	}
	return d.role(got) + " comes before " + d.role(want)
}

// otherAnswer is for a message that both runs send, and that reaches different code.
func (d Departure) otherAnswer() string {
	want, got := d.want, d.got
	_, wantImage := definition(d.program, want)
	_, gotImage := definition(d.program, got)
	switch change := d.afterChange(want.Cmd); {
	case change != "":
		return "another implementation answers" + change
	case want.Impl.Class != got.Impl.Class && d.program.ClassTree().IsBelow(want.Impl.Class, got.Impl.Class):
		return "a superclass's method answers in place of a subclass's"
	case want.Impl.Class != got.Impl.Class || want.Impl.Sel != got.Impl.Sel || wantImage == "" || gotImage == "":
		return "a method of another class answers"
	case want.Impl.Category == "":
		return "a category's method answers in place of the class's own"
	}
	name := "the class's own method answers in place of a category's"
	if got.Impl.Category != "" {
		name = "another category's method answers"
	}
	if wantImage != gotImage {
		return name + ", across images"
	}
	if d.phase() != "main" {
		return name + ", before main"
	}
	return name
}

func (d Departure) otherList() string {
	want, got := d.want.Entries, d.got.Entries
	switch {
	case len(got) < len(want):
		return "class_copyMethodList lacks an entry"
	case len(got) > len(want):
		return "class_copyMethodList has an extra entry"
	case slices.ContainsFunc(want, func(impl model.Impl) bool { return !slices.Contains(got, impl) }):
		return "class_copyMethodList has another implementation"
	}
	return "class_copyMethodList has another order"
}
