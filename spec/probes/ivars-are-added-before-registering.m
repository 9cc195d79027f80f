#import "classes.h"

__attribute__((objc_root_class))
@interface ProbeRoot {
    Class isa;
    int small;
    char smaller;
}
@end
@implementation ProbeRoot
@end

static long offsetOf(Class cls, const char *name) { return ivar_getOffset(class_getInstanceVariable(cls, name)); }
static BOOL addIvar(Class cls, const char *name) { return class_addIvar(cls, name, sizeof(id), 3, "@"); }

void objcspec_probe(long size) {
    begin();
    expect(!addIvar(base(), "late"), "class_addIvar refuses a compiled class");
    Class made = objc_allocateClassPair(base(), "ProbeMade", 0);
    expect(!addIvar(object_getClass(made), "second"), "class_addIvar refuses a metaclass");
    expect(addIvar(made, "second"), "class_addIvar works before registration");
    expect(!addIvar(made, "second"), "class_addIvar refuses a name that the class itself has");
    expect(addIvar(made, "first"), "class_addIvar takes a name that a superclass has");
    objc_registerClassPair(made);
    expect(!addIvar(made, "late") && !class_getInstanceVariable(made, "late"), "class_addIvar refuses a class that is registered");

    Ivar inherited = class_getInstanceVariable(base(), "first"), own = class_getInstanceVariable(made, "first");
    Ivar second = class_getInstanceVariable(made, "second");
    expect(inherited && own && own != inherited, "a lookup finds the nearest instance variable of a name");
    expect(!class_getInstanceVariable(base(), "second"), "a superclass gains nothing");
    expect(ivar_getOffset(inherited) == 8 && ivar_getOffset(second) == 16 && ivar_getOffset(own) == 24 && class_getInstanceSize(made) == 32,
           "each instance variable lies after the isa and those before it");
    ProbeBase *object = class_createInstance(made, 0);
    object->first = size;
    object_setIvar(object, own, object);
    expect(object->first == size && object_getIvar(object, own) == object && !object_getIvar(object, second), "each class's code uses its own");

    Class packed = objc_allocateClassPair(base(), "ProbePacked", 0);
    class_addIvar(packed, "byte", 1, 0, "c");
    class_addIvar(packed, "word", 4, 2, "i");
    class_addIvar(packed, "last", 1, 0, "c");
    expect(offsetOf(packed, "byte") == 16 && offsetOf(packed, "word") == 20 && offsetOf(packed, "last") == 24 && class_getInstanceSize(packed) == 32,
           "each is aligned as it asks, and an instance has whole words");
    Class root = objc_getClass("ProbeRoot");
    expect(offsetOf(root, "isa") == 0 && offsetOf(root, "small") == 8 && offsetOf(root, "smaller") == 12, "a root class lays out its isa itself");
    end();
}
