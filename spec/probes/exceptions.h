// For the probes that throw. Each defines objcspec_probe(long size).
#import "probe.h"

@interface ProbeError : NSObject
@end
@implementation ProbeError
+ (void)initialize {}
@end
@interface ProbeSmallError : ProbeError
@end
@implementation ProbeSmallError
@end
@interface ProbeOtherError : ProbeError
@end
@implementation ProbeOtherError
@end

// It throws from so many calls deep.
static void throwFrom(long depth, id error) {
    if (depth == 0) @throw error;
    throwFrom(depth - 1, error);
    step(9);
}
