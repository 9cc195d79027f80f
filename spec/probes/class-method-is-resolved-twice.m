#import "methods.h"

static Class holder;

static BOOL probe_resolveClass(id self, SEL _cmd, SEL sel) {
    step(1);
    return sel == @selector(probe_one) && class_addMethod(holder, sel, (IMP)probe_first, "v@:");
}

static BOOL probe_resolveInstance(id self, SEL _cmd, SEL sel) {
    step(self == holder ? 2 : 9);
    return class_addMethod(holder, sel, (IMP)probe_second, "v@:");
}

void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    holder = object_getClass(subclass);
    class_addMethod(holder, @selector(resolveClassMethod:), (IMP)probe_resolveClass, "c@::");
    Method roots = class_getClassMethod(objc_getClass("NSObject"), @selector(resolveInstanceMethod:));
    IMP original = method_setImplementation(roots, (IMP)probe_resolveInstance);
    expect(impIn(holder, @selector(probe_one)) == (IMP)probe_first && took(1), "if resolveClassMethod: adds the method, nobody else is asked");
    expect(impIn(holder, @selector(probe_two)) == (IMP)probe_second && took(12), "if not, NSObject's resolveInstanceMethod: is asked for the metaclass");
    method_setImplementation(roots, original);
    end();
}
