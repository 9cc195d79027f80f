#import "methods.h"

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
}
