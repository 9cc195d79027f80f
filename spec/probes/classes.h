// For the probes of the calls that make, list and read classes. Each defines objcspec_probe(long size).
#import "probe.h"

@interface ProbeBase : NSObject {
  @public
    long first;
}
@end
@implementation ProbeBase
+ (void)initialize {}
- (long)answer { return 1; }
+ (long)answer { return 1; }
@end

static Class base(void) { return objc_getClass("ProbeBase"); }
static long answerOf(id receiver) { return ((long (*)(id, SEL))objc_msgSend)(receiver, @selector(answer)); }
static long probe_three(id self, SEL _cmd) { return 3; }

static long timesListed(Class cls) {
    unsigned count = 0;
    Class *classes = objc_copyClassList(&count);
    long times = 0;
    for (unsigned i = 0; i < count; i++) times += classes[i] == cls;
    free(classes);
    return times;
}
