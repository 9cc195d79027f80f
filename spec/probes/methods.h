// For the probes that work on one of the program's methods. Each defines
// objcspec_probe(Class cls, SEL sel, const char *newName).
#import "probe.h"

static void send(id receiver, SEL sel) { ((void (*)(id, SEL))objc_msgSend)(receiver, sel); }
static IMP impIn(Class cls, SEL sel) { return method_getImplementation(class_getInstanceMethod(cls, sel)); }

// These two implementations note that they ran.
static IMP answerer;
static void probe_first(id self, SEL _cmd) { answerer = (IMP)probe_first; }
static void probe_second(id self, SEL _cmd) { answerer = (IMP)probe_second; }
static IMP answererOf(id receiver, SEL sel) {
    answerer = NULL;
    send(receiver, sel);
    return answerer;
}

// A new subclass has a +initialize of its own, and its superclass is initialized.
static Class initialized;
static void probe_initialize(id self, SEL _cmd) { initialized = self; }
static Class subclassOf(Class cls, const char *name) {
    class_getMethodImplementation(cls, @selector(hash));
    Class subclass = objc_allocateClassPair(cls, name, 0);
    class_addMethod(object_getClass(subclass), @selector(initialize), (IMP)probe_initialize, "v@:");
    objc_registerClassPair(subclass);
    return subclass;
}
