package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// The code of a system class, such as UIViewController, is not known. It may
// have any method that is not plainly the program's own.

// Attach leaves alone the methods that a stand-in has for a class.
func (p *process) Attach(c *class, def eval.Definition) {
	for i, m := range def.Methods {
		holder := c.Holder(m.Sel.Side)
		if len(m.Body) > 0 || holder.GetMethodNoSuper(m.Sel.Name) == nil {
			code := def.SystemCode(i, c)
			holder.Prepend(m.Sel.Name, code)
			keepFoundationsBehavior(holder, code)
		}
	}
}

// keepFoundationsBehavior lets a class such as NSMutableArray declare again what
// the model already does for it, as with -init or -count.
func keepFoundationsBehavior(c *class, own *imp) {
	if own.Kind != model.SystemImp || foundationClasses[c.Name] == "" {
		return
	}
	sel := own.Name.Sel.Name
	inherited := eval.CodeOf(c.Superclass.GetMethod(sel).Implementation())
	if inherited != nil && inherited.Native != nil && (inherited.Name.Class != model.Root || sel == "init") {
		own.Kind, own.Native = model.BuiltInImp, inherited.Native
	}
}

// systemClassOf is the nearest system class from c upward, or nil.
func systemClassOf(c *class) *class {
	for c != nil && !c.System {
		c = c.Superclass
	}
	return c
}

func (p *process) Answers(start *class, self value, sel string) bool {
	if systemClassOf(start) == nil {
		return false
	}
	taken, answers := guess.SystemHasMethod, true
	if !p.mayHave(start, sel) {
		taken, answers = guess.CompilerChecked, p.compilerHasChecked(self, sel)
	}
	if !answers {
		taken = guess.SystemLacksMethod
	}
	p.rt.LogGuess(taken, entryName(start, sel).String())
	return answers
}

func (p *process) Lookup(c *class, sel string) *method {
	if p.mayDeclare(c, sel) {
		return p.assumeMethod(c, sel)
	}
	return nil
}

func (p *process) Responds(c *class, sel string) value {
	if p.mayDeclare(c, sel) {
		return &unknown{}
	}
	return eval.Boolean(p.anotherSDKHasAdded(c, sel) && p.assumeMethod(c, sel) != nil)
}

func entryName(c *class, sel string) model.Impl {
	return model.Impl{Class: c.Name, Sel: model.Selector{Side: c.Side, Name: sel}}
}

// mayHave reports whether a method that was not found could be the system's.
func (p *process) mayHave(c *class, sel string) bool {
	if systemClassOf(c) == nil || sel == "" {
		return false
	}
	if p.ownSelectors == nil {
		p.ownSelectors = guess.OwnSelectors(p.rt.Program)
	}
	return !p.ownSelectors[sel]
}

// mayDeclare is mayHave for a lookup. A name like acme_installed is an SDK's by
// convention, and SDKs look such names up to see what they have done.
func (p *process) mayDeclare(c *class, sel string) bool {
	return !guess.HasVendorPrefix(sel) && p.mayHave(c, sel)
}

// compilerHasChecked is true of a message in machine code, such as [NSData data] in
// an SDK that has a -data of its own. No compiler can check a hook that sends its own selector to self.
func (p *process) compilerHasChecked(receiver value, sel string) bool {
	from := p.rt.Current.Site
	if from.Pos.Address == 0 || guess.HasVendorPrefix(sel) {
		return false
	}
	return receiver != from.Self || sel != from.Code.Name.Sel.Name
}

// anotherSDKHasAdded is a choice, whose usual way is no. It is made for a selector
// with a vendor's prefix that the program spells only in a string, as one that is not its own.
func (p *process) anotherSDKHasAdded(c *class, sel string) bool {
	if !guess.HasVendorPrefix(sel) || !p.mayHave(c, sel) {
		return false
	}
	if p.quotedSelectors == nil {
		p.quotedSelectors = guess.QuotedSelectors(p.rt.Program)
	}
	if !p.quotedSelectors[sel] {
		return false
	}
	added := p.rt.TakesOtherWay()
	p.rt.LogBranch(guess.AnotherSDKAdded, nil, added)
	return added
}

// assumeMethod gives the nearest system class a method that the program looks up.
func (p *process) assumeMethod(c *class, sel string) *method {
	c = systemClassOf(c)
	m := c.Prepend(sel, &imp{Kind: model.SystemImp, Name: entryName(c, sel)})
	p.rt.LogAssume(guess.SystemHasMethod, m)
	return m
}

// Call runs a method of a system class. By Cocoa's conventions an
// initializer gives its receiver, and +shared… gives the same instance each time.
func (p *process) Call(self value, sel string, args arguments) value {
	rt := p.rt
	result := rt.CallUnknown(sel, self, args)
	switch self := self.(type) {
	case *object:
		if c, ok := self.Payload.(*contents); ok {
			c.forgetAfter(sel)
		}
		if strings.HasPrefix(sel, "init") && !self.ISA.IsSubclassOf(rt.GetClass("NSString")) {
			return self
		}
	case *class:
		if givesSharedInstance(self.Name, sel) {
			rt.LogGuess(guess.SharedInstance, entryName(self.ISA, sel).String())
			return sharedInstance(rt, self)
		}
	}
	return result
}

// givesSharedInstance is also true of a name like +currentDevice or +defaultCenter, which ends as its class does.
func givesSharedInstance(class, sel string) bool {
	for _, adjective := range []string{"current", "default", "main", "standard"} {
		if noun, ok := strings.CutPrefix(sel, adjective); ok && noun != "" && strings.HasSuffix(class, noun) {
			return true
		}
	}
	return strings.HasPrefix(sel, "shared")
}

func sharedInstance(rt *runtime, c *class) value {
	shared := rt.Associated(c, selector("shared instance"))
	if shared.Value == nil {
		shared.Value = rt.NewObject(c)
	}
	return shared.Value
}
