package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// expectFirstAndInTime judges the runtime's call of a +load or a constructor.
func (l *Launch) expectFirstAndInTime(v *Verdict, call *Call) {
	m := call.Method
	v.Expect(call == m.Run, "%[1]v ran a second time", call, m.Run)
	if call.Caller == nil {
		v.Expect(call.Line < l.mainLine, "%v ran after main had begun", call)
	} else {
		v.Expect(call.Caller.opens, "%v ran inside %v, which neither sends it nor calls dlopen", call, call.Caller)
	}
	v.Expect(m.Image.mappedFrom < call.Line, "%v ran although nothing had opened its image", call)
}

// expectRun demands the runtime's call of a +load or a constructor that is due.
func (l *Launch) expectRun(v *Verdict, m *Method) {
	due := l.dueBy(m)
	switch {
	case due == Never:
	case m.Run == nil:
		v.Reject(lines(due), "%v never ran", m)
	default:
		v.Expect(m.Run.Line < due, "%v ran after main had begun", m.Run)
	}
}

var classesLoadInCompileOrder = Invariant[*Launch]{
	Rule{
		Name:          "classes-load-in-compile-order",
		Sentence:      "An image's classes load in compile order, except that a class with +load pulls its superclasses forward; a class without +load pulls nothing.",
		Precondition:  "Two classes of one image load, neither pulls the other forward, and no class of another image can pull either.",
		Standing:      Observed,
		Source:        inRuntime("prepare_load_methods"),
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		turns := l.loadTurns()
		inTurn := func(m *Method) bool { return m.Class != nil && !m.InCategory && turns[m.Class.index] != pulledAcross }
		for earlier, later := range l.InSameImage(l.Startups, inTurn) {
			if a, b := turns[earlier.Receiver.index], turns[later.Receiver.index]; a != b {
				v.Expect(a < b, "%v began before %v, whose turn in compile order comes first", earlier, later)
			}
		}
	},
}

var categoriesLoadInCompileOrder = Invariant[*Launch]{
	Rule{
		Name:          "categories-load-in-compile-order",
		Sentence:      "An image's categories load in compile order, whatever the order of their classes.",
		Precondition:  "Two categories of one image load.",
		Standing:      Observed,
		Source:        inRuntime("prepare_load_methods"),
		Needs:         feature.Categories,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for earlier, later := range l.InSameImage(l.Loads, func(m *Method) bool { return m.InCategory }) {
			v.Expect(earlier.Method.Position <= later.Method.Position, "%v began before %v, which was compiled earlier", earlier, later)
		}
	},
}

var categoryFollowsItsClass = Invariant[*Launch]{
	Rule{
		Name:         "category-follows-its-class",
		Sentence:     "A category's +load begins after its class's own.",
		Precondition: "Both run, and the class is in the same image or in one that starts earlier at launch.",
		Standing:     Documented,
		Source:       loadReference + "; " + inObjc4("objc-loadmethod.mm", "call_load_methods"),
		Needs:        feature.Categories,
	},
	func(l *Launch, v *Verdict) {
		for _, load := range l.Loads {
			m, own := load.Method, load.Method.Class.Load
			if m.InCategory && own != nil && own.Run != nil && (own.Image == m.Image || own.Image.startsBefore(m.Image)) {
				v.Expect(own.Run.Before(load), "%v began before %v", load, own.Run)
			}
		}
	},
}

var loadIsNotInherited = Invariant[*Launch]{
	Rule{
		Name:         "load-is-not-inherited",
		Sentence:     "The runtime calls no +load for a class that has none of its own.",
		Precondition: "A class has no +load, and its superclass's runs.",
		Standing:     Observed,
		Source:       inObjc4("objc-loadmethod.mm", "add_class_to_loadable_list"),
	},
	func(l *Launch, v *Verdict) {
		for _, c := range l.Classes[1:] {
			v.Exercised = v.Exercised || c.Load == nil && c.Super != nil && c.Super.Load != nil && c.Super.Load.Run != nil
		}
		for _, call := range l.Calls {
			if call.ByRuntime && call.sel == l.load && call.Unhooked() && call.Impl.Class != call.Class {
				v.Expect(false, "%v ran, although nothing sent it", call)
			}
		}
	},
}

