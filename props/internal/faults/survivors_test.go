package faults

import "regexp"

// reasons say why mutants survive. Each pattern matches their descriptions.
var reasons = []struct{ pattern, reason string }{
	{"^(flushCaches|fillCache|lookUpTryCache):|rt.fillCache|rt.flushCaches", "A choice: how long a cache remembers a failure, and so how often a resolver is asked."},
	{"rt.host.Yield|^withLock: .outer == nil", "A choice: it changes only the moments at which another thread may go on."},
	{"^initializeFor: .*Superclass.initializer", "A choice: whether a superclass that class_setSuperclass has put in is ever initialized."},
	{"^loadImage: .!img.hasLoadMethods", "A gap: a thread waits for the lock on +loads although its image has none, and no predicate asks which image it starts."},
	{"^startImages: .[12]. made", "A gap: none of the 1,000 programs has a +load or a constructor behind three upward links."},
	{"^Dlopen: .img.Missing", "A gap: the generator never opens a missing library."},
	{"^loadMethod: .m.Side", "A gap: the generator draws no instance method named load."},
	{"^Start: .root.initialized", "A gap: no invariant says that NSObject is initialized before the program begins."},
	{"^GetClass: ", "A gap: a class of the system is built anew at each use, and no invariant is about those stand-ins."},
	{"^StoreWeak: .rt.Initialize", "A gap: no probe makes a weak reference to an instance of a class that is not initialized."},
	{"^layOutIvars: .0. made 1", "A gap: no probe has a root class with just one instance variable."},
	{"^ReadProtocol: .p.Protocol", "A gap: no probe reads what a protocol declares."},
	{"^AllocateClassPair: .super != nil", "Its law's probe goes on to make the interpreter panic, which counts as no kill."},
}

func reasonFor(m mutant) string {
	for _, r := range reasons {
		if regexp.MustCompile(r.pattern).MatchString(m.String()) {
			return r.reason
		}
	}
	return ""
}
