#import "methods.h"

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
}
