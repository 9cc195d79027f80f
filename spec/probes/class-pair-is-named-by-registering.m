#import "classes.h"

void objcspec_probe(long size) {
    begin();
    Class rootMeta = objc_getMetaClass("NSObject");
    expect(object_getClass(object_getClass(base())) == rootMeta && object_getClass(rootMeta) == rootMeta, "a compiled metaclass is an instance of the root metaclass");
    expect(!objc_allocateClassPair(base(), "ProbeBase", 0), "objc_allocateClassPair refuses the name of a compiled class");
    Class made = objc_allocateClassPair(base(), "ProbeMade", 0);
    expect(class_getSuperclass(made) == base() && class_getSuperclass(object_getClass(made)) == object_getClass(base()), "a pair inherits on both sides");
    expect(object_getClass(object_getClass(made)) == rootMeta, "its metaclass is an instance of the root metaclass");
    expect(!objc_getClass("ProbeMade"), "a pair that is not registered cannot be found by name");
    expect(timesListed(made) == 1, "a pair that is not registered is in the class list all the same");
    expect(!objc_allocateClassPair(made, "ProbeBelow", 0), "objc_allocateClassPair refuses a superclass that is not registered");
    Class twin = objc_allocateClassPair(base(), "ProbeMade", 0);
    expect(twin && twin != made, "a name is free until it is registered");
    objc_registerClassPair(made);
    objc_registerClassPair(twin);
    expect(objc_getClass("ProbeMade") == made, "a name belongs to the first pair that is registered with it");
    expect(!objc_allocateClassPair(base(), "ProbeMade", 0), "objc_allocateClassPair refuses a name that is registered");
    expect(objc_allocateClassPair(made, "ProbeBelow", 0) != Nil, "a registered pair can have subclasses");

    Class root = objc_allocateClassPair(Nil, "ProbeRoot", 0);
    class_addMethod(root, @selector(initialize), (IMP)probe_three, "v@:");
    class_addMethod(root, @selector(answer), (IMP)probe_three, "q@:");
    objc_registerClassPair(root);
    Class meta = object_getClass(root);
    expect(!class_getSuperclass(root) && class_getSuperclass(meta) == root && object_getClass(meta) == meta, "without a superclass, a pair is a root of its own");
    expect(answerOf(root) == 3, "a root class answers with its instance methods");
    expect(!class_respondsToSelector(root, @selector(hash)), "a root class has nothing of NSObject's");
    end();
    objc_registerClassPair(Nil);
    expect(NO, "to register Nil ends the program");
}
