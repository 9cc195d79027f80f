package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var newHooksWrapTheOldMethod = Invariant[*Launch]{
	Rule{
		Name: "new-hooks-wrap-the-old-method",
		Sentence: "Whatever a program has done to a method, block and function hooks that are put on top of it run newest first, " +
			"and then the message begins as it would have without them.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("class_replaceMethod", "method_setImplementation") + "; " + inObjc4("objc-block-trampolines.mm", "imp_implementationWithBlock"),
		Needs:        probeNeeds | feature.BlockHooks,
		Law:          true,
	},
	func(l *Launch, v *Verdict) {
		method := l.subjects(1, model.InstanceSide)
		bare, ok := l.runProbe(sendsWithoutHooks, method)
		if !ok || len(bare.afterBegin()) == 0 {
			return
		}
		if hooked, ok := l.runProbe(sendsWithHooks, method); ok {
			want := append(slices.Clone(probeHooks), bare.afterBegin()[0].Event.String())
			lines := hooked.afterBegin()
			for i := range min(len(lines), len(want)) {
				v.Expect(lines[i].Event.String() == want[i] || lines[i].Impl.String() == want[i], "%v ran where %s was next", &lines[i], want[i])
			}
		}
	},
}

// afterBegin is the lines that follow a probe's begin().
func (l *Launch) afterBegin() []Call {
	for i := range l.lines {
		if l.lines[i].probeText() == "begin" {
			return l.lines[i+1:]
		}
	}
	return nil
}

// probeHooks are those of sendsWithHooks, newest first.
var probeHooks = []string{"block 2 in install()", "probe_hook()", "block 1 in install()"}

const sendsAfterInstalling = `
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    if (!class_getMethodImplementation(cls, sel) || !impIn(cls, sel)) return;
    begin();
    install(cls, sel);
    send(class_createInstance(cls, 0), sel);
    end();
}`

var sendsWithoutHooks = newProbe(`static void install(Class cls, SEL sel) {}` + sendsAfterInstalling)

var sendsWithHooks = newProbe(`
static IMP saved;
static void probe_hook(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }
static void install(Class cls, SEL sel) {
    IMP old = impIn(cls, sel);
    class_replaceMethod(cls, sel, imp_implementationWithBlock(^(id receiver) { ((void (*)(id, SEL))old)(receiver, sel); }), "v@:");
    saved = method_setImplementation(class_getInstanceMethod(cls, sel), (IMP)probe_hook);
    class_addMethod(cls, @selector(probe_alias), imp_implementationWithBlock(^(id receiver) {
        ((void (*)(id, SEL))impIn(cls, @selector(probe_alias)))(receiver, sel);
    }), "v@:");
    method_exchangeImplementations(class_getInstanceMethod(cls, sel), class_getInstanceMethod(cls, @selector(probe_alias)));
}` + sendsAfterInstalling)
