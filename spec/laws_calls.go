package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// Every probe needs these.
const (
	probeNeeds        = feature.RuntimeCalls | feature.FunctionHooks | feature.Subclasses
	probePrecondition = "The program has no threads, and lives to its end. A class that has no system class above it has or inherits a method without arguments."
)

var addMethodKeepsOwnMethod = Invariant[*Launch]{
	Rule{
		Name:         "add-method-keeps-own-method",
		Sentence:     "class_addMethod never replaces the class's own method, and does cover an inherited one, which it leaves as it is.",
		Precondition: probePrecondition,
		Standing:     Documented,
		Source:       inObjc4("runtime.h", "class_addMethod"),
		Needs:        probeNeeds,
		Law:          true,
	},
	expectFacts(newProbe(`
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    if (!impIn(cls, sel)) return;
    Method inherited = class_getInstanceMethod(class_getSuperclass(cls), sel);
    begin();
    Method method = class_getInstanceMethod(cls, sel);
    IMP before = method_getImplementation(method);
    BOOL added = class_addMethod(cls, sel, (IMP)probe_first, "v@:");
    if (method != inherited) {
        expect(!added, "class_addMethod fails if the class has the method");
        expect(impIn(cls, sel) == before, "the class keeps its own method");
    } else {
        expect(added, "class_addMethod succeeds if the method is only inherited");
        expect(impIn(cls, sel) == (IMP)probe_first, "the added method covers the inherited one");
        expect(method_getImplementation(inherited) == before, "the superclass keeps its method");
    }
    end();
}`), 6, model.InstanceSide, model.ClassSide),
}

var replaceReturnsNullIfItAdds = Invariant[*Launch]{
	Rule{
		Name:         "replace-returns-null-if-it-adds",
		Sentence:     "class_replaceMethod returns the class's own old implementation, and null when it had to add the method.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("class_replaceMethod", "addMethod") + "; Apple does not say what it returns when it adds",
		Needs:        probeNeeds,
		Law:          true,
	},
	expectFacts(newProbe(`
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    if (!impIn(cls, sel)) return;
    Method inherited = class_getInstanceMethod(class_getSuperclass(cls), sel);
    begin();
    Method method = class_getInstanceMethod(cls, sel);
    IMP before = method_getImplementation(method);
    IMP result = class_replaceMethod(cls, sel, (IMP)probe_first, "v@:");
    expect(impIn(cls, sel) == (IMP)probe_first, "the class has the new implementation");
    if (method != inherited) {
        expect(result == before, "class_replaceMethod returns the class's own old implementation");
    } else {
        expect(result == NULL, "class_replaceMethod returns null if the method was only inherited");
        expect(method_getImplementation(inherited) == before, "the superclass keeps its method");
    }
    end();
}`), 6, model.InstanceSide, model.ClassSide),
}

var callsTakeEffectAtOnce = Invariant[*Launch]{
	Rule{
		Name: "calls-take-effect-at-once",
		Sentence: "Adding, replacing, setting or exchanging a method takes effect at once, " +
			"also for a subclass that was sent the message before.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("flushCaches"),
		Needs:        probeNeeds,
		Law:          true,
	},
	expectFacts(newProbe(`
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    id object = class_createInstance(subclass, 0);
    class_replaceMethod(cls, sel, (IMP)probe_first, "v@:");
    expect(answererOf(object, sel) == (IMP)probe_first, "a message finds what class_replaceMethod put in");
    Method method = class_getInstanceMethod(cls, sel);
    method_setImplementation(method, (IMP)probe_second);
    expect(answererOf(object, sel) == (IMP)probe_second, "a message finds what method_setImplementation put in");
    class_replaceMethod(cls, @selector(probe_partner), (IMP)probe_first, "v@:");
    method_exchangeImplementations(method, class_getInstanceMethod(cls, @selector(probe_partner)));
    expect(answererOf(object, sel) == (IMP)probe_first, "a message finds what an exchange put in");
    class_addMethod(subclass, sel, (IMP)probe_second, "v@:");
    expect(answererOf(object, sel) == (IMP)probe_second, "a message finds what class_addMethod put in");
    end();
}`), 1, model.InstanceSide),
}

var hookingInitializesNothing = Invariant[*Launch]{
	Rule{
		Name: "hooking-initializes-nothing",
		Sentence: "An exchange that a C function makes leaves the class uninitialized, as do adding, replacing and setting. " +
			"Made through a class method, it initializes the class first.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("class_getInstanceMethod", "method_exchangeImplementations", "lookUpImpOrForward"),
		Needs:        probeNeeds,
		Law:          true,
	},
	expectFacts(newProbe(`
static void exchange(Class cls) {
    method_exchangeImplementations(class_getInstanceMethod(cls, @selector(probe_one)), class_getInstanceMethod(cls, @selector(probe_two)));
}
static void probe_install(id self, SEL _cmd) {
    expect(initialized == self, "a class is initialized before its class method makes an exchange");
    exchange(self);
}
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_addMethod(subclass, @selector(probe_one), (IMP)probe_first, "v@:");
    class_replaceMethod(subclass, @selector(probe_two), (IMP)probe_first, "v@:");
    method_setImplementation(class_getInstanceMethod(subclass, @selector(probe_two)), (IMP)probe_second);
    expect(!initialized, "making a class, and adding, replacing and setting its methods, leaves it uninitialized");
    exchange(subclass);
    expect(!initialized, "an exchange by a function leaves the class uninitialized");
    class_addMethod(object_getClass(subclass), @selector(probe_install), (IMP)probe_install, "v@:");
    send(subclass, @selector(probe_install));
    expect(impIn(subclass, @selector(probe_one)) == (IMP)probe_first, "the second exchange undoes the first");
    end();
}`), 1, model.InstanceSide),
}

var setClassChangesOneObject = Invariant[*Launch]{
	Rule{
		Name:         "set-class-changes-one-object",
		Sentence:     "object_setClass changes one object, returns its old class, and initializes the new one.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inObjc4("objc-class.mm", "object_setClass"),
		Needs:        probeNeeds,
		Law:          true,
	},
	expectFacts(newProbe(`
static id probe_disguise(id self, SEL _cmd) { return class_getSuperclass(object_getClass(self)); }
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_replaceMethod(cls, sel, (IMP)probe_first, "v@:");
    class_addMethod(subclass, sel, (IMP)probe_second, "v@:");
    class_addMethod(subclass, @selector(class), (IMP)probe_disguise, "#@:");
    id changed = class_createInstance(cls, 0);
    id other = class_createInstance(cls, 0);
    expect(object_setClass(changed, subclass) == cls, "object_setClass returns the old class");
    expect(initialized == subclass, "object_setClass initializes the new class");
    expect(object_getClass(changed) == subclass, "object_getClass gives the new class, whatever -class says");
    expect(answererOf(changed, sel) == (IMP)probe_second, "the new class answers the object's messages");
    expect(answererOf(other, sel) == (IMP)probe_first, "the old class answers those of another object");
    end();
}`), 1, model.InstanceSide),
}
