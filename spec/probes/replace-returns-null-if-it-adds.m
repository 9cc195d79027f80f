#import "methods.h"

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
}
