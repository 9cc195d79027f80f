#import "classes.h"

@interface ProbeOriginal : ProbeBase {
    long second;
}
@end
@implementation ProbeOriginal
+ (void)initialize { step(1); }
- (long)answer { return 2; }
@end

static Class initialized;

@interface ProbeUnused : ProbeBase
@end
@implementation ProbeUnused
+ (void)initialize { initialized = self; }
@end

void objcspec_probe(long size) {
    begin();
    Class original = objc_getClass("ProbeOriginal");
    class_getInstanceMethod(original, @selector(answer));
    Class duplicate = objc_duplicateClass(original, "ProbeDuplicate", 0);
    expect(duplicate != original && objc_getClass("ProbeDuplicate") == duplicate && timesListed(duplicate) == 1, "a duplicate is registered at once");
    expect(object_getClass(duplicate) == object_getClass(original) && class_getSuperclass(duplicate) == base(), "it has the original's metaclass and superclass");
    expect(class_getInstanceVariable(duplicate, "second") && class_getInstanceSize(duplicate) == class_getInstanceSize(original), "it has the original's layout");
    expect(answerOf(class_createInstance(duplicate, 0)) == 2 && took(1), "it has the original's instance methods, and is initialized by its first message");
    method_setImplementation(class_getInstanceMethod(duplicate, @selector(answer)), (IMP)probe_three);
    expect(answerOf(class_createInstance(duplicate, 0)) == 3 && answerOf(class_createInstance(original, 0)) == 2, "its methods are copies");
    expect(took(0), "only the first of the two to be messaged gets +initialize");
    Class unused = objc_duplicateClass(objc_getClass("ProbeUnused"), "ProbeUsed", 0);
    expect(answerOf(unused) == 1 && initialized == unused, "a message to a duplicate sends +initialize to the duplicate");
    end();
}
