// For the probes that bring classes of their own. Each defines objcspec_probe(long size),
// where size is a small number that differs from program to program.
#import "probe.h"

// It keeps the program's +initialize, if NSObject has one, away from the probe's classes.
@interface ProbeObject : NSObject
@end
@implementation ProbeObject
+ (void)initialize {}
@end

// A mortal notes its digit when it dies.
@interface ProbeMortal : ProbeObject {
  @public
    long digit;
    id held;
}
@end
@implementation ProbeMortal
- (void)dealloc { step(digit); }
@end

// What this gives is owned by the caller, and so is in no pool.
static __attribute__((ns_returns_retained)) ProbeMortal *newMortal(long digit) {
    ProbeMortal *mortal = [ProbeMortal new];
    mortal->digit = digit;
    return mortal;
}

// The compiler may end an ordinary local early, so these statics are the owners.
static ProbeMortal *owner, *otherOwner;
