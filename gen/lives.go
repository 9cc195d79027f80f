package gen

import (
	"fmt"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// ObjectGraphs draws p with a file under ARC, which has up to three classes with
// -dealloc. Its function makes up to o.Messages changes to who owns their objects:
// in variables, instance variables, associations, blocks and pools. It also hooks
// -dealloc, and logs each death and what a weak reference reads.
//
// What it logs does not depend on the optimizer. p must be valid.
func ObjectGraphs(o Options, p model.Program) *rapid.Generator[model.Program] {
	return extending(o, Lifetimes, p, (*extension).addObjectGraph)
}

type lifeSketch struct {
	step lifeStep
	// to and from pick two of the owners.
	to, from, class int
}

type lifeStep uint8

const (
	createObject lifeStep = iota
	dropObject
	shareObject
	holdInIvar
	takeFromIvar
	associateObject
	watchWeakly
	captureInBlock
	autoreleaseObject
	hookDealloc
)

var lifeSteps = []lifeStep{
	createObject, createObject, createObject, dropObject, dropObject, shareObject, holdInIvar, holdInIvar,
	takeFromIvar, associateObject, associateObject, watchWeakly, watchWeakly, captureInBlock, autoreleaseObject, hookDealloc,
}

const owners = 3

func (e *extension) addObjectGraph() {
	f := e.beginWriting("Life", model.ARC)
	// The compiler may end an ordinary local early, so the owners are statics.
	f.line("static __weak id watcher;\nstatic void (^kept)(void);\nstatic char key;")
	classes := 1 + e.below(maxOwnClasses)
	for i := range classes {
		f.writeMortal(i)
	}
	for i := range owners {
		f.line("static %s *owner%d;", f.class(0), i)
	}
	steps := list(e.dice, e.Messages, func() lifeSketch {
		return lifeSketch{pick(lifeSteps, e.below(16)), e.below(owners), e.below(owners), e.below(classes)}
	})
	// Most steps do nothing until there are objects.
	steps = append([]lifeSketch{{class: classes - 1}, {to: 1}}, steps...)
	for i, s := range steps {
		if s.step == hookDealloc && e.has(FunctionHooks) {
			f.line(`static IMP original%[1]d;
static void deallocHook%[1]d(__unsafe_unretained id self, SEL _cmd) { ((void (*)(__unsafe_unretained id, SEL))original%[1]d)(self, _cmd); }`, i)
		}
	}
	f.beginFunction()
	for i, s := range steps {
		f.line("%s", f.lifeStatement(s, i))
	}
	for i := range owners {
		f.line("owner%d = nil;", i)
	}
	f.line(`kept = nil; NSLog(@"at the end, watched %%d", watcher != nil);`)
	f.end()
}

func (f *writtenFile) writeMortal(i int) {
	if i == 0 {
		f.line("@interface %[1]s : NSObject { @public long number; %[1]s *held; } @end", f.class(i))
	} else {
		f.line("@interface %s : %s @end", f.class(i), f.class(i-1-f.below(i)))
	}
	f.line("@implementation %s", f.class(i))
	if i == 0 || !f.oneIn(4) {
		f.line(`- (void)dealloc { NSLog(@"%%ld dies, holds %%d, watched %%d", number, held != nil, watcher != nil); }`)
	}
	f.line("@end")
}

// lifeStatement is the step of a number, which is also that of any object that it makes.
func (f *writtenFile) lifeStatement(s lifeSketch, i int) string {
	to, from := fmt.Sprint("owner", s.to), fmt.Sprint("owner", s.from)
	switch s.step {
	case createObject:
		return fmt.Sprintf("%[1]s = [%[2]s new]; %[1]s->number = %[3]d; NSLog(@\"%[3]d is made\");", to, f.class(s.class), i+1)
	case shareObject:
		return fmt.Sprintf("%s = %s;", to, from)
	case holdInIvar:
		return fmt.Sprintf("if (%[1]s) %[1]s->held = %[2]s;", to, from)
	case takeFromIvar:
		return fmt.Sprintf("if (%[2]s) %[1]s = %[2]s->held;", to, from)
	case associateObject:
		return fmt.Sprintf("if (%[1]s) objc_setAssociatedObject(%[1]s, &key, %[2]s, OBJC_ASSOCIATION_RETAIN_NONATOMIC);", to, from)
	case watchWeakly:
		return fmt.Sprintf(`watcher = %[1]s; NSLog(@"%%ld is watched", %[1]s ? %[1]s->number : 0);`, from)
	case captureInBlock:
		return fmt.Sprintf(`{ __attribute__((objc_precise_lifetime)) id captured = %s; kept = ^{ NSLog(@"%%d", captured != nil); }; }`, from)
	case autoreleaseObject:
		return fmt.Sprintf(`@autoreleasepool { __autoreleasing id pooled = %[1]s; %[1]s = nil; NSLog(@"pooled %%d", pooled != nil); }`, to)
	case hookDealloc:
		if f.has(FunctionHooks) {
			entry := fmt.Sprintf(`objc_getClass(%q), sel_registerName("dealloc")`, f.class(s.class))
			return fmt.Sprintf(`original%[1]d = method_getImplementation(class_getInstanceMethod(%[2]s)); class_replaceMethod(%[2]s, (IMP)deallocHook%[1]d, "v@:");`, i, entry)
		}
	}
	return to + " = nil;"
}
