package beliefs

import (
	"slices"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

var hooked = drawn(gen.Options{Always: gen.Swizzles, Hooks: 3, Classes: 4, Categories: 1, Statements: 1, Messages: 1, Without: gen.Libraries | gen.Threads | gen.SendsByHand | gen.RootCategories | gen.RootOverrides})

var aboutSwizzling = []Belief{{
	claim("swizzle-in-initialize-is-safe", "Swizzling in +initialize is as safe as in +load: the hook is in place for the class's first message.", func(c *props.Case) {
		if hooks := soundHooks(c, model.Initialize); len(hooks) == 1 {
			hooks[0].expectToSee(c, hooks[0].Class)
		}
	}),
	"A category can hide that +initialize, and a subclass can make it run twice and undo the exchange.", "swizzle-in-load-is-not-hidden", hooked,
}, {
	claim("swizzle-stays-in-subclass", "Swizzling a subclass leaves its superclass alone.", func(c *props.Case) {
		if hooks := soundHooks(c, model.Load); len(hooks) == 1 {
			h, super := hooks[0], c.Program.ClassTree()[hooks[0].Class]
			if answerer, answered := c.Trace.Answerer(super, h.Sel.Name); answered && super != model.Root {
				c.Expect(answerer != h.impl, model.Receives(super, h.Sel.Name))
			}
		}
	}),
	"A plain exchange, or method_setImplementation, of an inherited method changes the superclass.", "swizzle-takes-effect-at-once", hooked,
}, {
	claim("hooks-compose-in-any-order", "Correct hooks compose in any order.", func(c *props.Case) {
		hooks := soundHooks(c, model.Load)
		for _, upper := range hooks {
			for _, lower := range hooks {
				inherits := c.Program.ClassTree()[lower.Class] == upper.Class && !defines(c.Program, lower.Class, upper.Sel)
				if inherits && lower.Sel == upper.Sel && lower.With != upper.With && !upper.mayLeak() && !lower.mayLeak() {
					upper.expectToSee(c, lower.Class)
				}
			}
		}
	}),
	"Hooking the subclass first copies the inherited method, so a later hook on the superclass is skipped.", "swizzle-chains-compose", hooked,
}, {
	claim("once-means-once", "dispatch_once makes a swizzle happen once, so its hook stays in place.", func(c *props.Case) {
		hooks := soundHooks(c, model.Load)
		if len(hooks) == 0 || !defines(c.Program, hooks[0].Class, hooks[0].Sel) || slices.ContainsFunc(c.Program.Images, repeatsACategory) {
			return
		}
		if !slices.ContainsFunc(hooks, func(h hook) bool { return h != hooks[0] || !h.once }) {
			hooks[0].expectToSee(c, hooks[0].Class)
		}
	}),
	"A second copy of the library has a token of its own, and its exchange undoes the first.", "once-runs-once",
	drawn(gen.Options{Always: gen.Swizzles | gen.Libraries, Hooks: 1, Without: gen.Plugins | gen.Threads | gen.SendsByHand | gen.WeakLinks}),
}}

// hook is a swizzle with the method that it installs.
type hook struct {
	model.Swizzle
	impl model.Impl
	once bool
}

func (h hook) mayLeak() bool { return h.Idiom == model.Exchange || h.Idiom == model.Set }

// soundHooks is nil unless the program lives, and every swizzle in it is by the
// book: a category hooks its own class in installer, with a method that calls on.
func soundHooks(c *props.Case, installer model.Selector) (hooks []hook) {
	swizzles := 0
	for s := range c.Program.Statements() {
		if _, ok := s.(model.Swizzle); ok {
			swizzles++
		}
	}
	for _, d := range defs(c.Program, model.Def.IsCategory, installer) {
		if h, ok := hookOf(d); ok && len(d.Methods) == 2 && d.Methods[0].Sel == installer {
			hooks = append(hooks, h)
		}
	}
	if len(hooks) != swizzles || c.Trace.Died() {
		return nil
	}
	return hooks
}

func hookOf(d *model.Def) (hook, bool) {
	var h hook
	for s := range model.Statements(d.Methods[0].Body) {
		switch s := s.(type) {
		case model.Once:
			h.once = true
		case model.Swizzle:
			h.Swizzle = s
		default:
			return h, false
		}
	}
	m := d.Methods[len(d.Methods)-1]
	h.impl = d.Impl(m)
	return h, h.Class == d.Class && m.Sel == model.Selector{Side: h.Sel.Side, Name: h.With} && len(m.Body) == 1 && m.Body[0] == h.Idiom.CallOn(h.With)
}

// expectToSee demands that the hook runs, if main sends its selector to class.
func (h hook) expectToSee(c *props.Case, class string) {
	use, installed := model.Send{To: class, Sel: h.Sel}, model.Runs(h.Class, h.impl.Category, model.Load)
	exists := defines(c.Program, h.Class, h.Sel) || model.RootImplements(h.Sel)
	if exists && slices.Contains(c.Program.Main, model.Stmt(use)) && (happened(c, installed) || len(c.Program.Images) == 1) {
		c.Expect(happened(c, func(e model.Event) bool { return e.Impl == h.impl && e.Class == class }), model.Receives(class, h.Sel.Name))
	}
}

func defines(p model.Program, class string, sel model.Selector) bool {
	return slices.ContainsFunc(defs(p, anyKind, sel), func(d *model.Def) bool { return d.Class == class })
}

func repeatsACategory(img model.Image) bool {
	seen := map[string]bool{}
	for d := range img.Defs() {
		if seen[d.String()] {
			return true
		}
		seen[d.String()] = true
	}
	return false
}
