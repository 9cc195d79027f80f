package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var failedLookupAsksResolver = Invariant[*Launch]{
	Rule{
		Name:         "failed-lookup-asks-resolver",
		Sentence:     "A lookup that fails asks the class's resolver, and then looks again whatever the answer. Adding and replacing ask nobody.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("resolveMethod_locked", "resolveInstanceMethod", "resolveClassMethod"),
		Needs:        probeNeeds | feature.Forwarding,
		Law:          true,
	},
	expectFacts(newProbe(`
static SEL asked;
static Class holder;
// It says NO when it adds the method, and YES when it does not.
static BOOL probe_resolve(id self, SEL _cmd, SEL sel) {
    asked = sel;
    return sel == @selector(probe_absent) || !class_addMethod(holder, sel, (IMP)probe_first, "v@:");
}
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    holder = subclass;
    class_addMethod(subclass, @selector(probe_added), (IMP)probe_second, "v@:");
    class_replaceMethod(subclass, @selector(probe_replaced), (IMP)probe_second, "v@:");
    class_getInstanceMethod(subclass, @selector(probe_added));
    expect(!asked, "adding, replacing and a lookup that succeeds ask no resolver");
    expect(impIn(subclass, @selector(probe_one)) == (IMP)probe_first, "class_getInstanceMethod finds what the resolver added");
    expect(class_respondsToSelector(subclass, @selector(probe_two)), "class_respondsToSelector finds what the resolver added");
    expect(class_getMethodImplementation(subclass, @selector(probe_three)) == (IMP)probe_first, "class_getMethodImplementation finds what the resolver added");
    expect(answererOf(class_createInstance(subclass, 0), @selector(probe_four)) == (IMP)probe_first, "a message finds what the resolver added");
    expect(!class_respondsToSelector(subclass, @selector(probe_absent)), "a resolver's YES adds nothing by itself");
    class_addMethod(object_getClass(subclass), @selector(resolveClassMethod:), (IMP)probe_resolve, "c@::");
    holder = object_getClass(subclass);
    expect(answererOf(subclass, @selector(probe_five)) == (IMP)probe_first, "a message to the class finds what resolveClassMethod: added");
    end();
}`), 1, model.InstanceSide),
}

var forwardingGoesInOrder = Invariant[*Launch]{
	Rule{
		Name: "forwarding-goes-in-order",
		Sentence: "An unanswered message goes to forwardingTargetForSelector:, and if that names no other object, to methodSignatureForSelector:. " +
			"With a signature it goes on to forwardInvocation:, and without one to doesNotRecognizeSelector:.",
		Precondition: probePrecondition,
		Standing:     StandIn,
		Source:       forwardingGuide,
		Needs:        probeNeeds | feature.Forwarding,
		Law:          true,
	},
	expectFacts(newProbe(`
// steps gets a digit for each: 1 target, 2 signature, 3 invocation, 4 not recognized.
static long steps;
static id target, signature;
static BOOL probe_resolve(id self, SEL _cmd, SEL sel) { return NO; }
static id probe_target(id self, SEL _cmd, SEL sel) { steps = 10 * steps + 1; return target; }
static id probe_signature(id self, SEL _cmd, SEL sel) { steps = 10 * steps + 2; return signature; }
static void probe_invocation(id self, SEL _cmd, id invocation) { steps = 10 * steps + 3; }
static void probe_refuse(id self, SEL _cmd, SEL sel) {
    steps = 10 * steps + 4;
    expect(steps == 124, "doesNotRecognizeSelector: comes last, and only without a signature");
    end();
}
static long stepsOf(id object, SEL sel) {
    steps = 0;
    send(object, sel);
    return steps;
}
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    signature = [NSMethodSignature signatureWithObjCTypes:"v@:"];
    begin();
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    class_addMethod(subclass, @selector(forwardingTargetForSelector:), (IMP)probe_target, "@@::");
    class_addMethod(subclass, @selector(methodSignatureForSelector:), (IMP)probe_signature, "@@::");
    class_addMethod(subclass, @selector(forwardInvocation:), (IMP)probe_invocation, "v@:@");
    class_addMethod(subclass, @selector(doesNotRecognizeSelector:), (IMP)probe_refuse, "v@::");
    class_addMethod(object_getClass(subclass), @selector(probe_one), (IMP)probe_first, "v@:");
    class_addMethod(subclass, sel, (IMP)_objc_msgForward, "v@:");
    id object = class_createInstance(subclass, 0);
    target = subclass;
    expect(stepsOf(object, @selector(probe_one)) == 1 && answerer == (IMP)probe_first, "a forwarding target gets the message, and nobody else is asked");
    target = nil;
    expect(stepsOf(object, @selector(probe_two)) == 123, "without a target, the signature is asked for, and then the invocation is forwarded");
    expect(stepsOf(object, sel) == 123, "a method that holds _objc_msgForward is forwarded too");
    target = object;
    expect(stepsOf(object, @selector(probe_three)) == 123, "the receiver itself counts as no target");
    signature = nil;
    expect(stepsOf(object, @selector(probe_four)) == 124, "without a signature, doesNotRecognizeSelector: is sent");
}`), 1, model.InstanceSide),
}

const forwardingGuide = "Apple's guide to [message forwarding]" +
	"(https://developer.apple.com/library/archive/documentation/Cocoa/Conceptual/ObjCRuntimeGuide/Articles/ocrtForwarding.html)"

var newSendsAllocThenInit = Invariant[*Launch]{
	Rule{
		Name:         "new-sends-alloc-then-init",
		Sentence:     "+new sends alloc, which sends allocWithZone:, and then sends init to the result.",
		Precondition: probePrecondition + " The program neither overrides nor can hook +new or +alloc.",
		Standing:     Observed,
		Source:       inObjc4("NSObject.mm", "+new", "callAlloc"),
		Needs:        probeNeeds,
		Law:          true,
	},
	func(l *Launch, v *Verdict) {
		overrides := func(m *Method) bool { return m.Sel.Name == "new" || m.Sel.Name == "alloc" }
		if !l.MayBeHooked("new") && !l.MayBeHooked("alloc") && !slices.ContainsFunc(l.Methods, overrides) {
			expectFacts(newProbeOfNew, 1, model.InstanceSide)(l, v)
		}
	},
}

var newProbeOfNew = newProbe(`
// steps gets a digit for each: 1 alloc, 2 allocWithZone:, 3 init.
static long steps;
static IMP rootAlloc;
static id allocated, receiverOfInit;
static id probe_alloc(id self, SEL _cmd) { steps = 10 * steps + 1; return ((id (*)(id, SEL))rootAlloc)(self, _cmd); }
static id probe_allocWithZone(id self, SEL _cmd, void *zone) { steps = 10 * steps + 2; return allocated; }
static id probe_init(id self, SEL _cmd) { steps = 10 * steps + 3; receiverOfInit = self; return nil; }
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    rootAlloc = impIn(object_getClass(cls), @selector(alloc));
    class_addMethod(object_getClass(subclass), @selector(alloc), (IMP)probe_alloc, "@@:");
    class_addMethod(object_getClass(subclass), @selector(allocWithZone:), (IMP)probe_allocWithZone, "@@:^v");
    class_addMethod(subclass, @selector(init), (IMP)probe_init, "@@:");
    allocated = class_createInstance(subclass, 0);
    id result = [subclass new];
    expect(steps == 123, "+new runs alloc, allocWithZone: and init, once each and in that order");
    expect(receiverOfInit == allocated, "init goes to what allocWithZone: returned");
    expect(result == nil, "+new returns what init returned");
    end();
}`)
