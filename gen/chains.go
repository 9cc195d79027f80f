package gen

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

type hookSketch struct {
	placement
	idiom     model.Idiom
	installer installer
	guard     guard
	// onSuperclass hooks the superclass instead, if there is one.
	onSuperclass bool
	swallows     bool
}

// installer is the method in which a hook's swizzle stands.
type installer uint8

const (
	inLoad installer = iota
	inInitialize
	// onRequest is a class method that main has to send.
	onRequest
)

// SwizzleChains draws categories on class that each hook sel in their +load, in
// any of the six idioms, and call on. The caller defines the class and its method.
//
// The hooks are named after the class and the selector, so chains on different
// methods share no name. To put a second chain on one method, pass the first as beside.
func SwizzleChains(o Options, class string, sel model.Selector, beside ...model.Def) *rapid.Generator[Defs] {
	settings := o.settings(Categories | Swizzles | CodeBeforeMain)
	stem, ending := "hook", "_"+strings.ReplaceAll(class+"_"+sel.Name, ".", "_")
	if sel.Side == model.ClassSide {
		stem = "classHook"
	}
	name := func(i int) string { return numbered(stem, i) + ending }
	first := 0
	for slices.ContainsFunc(beside, func(d model.Def) bool { return d.Category == categoryFor(name(first)) }) {
		first++
	}
	return sketched(settings, func(s *sketcher) Defs {
		hooks := list(s.dice, s.Hooks, func() hookSketch { return hookSketch{idiom: s.drawIdiom(), guard: s.drawHookGuard()} })
		b := &s.builder
		b.addChain(&classInfo{name: class}, sel, hooks, func(i int) string { return name(first + i) })
		return b.definitions()
	})
}

// categoryFor names a category after its hook: Hook1 for hook1.
func categoryFor(hook string) string {
	return strings.ToUpper(hook[:1]) + strings.ReplaceAll(hook[1:], ":", "_")
}

func (s *sketcher) drawIdiom() model.Idiom { return pick(model.Idioms(), s.below(32)) }

func (s *sketcher) drawHookGuard() guard {
	if s.sometimes(Guards, 2) {
		return underOnce
	}
	return unguarded
}

func (s *sketcher) drawHook() hookSketch {
	h := hookSketch{
		placement: s.drawPlacement(), idiom: s.drawIdiom(), guard: s.drawHookGuard(),
		onSuperclass: s.oneIn(4), swallows: s.oneIn(32),
	}
	if s.below(8) >= 5 || !s.has(CodeBeforeMain) {
		h.installer = pick([]installer{inInitialize, onRequest, onRequest, onRequest}, s.below(4))
	}
	return h
}

// addChain returns the messages that ask hooks to install themselves.
func (b *builder) addChain(c *classInfo, sel model.Selector, hooks []hookSketch, hookName func(int) string) (requests []model.Stmt) {
	for i, h := range hooks {
		target, name := c, hookName(i)
		if h.onSuperclass && c.super != b.root {
			target = c.super
		}
		var install model.Stmt = model.Swizzle{Idiom: h.idiom, Class: target.name, Sel: sel, With: name}
		if h.guard == underOnce {
			install = model.Once{Body: []model.Stmt{install}}
		}
		hook := model.Method{Sel: model.Selector{Side: sel.Side, Name: name}}
		if !h.swallows {
			hook.Body = []model.Stmt{h.idiom.CallOn(name)}
		}
		installer := model.Load
		switch h.installer {
		case inInitialize:
			installer = model.Initialize
		case onRequest:
			installer = model.Plus(numbered("install", i))
			requests = append(requests, model.Send{To: target.name, Sel: installer})
		}
		b.add(model.Category(target.name, categoryFor(name), installer.Does(install), hook), h.placement, target)
	}
	return requests
}

// drawChain hooks a method of one of the classes, and returns statements that use
// it before and after the hooks that install on request.
func (s *sketcher) drawChain(b *builder) []model.Stmt {
	c := pick(b.classes, s.drawClassChoice())
	sel, hooks := c.hookable(s.below(8)), s.hooks.drawLong(s.dice, s.Hooks)
	if s.oneIn(4) {
		// Class methods are the rarer, and runtimes cache them apart.
		if other, ok := c.understood(0, func(s model.Selector) bool { return s.Side == model.ClassSide && programSends(s) }); ok {
			sel = other
		}
	}
	if s.oneIn(4) {
		// One SDK hooks in one way, which shows what that idiom alone does.
		for i := range hooks {
			hooks[i].idiom, hooks[i].onSuperclass = hooks[0].idiom, false
		}
	}
	repeats := s.oneIn(2)
	if newest := &hooks[len(hooks)-1]; repeats && s.oneIn(2) {
		// What an installer does when it runs again shows best in the newest hook.
		newest.installer, newest.onSuperclass = onRequest, false
		newest.idiom = pick([]model.Idiom{model.Exchange, model.CopyExchange}, int(newest.idiom))
	}
	use := model.Send{To: c.name, Sel: sel}
	again := b.addChain(c, sel, hooks, func(i int) string { return numbered("hook", i) })
	if repeats {
		again = eachTwice(again)
		if s.has(SendsByHand) && slices.ContainsFunc(hooks, func(h hookSketch) bool { return h.installer == inLoad }) {
			again = append(again, model.Send{To: c.name, Sel: model.Load})
		}
	}
	if len(again) > 0 {
		again = append(again, use)
	}
	// A hook may leak to the superclass.
	if c.super.understands(sel) {
		again = append(again, model.Send{To: c.super.name, Sel: sel})
	}
	return append([]model.Stmt{use}, again...)
}

func eachTwice(statements []model.Stmt) (twice []model.Stmt) {
	for _, s := range statements {
		twice = append(twice, s, s)
	}
	return twice
}
