package beliefs

import (
	"context"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// The free-form generators add to these.
var (
	oneClass   = shallow(model.App(model.Class("A", model.Root, run.Does())))
	twoClasses = shallow(model.App(model.Class("A", model.Root, run.Does()), model.Class("B", "A")))
)

// shallow keeps the trace of a runaway short, and leaves room for three hooks of any style.
func shallow(p model.Program) model.Program {
	p.MaxDepth = 9
	return p
}

// functionChains has hooks whose names show in the trace.
func functionChains(with gen.Features) props.Search {
	return drawnBy(gen.HookChains(gen.Options{Hooks: 3, With: with, Without: gen.BlockHooks}, oneClass))
}

var aboutHooks = []Belief{{
	claim("cmd-is-the-hooks", "A hook always sees its own selector in `_cmd`.", func(c *props.Case) {
		expectCmd(c, func(h hook) string { return h.With })
	}),
	"The newest hook sees the selector that was sent.", "swizzle-chains-compose", hooked,
}, {
	claim("cmd-is-the-originals", "A hook always sees the original's selector in `_cmd`.", func(c *props.Case) {
		expectCmd(c, func(h hook) string { return h.Sel.Name })
	}),
	"It depends on the hook above it: one that was exchanged in calls the original by its own selector.", "swizzle-chains-compose", hooked,
}, {
	claim("adding-spares-inheritance", "Adding a method that a class lacks changes no other behaviour: what it inherits still runs.", func(c *props.Case) {
		expectAddingToSpare(c, "run")
	}),
	"The new method covers the inherited one.", "add-method-keeps-own-method",
	drawnBy(gen.CallSequences(gen.Options{Messages: 1, Without: gen.BlockHooks}, twoClasses)),
}}

func expectCmd(c *props.Case, cmd func(hook) string) {
	for _, h := range soundHooks(c, model.Load) {
		for _, e := range c.Trace {
			if e.Impl == h.impl {
				c.Expect(e.Cmd == cmd(h), func(other model.Event) bool { return other.Impl == e.Impl && other.Cmd == e.Cmd })
			}
		}
	}
}

// expectAddingToSpare runs the program again without the empty methods that its
// functions add. If a method for sel then runs, it must run with them too.
func expectAddingToSpare(c *props.Case, sel string) {
	without, added := c.Program.Clone(), false
	for file := range without.Files() {
		for i, f := range file.Functions {
			file.Functions[i].Body = slices.DeleteFunc(slices.Clone(f.Body), addsAFunction)
			added = added || len(file.Functions[i].Body) < len(f.Body)
		}
	}
	before, err := props.Reference().Run(context.Background(), without)
	method := func(e model.Event) bool { return e.Impl.Sel.Name == sel }
	if err == nil && added && !before.Died() && before.Count(method) > 0 {
		c.Expect(happened(c, method), func(e model.Event) bool { return e.Impl.Function != "" })
	}
}

func addsAFunction(s model.Stmt) bool {
	for node := range model.Nodes([]model.Stmt{s}) {
		if call, ok := node.(model.FunctionCall); ok && call.Function == model.FunctionRef("class_addMethod") {
			return call.Args[2] != model.Expr(model.FunctionRef("_objc_msgForward"))
		}
	}
	return false
}

// expectWholeChain demands that the last message of main runs each hook once, and then the original.
func expectWholeChain(c *props.Case) {
	first := len(c.Trace) - 1
	for c.Trace[first].Depth > 1 {
		first--
	}
	message := c.Trace[first:]
	whole := message[len(message)-1].Impl.Sel == run
	for file := range c.Program.Files() {
		for _, f := range file.Functions {
			calls := message.Count(func(e model.Event) bool { return e.Impl.Function == f.Name })
			whole = whole && (calls == 1 || !strings.HasPrefix(f.Name, "hook"))
		}
	}
	c.Expect(whole, func(e model.Event) bool { return e.Impl.Function != "" || e.Kind.Fatal() })
}

func logged(text string) model.Match {
	return func(e model.Event) bool { return e.Kind == model.Logged && e.Name == text }
}
