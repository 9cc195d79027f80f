#import "objects.h"

static void (^kept)(void);

static void captureStrongly(void) {
    ProbeMortal *strong = owner;
    kept = ^{ step(strong->digit + 1); };
}

static void captureWeakly(void) {
    __weak ProbeMortal *weak = owner;
    kept = ^{ step(weak == nil ? 3 : 4); };
}

void objcspec_probe(long size) {
    begin();
    owner = newMortal(1);
    captureStrongly();
    owner = nil;
    kept();
    expect(took(2), "a block keeps what it captured alive");
    kept = nil;
    expect(took(1), "a block releases its captures when it dies");
    owner = newMortal(1);
    captureWeakly();
    owner = nil;
    kept();
    expect(took(13), "a weak capture keeps nothing alive");
    end();
}