var loadIsCalledDirectly = Invariant[*Launch]{
	Rule{
		Name:         "load-is-called-directly",
		Sentence:     "The runtime calls +load by its address, which it takes when it queues the call. So no category hides it, no later swizzle replaces it, and it initializes nothing.",
		Precondition: "A +load is due, and its class has another in the same image, or has a +initialize; or it is swizzled while it waits in the queue.",
		Standing:     Observed,
		Source:       inObjc4("objc-loadmethod.mm", "call_class_loads"),
	},
	func(l *Launch, v *Verdict) {
		for _, m := range l.Methods {
			if m.Sel == model.Load && m.HasRivals && m != m.LastCompiled && m.LastCompiled.Run != nil {
				l.expectRun(v, m)
			}
		}
		for _, load := range l.Loads {
			init := load.Method.Class.Initialized
			if load.Method.Class.hasInitialize {
				v.Expect(init == nil || init.End != load.Line || !l.unprompted(init), "%v ran for the sake of %v", init, load)
			}
		}
		if l.load.lastChange != nil {
			l.expectLoadsAsQueued(v)
		}
	},
}

// expectLoadsAsQueued is for a program that swizzles +load. Once one +load of an
// image has begun, all of them are queued, and each that was still as written runs so.
func (l *Launch) expectLoadsAsQueued(v *Verdict) {
	if l.mainLine == Never || l.hasDlopen || l.hasThreads() {
		return
	}
	turns, queuedBy, ran := l.loadTurns(), map[*Image]int{}, map[*Method]bool{}
	for _, call := range l.Calls {
		m := call.Method
		if call.Caller != nil || m == nil || m.Sel != model.Load || m.Class != call.Receiver {
			continue
		}
		ran[m] = true
		_, begun := queuedBy[m.Image]
		if !begun && !l.loadChangedBy(m.Class, call.Line) && (m.InCategory || turns[m.Class.index] != pulledAcross) {
			queuedBy[m.Image] = call.Line
		}
	}
	for _, m := range l.Methods {
		line, queued := queuedBy[m.Image]
		if queued && m.Sel == model.Load && !m.hasTwin && !m.Class.Missing && !l.loadChangedBy(m.Class, line) && l.loadChangedBy(m.Class, Never-1) {
			v.Expect(ran[m], "%v never ran, although it was queued before it was swizzled, by %v", m, &l.lines[line])
		}
	}
}

// loadChangedBy reports whether a class's own +load may have been changed before a line.
func (l *Launch) loadChangedBy(class *Class, line int) bool {
	changes := l.slot(class, l.load).sides[model.ClassSide].changes
	return l.load.unsureFrom <= line || len(changes) > 0 && changes[0].from <= line
}

var loadByHandIsAMessage = Invariant[*Launch]{
	Rule{
		Name:          "load-by-hand-is-a-message",
		Sentence:      "A +load that the program sends itself is an ordinary message: it is inherited, a category overrides it, and it runs again.",
		Precondition:  "A statement sends load to a class, and no swizzle can have touched that selector.",
		Standing:      Observed,
		Source:        inRuntime("lookUpImpOrForward") + ", which does not know +load",
		Needs:         feature.SendsByHand,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, send := range l.Sends {
			if send.sel == l.load {
				expectAnswers(v, send, send.Finds)
			}
		}
		for _, call := range l.Calls {
			if call.sel != l.load || !call.LookedUp() {
				continue
			}
			if m, _ := l.finds(call); m != nil {
				v.Expect(call.Method == m, "%v answered a message that must find %v", call, m)
			}
		}
	},
}

var constructorsFollowLoads = Invariant[*Launch]{
	Rule{
		Name:         "constructors-follow-loads",
		Sentence:     "An image's constructors run once each, in compile order, after its +loads unless the image was opened from inside a +load.",
		Precondition: "A started image has a constructor.",
		Standing:     Observed,
		Source:       inDyld("Loader.cpp", "runInitializersBottomUp") + "; " + loadReference + " promises only that they follow the +loads",
		Needs:        feature.Constructors,
	},
	func(l *Launch, v *Verdict) {
		for _, m := range l.Methods {
			if m.Class == nil {
				l.expectRun(v, m)
			}
		}
		for _, call := range l.Startups {
			if call.Method.Class == nil {
				l.expectFirstAndInTime(v, call)
			}
		}
		for earlier, later := range l.InSameImage(l.Startups, nil) {
			if earlier.Method.Class != nil {
				continue
			}
			inOrder := later.Method.Class == nil && earlier.Method.Position <= later.Method.Position
			deferred := later.Method.Class != nil && earlier.InsideLoad
			v.Expect(inOrder || deferred, "%v began before %v of the same image", earlier, later)
		}
	},
}
