#import "methods.h"

static BOOL probe_resolve(id self, SEL _cmd, SEL sel) {
    step(1);
    return NO;
}

static BOOL asksAgain(Class cls) {
    took(0);
    return !class_respondsToSelector(cls, @selector(probe_absent)) && took(1);
}

void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName), below = objc_allocateClassPair(subclass, "ObjcspecBelow", 0);
    begin();
    objc_registerClassPair(below);
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    expect(asksAgain(below), "the first lookup that fails asks the resolver");
    expect(asksAgain(subclass), "so does the first in another class");
    expect(!class_getInstanceMethod(subclass, @selector(probe_absent)) && took(1), "class_getInstanceMethod asks every time");
    class_addMethod(subclass, @selector(probe_absent), (IMP)probe_first, "v@:");
    expect(class_respondsToSelector(subclass, @selector(probe_absent)), "a method is found as soon as it is added");
    expect(answererOf(class_createInstance(below, 0), @selector(probe_absent)) == (IMP)probe_first, "also by a subclass that had missed it");
    end();
}
