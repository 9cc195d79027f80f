#import "objects.h"

static void autorelease(long digit) {
    __autoreleasing id pooled = newMortal(digit);
    (void)pooled;
}

static BOOL drainedAfterLoad;

@interface ProbeLoader : ProbeObject
@end
@implementation ProbeLoader
+ (void)load {
    __autoreleasing id pooled = [ProbeLoader new];
    (void)pooled;
}
- (void)dealloc { drainedAfterLoad = YES; }
@end

@interface ProbeLitterer : ProbeMortal
@end
@implementation ProbeLitterer
- (void)dealloc { autorelease(2); }
@end

static void autoreleaseOwner(void) {
    __autoreleasing id pooled = owner;
    (void)pooled;
}

// It autoreleases more than one page of a pool holds.
@interface ProbeFlooder : ProbeObject
@end
@implementation ProbeFlooder
- (void)dealloc {
    for (long i = 0; i < 600; i++) autoreleaseOwner();
    owner = nil;
}
@end

void objcspec_probe(long size) {
    begin();
    expect(drainedAfterLoad, "the runtime drains a pool of its own after the +loads");
    long newestFirst = 0;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) id local = newMortal(9);
        for (long digit = 1; digit <= size; digit++) {
            autorelease(digit);
            newestFirst = 10 * newestFirst + (digit == 1 ? 90 + size : size + 1 - digit);
        }
        expect(took(0), "a pool keeps its objects until its end");
    }
    expect(took(newestFirst), "a pool drains after the locals of its scope have died, the newest object first");

    @autoreleasepool {
        autorelease(1);
        @autoreleasepool {
            autorelease(2);
        }
        expect(took(2), "an inner pool drains only its own objects");
    }
    expect(took(1), "an outer pool keeps its objects meanwhile");

    @autoreleasepool {
        autorelease(3);
        owner = [ProbeLitterer new];
        owner->digit = 1;
        __autoreleasing id litterer = owner;
        (void)litterer;
        owner = nil;
    }
    expect(took(123), "what is autoreleased while a pool drains goes with it");

    @autoreleasepool {
        autorelease(2);
        owner = newMortal(1);
        __autoreleasing id flooder = [ProbeFlooder new];
        (void)flooder;
    }
    expect(took(12), "that holds however much is autoreleased meanwhile");
    end();
}
