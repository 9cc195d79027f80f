#import "methods.h"

static BOOL probe_resolve(id self, SEL _cmd, SEL sel) {
    step(1);
    return NO;
}

void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    SEL none = NULL;
    begin();
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    class_addMethod(subclass, sel, (IMP)probe_first, "v@:");
    expect(!class_getInstanceMethod(Nil, sel) && !class_getMethodImplementation(Nil, sel) && !class_respondsToSelector(Nil, sel), "Nil has no methods");
    expect(!class_getInstanceMethod(subclass, none) && !class_getMethodImplementation(subclass, none) && !class_respondsToSelector(subclass, none),
           "a null selector has no method");
    expect(took(0) && !initialized, "nobody is asked about it");
    expect(!class_addMethod(Nil, sel, (IMP)probe_first, "v@:") && !class_replaceMethod(Nil, sel, (IMP)probe_first, "v@:"), "nothing is added to Nil");
    Method method = class_getInstanceMethod(subclass, sel);
    expect(!method_setImplementation(NULL, (IMP)probe_second) && !method_getImplementation(NULL), "a null Method has no implementation");
    expect(!method_setImplementation(method, NULL) && !class_replaceMethod(subclass, sel, NULL, "v@:"), "null is refused in place of an implementation");
    method_exchangeImplementations(method, NULL);
    method_exchangeImplementations(NULL, method);
    expect(method_getImplementation(method) == (IMP)probe_first, "the method is as it was, also after an exchange with a null Method");

    class_addMethod(subclass, @selector(probe_null), NULL, "v@:");
    expect(class_getInstanceMethod(subclass, @selector(probe_null)) && !class_respondsToSelector(subclass, @selector(probe_null)),
           "a new method may hold null, and the class does not respond to it");
    end();
}
