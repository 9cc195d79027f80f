#import "classes.h"

@interface ProbeFoster : ProbeBase
@end
@implementation ProbeFoster
- (long)answer { return 2; }
+ (long)answer { return 2; }
- (void)probe_fostered {}
@end

@interface ProbeChild : ProbeBase
@end
@implementation ProbeChild
- (long)answer { return 10 + [super answer]; }
@end

void objcspec_probe(long size) {
    begin();
    Class child = objc_getClass("ProbeChild"), foster = objc_getClass("ProbeFoster");
    id object = class_createInstance(child, 0);
    expect(answerOf(object) == 11 && answerOf(child) == 1 && !class_respondsToSelector(child, @selector(probe_fostered)), "a class inherits from its first superclass");
    expect(answerOf(foster) == 2 && class_setSuperclass(child, foster) == base(), "class_setSuperclass returns the old superclass");
    expect(class_getSuperclass(child) == foster && answerOf(child) == 2, "the class and its metaclass have both moved");
    expect(answerOf(object) == 12, "a message to super follows, whatever was sent before");
    expect(class_respondsToSelector(child, @selector(probe_fostered)), "what the class lacked before is found");
    end();
}
