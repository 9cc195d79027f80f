#import "objects.h"

void objcspec_probe(long size) {
    begin();
    owner = newMortal(1);
    otherOwner = owner;
    owner = nil;
    expect(took(0), "an object lives while it has an owner");
    otherOwner = nil;
    expect(took(1), "the last release sends -dealloc at once, and once");

    long chain = 0;
    for (long digit = 1; digit <= size; digit++) {
        otherOwner = newMortal(size + 1 - digit);
        otherOwner->held = owner;
        owner = otherOwner;
        chain = 10 * chain + digit;
    }
    otherOwner = nil;
    owner = nil;
    expect(took(chain), "each object of a chain dies after the one that held it");

    owner = newMortal(1);
    owner->held = owner;
    __weak ProbeMortal *cycle = owner;
    owner = nil;
    expect(took(0), "a cycle does not die");
    owner = cycle;
    owner->held = nil;
    owner = nil;
    expect(took(1), "a cycle dies once it is broken");
    end();
}
