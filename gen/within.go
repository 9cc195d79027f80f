package gen

import (
	"math/bits"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// Allows reports whether p, which must be valid, lies within the options: it has
// all of Always, no feature that is left out, and no more classes, levels, images
// or threads than they give. Every program that [Programs] draws does.
func (o Options) Allows(p model.Program) bool {
	shown, allowed := FeaturesOf(p), o.allowed()
	if allowed&Optional != 0 {
		allowed |= RuntimeCalls
	}
	if shown&^allowed != 0 || shown&o.Always != o.Always {
		return false
	}
	o = o.withDefaults()
	if own := maxOwnClasses * bits.OnesCount32(uint32(shown&(Lifetimes|Exceptions))); own > 0 {
		o.Classes, o.Depth = o.Classes+own, max(o.Depth, maxOwnClasses)
	}
	classes := builderOver(nil, p).classes
	return len(classes) <= o.Classes && len(p.Images) <= 1+o.Images && len(p.Threads) <= o.Threads &&
		!slices.ContainsFunc(classes, func(c *classInfo) bool { return c.depth() > o.Depth })
}

// FeaturesOf is what the text of p shows, whether or not it runs. p must be valid.
func FeaturesOf(p model.Program) Features {
	shown := when(len(p.Threads) > 0, Threads) | when(linksInACircle(p), CyclicLinks)
	for _, img := range p.Images {
		shown |= when(img.Kind != model.Executable && !img.System, Libraries) | when(img.Kind == model.Plugin, Plugins) | when(img.Missing, WeakLinks) |
			when(len(img.Upward) > 0, CyclicLinks)
	}
	for d := range p.Defs() {
		shown |= featuresOfDef(d)
	}
	b := builderOver(nil, p)
	for node := range p.Nodes() {
		shown |= b.featuresOfNode(node)
	}
	for file := range p.Files() {
		shown |= when(len(file.Functions)+len(file.Variables) > 0, RuntimeCalls) | when(file.Memory != model.NeverFreed, Lifetimes)
	}
	return shown | when(shown&RuntimeCalls != 0 && passesAFunction(p), FunctionHooks)
}

// passesAFunction reports whether p names one of its functions other than to call it.
func passesAFunction(p model.Program) bool {
	passed := map[model.FunctionRef]int{}
	for node := range p.Nodes() {
		if ref, ok := node.(model.FunctionRef); ok {
			passed[ref]++
		} else if call, ok := node.(model.FunctionCall); ok {
			if ref, ok := call.Function.(model.FunctionRef); ok {
				passed[ref]--
			}
		}
	}
	for file := range p.Files() {
		if slices.ContainsFunc(file.Functions, func(f model.Function) bool { return passed[model.FunctionRef(f.Name)] > 0 }) {
			return true
		}
	}
	return false
}

func when(condition bool, f Features) Features {
	if condition {
		return f
	}
	return 0
}

func featuresOfDef(d *model.Def) Features {
	shown := when(d.IsCategory(), Categories) | when(d.Class == model.Root, RootCategories) |
		when(d.IsConstructor(), Constructors) | when(len(d.Body) > 0, CodeBeforeMain)
	for _, m := range d.Methods {
		shown |= when(overridesRoot(m.Sel), RootOverrides) | featuresOfName[m.Sel.Name]&Forwarding |
			when(m.Sel == model.Load && len(m.Body) > 0, CodeBeforeMain)
	}
	return shown
}

// featuresOfName has the functions and selectors that show a feature.
var featuresOfName = map[string]Features{
	"dispatch_once": Guards, "dlopen": Plugins, "imp_implementationWithBlock": BlockHooks,
	"objc_allocateClassPair": Subclasses, "object_setClass": Subclasses,
	"_objc_msgForward": Forwarding, "resolveInstanceMethod:": Forwarding, "resolveClassMethod:": Forwarding,
	"forwardingTargetForSelector:": Forwarding, "forwardInvocation:": Forwarding,
}

func (b *builder) featuresOfNode(node model.Node) Features {
	switch s := node.(type) {
	case model.Send:
		return when(runtimeSends(s.Sel), SendsByHand) | when(!b.mayAnswer(s), UnknownSelectors)
	case model.SendSelf:
		return when(runtimeSends(model.Plus(s.Sel)), SendsByHand)
	case model.SendSuper:
		return SuperCalls | when(runtimeSends(model.Plus(s.Sel)), SendsByHand)
	case model.IfSelf, model.Once:
		return Guards
	case model.List:
		return Lists
	case model.Swizzle, model.Original:
		return Swizzles
	case model.Dlopen:
		return Plugins
	case model.Start, model.Wait:
		return Threads
	case model.Message:
		return RuntimeCalls | when(s.Receiver == nil, SuperCalls) | when(runtimeSends(model.Plus(s.Sel)), SendsByHand)
	case model.FunctionRef:
		return RuntimeCalls | featuresOfName[string(s)] | feature.OfFunction(string(s))
	case model.Try, model.Throw, model.Synchronized:
		return RuntimeCalls | Exceptions
	default:
		return RuntimeCalls
	}
}

// mayAnswer is false if no method in the text could answer the message.
func (b *builder) mayAnswer(s model.Send) bool {
	receiver := b.byName[s.To]
	return receiver == nil || receiver.understands(s.Sel) || b.root.understands(model.Minus(s.Sel.Name))
}

func linksInACircle(p model.Program) bool {
	links, open := map[string][]string{}, map[string]bool{}
	for _, img := range p.Images {
		links[img.Name] = img.Links
	}
	var leadsBack func(string) bool
	leadsBack = func(name string) bool {
		if open[name] {
			return true
		}
		open[name] = true
		found := slices.ContainsFunc(links[name], leadsBack)
		// Nothing more can be found through this image.
		open[name], links[name] = false, nil
		return found
	}
	return slices.ContainsFunc(p.Images, func(img model.Image) bool { return leadsBack(img.Name) })
}
