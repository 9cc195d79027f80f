#import "methods.h"

static id probe_disguise(id self, SEL _cmd) { return class_getSuperclass(object_getClass(self)); }
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_replaceMethod(cls, sel, (IMP)probe_first, "v@:");
    class_addMethod(subclass, sel, (IMP)probe_second, "v@:");
    class_addMethod(subclass, @selector(class), (IMP)probe_disguise, "#@:");
    id changed = class_createInstance(cls, 0);
    id other = class_createInstance(cls, 0);
    expect(object_setClass(changed, subclass) == cls, "object_setClass returns the old class");
    expect(initialized == subclass, "object_setClass initializes the new class");
    expect(object_getClass(changed) == subclass, "object_getClass gives the new class, whatever -class says");
    expect(answererOf(changed, sel) == (IMP)probe_second, "the new class answers the object's messages");
    expect(answererOf(other, sel) == (IMP)probe_first, "the old class answers those of another object");
    end();
}
