package shims

import (
	"path"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are the functions of libSystem and the frameworks that decide what runs at launch.
func init() {
	callBlock := known().Gives(func(rt *runtime, a arguments) value { return rt.CallPointer(a.At(1), nil) })
	functions.Define(map[string]function{
		"NSLog": known().Does(func(rt *runtime, a arguments) {
			line, _ := format(a)
			rt.Print(model.Event{Kind: model.Logged, Name: line})
		}),
		"dispatch_once":         known().Does(func(rt *runtime, a arguments) { rt.DispatchOnce(a.At(0), a.At(1), nil) }),
		"dispatch_once_f":       known().Does(func(rt *runtime, a arguments) { rt.DispatchOnce(a.At(0), a.At(2), arguments{a.At(1)}) }),
		"dispatch_sync":         callBlock,
		"dispatch_barrier_sync": callBlock,
		"dlopen":                known(0).Gives(dlopenPath),
		"strcmp":                known(0, 1).Gives(func(_ *runtime, a arguments) value { return number(strings.Compare(a.Text(0), a.Text(1))) }),
		"strlen":                known(0).Gives(func(_ *runtime, a arguments) value { return number(len(a.Text(0))) }),
		"free":                  known().Does(func(*runtime, arguments) {}),
		"UIApplicationMain":     known().Does(func(rt *runtime, a arguments) { applicationMain(rt, a.Text(3)) }),
	})
}

// dlopenPath finds an image by its name, or by the last part of a path.
func dlopenPath(rt *runtime, a arguments) value {
	base := path.Base(a.Text(0))
	for _, name := range []string{a.Text(0), base, strings.TrimSuffix(base, path.Ext(base))} {
		if img := rt.Library(name); img != nil {
			rt.Dlopen(img)
			return eval.Boolean(!img.Missing)
		}
	}
	return rt.CallUnknown("dlopen", nil, a)
}

// applicationMain makes the delegate and tells it of the launch, as Apple
// documents. It knows no storyboard and has no run loop.
func applicationMain(rt *runtime, delegateClass string) {
	c := rt.GetClass(delegateClass)
	if c == nil {
		return
	}
	var application value = &unknown{}
	if c := rt.GetClass("UIApplication"); c != nil {
		application = sharedInstance(rt, c)
	}
	delegate := rt.Send(rt.Send(c, "alloc"), "init")
	rt.Send(application, "setDelegate:", delegate)
	for _, sel := range []string{"application:willFinishLaunchingWithOptions:", "application:didFinishLaunchingWithOptions:"} {
		if rt.ClassOf(delegate).GetMethod(sel).Implementation() != nil {
			rt.Send(delegate, sel, application, nil)
		}
	}
}
