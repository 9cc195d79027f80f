#import "classes.h"

@interface ProbeLong : ProbeBase
@end
@implementation ProbeLong
- (long)answer { return 2; }
- (long)probe_own { return 2; }
@end
@interface ProbeLong (Hiding)
@end
@implementation ProbeLong (Hiding)
- (long)answer { return 4; }
@end

static SEL selectorOf(long number) {
    char name[32];
    snprintf(name, sizeof name, "probe_%ld", number);
    return sel_registerName(name);
}

void objcspec_probe(long size) {
    begin();
    Class cls = objc_getClass("ProbeLong");
    long added = 16 + size, found = 0;
    for (long i = 0; i < added; i++) class_addMethod(cls, selectorOf(i), (IMP)probe_three, "q@:");
    unsigned count = 0;
    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        found += class_getInstanceMethod(cls, method_getName(methods[i])) == methods[i];
    }
    free(methods);
    expect(count >= added + 2 && found == added + 2, "the list has each method that was compiled or added, and a lookup finds each that nothing hides");
    expect(answerOf(class_createInstance(cls, 0)) == 4, "a category's method stays in front, however many are added");
    end();
}
