package shims

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// The launch of an application rests on Apple's documents. There are no storyboards, scenes or events.

const (
	finishedOnIOS, activeOnIOS     = "UIApplicationDidFinishLaunchingNotification", "UIApplicationDidBecomeActiveNotification"
	willFinishOnMac, finishedOnMac = "NSApplicationWillFinishLaunchingNotification", "NSApplicationDidFinishLaunchingNotification"
)

func init() {
	functions.Define(map[string]function{
		"UIApplicationMain": gives(func(p *process, a arguments) value { p.launchOnIOS(a.Text(2), a.Text(3)); return nil }),
		"NSApplicationMain": gives(func(p *process, _ arguments) value { p.launchOnMac(); return nil }),
	})
	defineInstanceMethods("NSApplication", rowsOf{"run": func(p *process, _ value, _ arguments) value { p.launchOnMac(); return nil }})
	defineInstanceMethods("UIApplication", rowsOf{"registerForRemoteNotifications": func(p *process, self value, _ arguments) value {
		p.async(p.runLoopOf(p.rt.MainThread()), false, func() {
			p.tellDelegate(self, "application:didRegisterForRemoteNotificationsWithDeviceToken:", self, &unknown{})
		})
		return nil
	}})
	for _, side := range []model.Side{model.InstanceSide, model.ClassSide} {
		// Foundation has this on macOS in public, and on iOS in private.
		rowsOf{"className": func(p *process, self value, _ arguments) value {
			if c, ok := p.rt.Send(self, "class").(*class); ok {
				return text(c.Name)
			}
			return &unknown{}
		}}.define(model.Root, side)
	}
}

func (p *process) launchOnIOS(principal, delegateClass string) {
	rt := p.rt
	if c := rt.GetClass(principal); c != nil {
		put(&p.singletons, "UIApplication", p.newOwned(c))
	}
	application := p.sharedInstance("UIApplication")
	if c := rt.GetClass(delegateClass); c != nil {
		rt.Send(application, "setDelegate:", p.newOwned(c))
	}
	p.tellDelegate(application, "application:willFinishLaunchingWithOptions:", application, nil)
	if !p.tellDelegate(application, "application:didFinishLaunchingWithOptions:", application, nil) {
		p.tellDelegate(application, "applicationDidFinishLaunching:", application)
	}
	p.finishLaunching(application, finishedOnIOS, activeOnIOS)
}

// launchOnMac has a delegate only if the code has set one, as the usual one comes from a nib.
func (p *process) launchOnMac() {
	application := p.sharedInstance("NSApplication")
	for _, name := range []string{willFinishOnMac, finishedOnMac} {
		sel := "application" + strings.TrimSuffix(strings.TrimPrefix(name, "NSApplication"), "Notification") + ":"
		p.tellDelegate(application, sel, p.newNotification(text(name), application, nil))
	}
	p.finishLaunching(application, willFinishOnMac, finishedOnMac)
}

func (p *process) newOwned(c *class) value {
	o := p.rt.Send(p.rt.Send(c, "alloc"), "init")
	p.rt.Retain(o)
	return o
}

// tellDelegate reports whether the delegate has the optional method, or forwards it.
func (p *process) tellDelegate(application value, sel string, args ...value) bool {
	o, isObject := application.(*object)
	if !isObject {
		return false
	}
	delegate, isSet := p.rt.Read(p.property(o, "Delegate")).(*object)
	if !isSet {
		return false
	}
	responds := delegate.ISA.GetMethod(sel).Implementation() != nil
	if !responds && isWritten(delegate.ISA, "respondsToSelector:") || !delegate.ISA.IsSubclassOf(p.rt.GetClass(model.Root)) {
		responds = isYes(p.rt.Send(delegate, "respondsToSelector:", selector(sel)))
	}
	if responds {
		p.rt.Send(delegate, sel, args...)
	}
	return responds
}

// isWritten reports whether the program's own code answers a message.
func isWritten(c *class, sel string) bool {
	code := eval.CodeOf(c.GetMethod(sel).Implementation())
	return code != nil && code.Kind == model.WrittenImp
}

func (p *process) finishLaunching(application value, notifications ...string) {
	p.launched = true
	for _, name := range notifications {
		if center := p.singletons["NSNotificationCenter"]; center != nil {
			p.post(center, p.newNotification(text(name), application, nil))
		}
	}
	p.serveUntilIdle()
}

// MainEnded goes on as the app would of which the program is a part.
func (p *process) MainEnded(inApp bool) {
	p = processOf(p.rt)
	switch {
	case p.launched || inApp && p.singletons["NSNotificationCenter"] == nil:
		p.serveUntilIdle()
	case inApp:
		p.finishLaunching(p.sharedInstance("UIApplication"), finishedOnIOS, activeOnIOS, finishedOnMac)
	}
}

var touchMethods = []string{"touchesBegan:withEvent:", "touchesMoved:withEvent:", "touchesEnded:withEvent:", "touchesCancelled:withEvent:"}

// passOnTouch rests on public crash reports: UIResponder passes a touch up the
// responder chain under its _cmd. Only an end of the chain that lacks that name is modelled.
func (p *process) passOnTouch(name model.Impl, cmd string, args arguments) {
	if name.Class != "UIResponder" || !slices.Contains(touchMethods, name.Sel.Name) || p.rt.ReadCmd(cmd) == name.Sel.Name {
		return
	}
	if last := p.sharedInstance("UIApplication"); p.rt.ClassOf(last).GetMethod(cmd) == nil {
		p.unanswered = entryName(p.rt.ClassOf(last), cmd)
		p.Forward(last, cmd, args)
	}
}
