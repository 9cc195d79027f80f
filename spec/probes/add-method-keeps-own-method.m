#import "methods.h"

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
}
