#import "objects.h"

static char key, otherKey;
static __unsafe_unretained id dying;

// It gives a dying object one more association.
@interface ProbeStraggler : ProbeMortal
@end
@implementation ProbeStraggler
- (void)dealloc { objc_setAssociatedObject(dying, &key, newMortal(3), OBJC_ASSOCIATION_RETAIN_NONATOMIC); }
@end

static long digitAt(id object, const void *at) {
    @autoreleasepool {
        ProbeMortal *value = objc_getAssociatedObject(object, at);
        return value ? value->digit : 0;
    }
}

static void associate(id object, const void *at, long digit) {
    objc_setAssociatedObject(object, at, digit ? newMortal(digit) : nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

void objcspec_probe(long size) {
    begin();
    owner = newMortal(1);
    otherOwner = newMortal(1);
    associate(owner, &key, 2);
    associate(owner, &otherKey, 3);
    expect(digitAt(owner, &key) == 2 && digitAt(owner, &otherKey) == 3 && digitAt(otherOwner, &key) == 0, "each object has a value of its own for each key");
    associate(owner, &key, 4);
    expect(took(2) && digitAt(owner, &key) == 4 && digitAt(owner, &otherKey) == 3, "a new value replaces that of its key, and no other");
    associate(owner, &otherKey, 0);
    expect(took(3) && digitAt(owner, &key) == 4 && digitAt(owner, &otherKey) == 0, "nil removes it");
    associate([ProbeMortal class], &key, 5);
    expect(digitAt([ProbeMortal class], &key) == 5 && digitAt(otherOwner, &key) == 0, "a class has associations too, which its instances do not share");
    associate(nil, &key, 0);

    // A runtime may keep the first few apart from the others.
    const long many = 40;
    long found = 0;
    for (long i = 1; i <= many; i++) objc_setAssociatedObject(otherOwner, (const void *)i, owner, OBJC_ASSOCIATION_ASSIGN);
    for (long i = 1; i <= many; i++) found += digitAt(otherOwner, (const void *)i);
    expect(found == many, "an object can have many associations");
    for (long i = 1; i <= many; i++) objc_setAssociatedObject(otherOwner, (const void *)i, nil, OBJC_ASSOCIATION_ASSIGN);

    otherOwner = [ProbeStraggler new];
    expect(took(1), "an object without associations dies alone");
    otherOwner->digit = 2;
    objc_setAssociatedObject(owner, &key, otherOwner, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    otherOwner = nil;
    dying = owner;
    owner = nil;
    expect(took(412), "a dying object releases its associations once, so one that is added meanwhile leaks");
    end();
    associate(nil, &key, 1);
    expect(NO, "to associate a value with nil ends the program");
}
