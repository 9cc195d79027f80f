#import "classes.h"

void objcspec_probe(long size) {
    begin();
    Class made = objc_allocateClassPair(base(), "ProbeMade", 0);
    class_addMethod(made, @selector(answer), (IMP)probe_three, "q@:");
    objc_registerClassPair(made);
    int classes = objc_getClassList(NULL, 0);
    objc_disposeClassPair(made);
    expect(!objc_getClass("ProbeMade"), "a class that is disposed of cannot be found by name");
    expect(objc_getClassList(NULL, 0) == classes - 1, "it has left the class list");
    made = objc_allocateClassPair(base(), "ProbeMade", 0);
    objc_registerClassPair(made);
    expect(made && answerOf(class_createInstance(made, 0)) == 1, "its name is free for a class that has nothing of the old one");
    objc_disposeClassPair(objc_allocateClassPair(base(), "ProbeUnfinished", 0));
    expect(objc_getClassList(NULL, 0) == classes, "a pair can be disposed of before it is registered");
    objc_disposeClassPair(base());
    objc_disposeClassPair(objc_getClass("NSObject"));
    expect(base() && objc_getClass("NSObject") && answerOf(base()) == 1, "a compiled class is left alone");
    made = objc_allocateClassPair(base(), "ProbeBrief", 0);
    objc_registerClassPair(made);
    expect(objc_getRequiredClass("ProbeBrief") == made, "objc_getRequiredClass finds a class that exists");
    objc_disposeClassPair(made);
    end();
    objc_getRequiredClass("ProbeBrief");
    expect(NO, "objc_getRequiredClass ends the program for a class that is gone");
}
