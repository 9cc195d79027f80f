#import "methods.h"

static BOOL probe_resolve(id self, SEL _cmd, SEL sel) { return NO; }

void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    class_addMethod(subclass, sel, (IMP)probe_first, "v@:");
    expect(class_getMethodImplementation(subclass, sel) == (IMP)probe_first, "class_getMethodImplementation gives what a message would run");
    expect(initialized == subclass, "it initializes the class, even if it finds the method");
    expect(class_getMethodImplementation(subclass, @selector(probe_absent)) == (IMP)_objc_msgForward, "for a missing method it gives _objc_msgForward");
    expect(!class_getInstanceMethod(subclass, @selector(probe_absent)), "class_getInstanceMethod gives null for it");
    expect(!class_respondsToSelector(subclass, @selector(probe_absent)), "the class does not respond to it");
    class_addMethod(subclass, @selector(probe_absent), (IMP)_objc_msgForward, "v@:");
    expect(class_respondsToSelector(subclass, @selector(probe_absent)), "the class responds to a method that holds _objc_msgForward");
    end();
}
