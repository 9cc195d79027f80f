#import "objects.h"

static char key;

@interface ProbeCopyable : ProbeMortal
@end
@implementation ProbeCopyable
- (id)copyWithZone:(NSZone *)zone { return newMortal(digit + 1); }
@end

@interface ProbeHolder : ProbeObject
@property (nonatomic, strong) id kept;
@property (nonatomic, copy) id copied;
@property (nonatomic, weak) id watched;
@property (nonatomic, unsafe_unretained) id named;
@end
@implementation ProbeHolder
@end

static ProbeHolder *holder;
static __unsafe_unretained id inner;

// Only the outer object owns the inner one, which is stored in its place.
static void nest(void) {
    owner = newMortal(1);
    owner->held = newMortal(2);
    inner = owner->held;
}

void objcspec_probe(long size) {
    begin();
    holder = [ProbeHolder new];
    nest();
    owner = inner;
    expect(took(1), "a strong variable retains the new value before it releases the old");
    owner = nil;
    expect(took(2), "a strong variable owns its value");

    nest();
    holder.kept = owner;
    owner = nil;
    holder.kept = inner;
    expect(took(1), "a strong property retains the new value before it releases the old");
    holder.kept = nil;
    expect(took(2), "a strong property owns its value");

    nest();
    objc_setAssociatedObject(holder, &key, owner, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    owner = nil;
    objc_setAssociatedObject(holder, &key, inner, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    expect(took(1), "an association retains the new value before it releases the old");
    objc_setAssociatedObject(holder, &key, nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    expect(took(2), "an association owns its value");

    owner = [ProbeCopyable new];
    owner->digit = 1;
    holder.copied = owner;
    objc_setAssociatedObject(holder, &key, owner, OBJC_ASSOCIATION_COPY_NONATOMIC);
    owner = nil;
    expect(took(1), "a copying store does not own the original");
    holder = [ProbeHolder new];
    expect(took(22), "a copying property and a copying association each own a copy");

    owner = newMortal(1);
    holder.watched = owner;
    holder.named = owner;
    objc_setAssociatedObject(holder, &key, owner, OBJC_ASSOCIATION_ASSIGN);
    owner = nil;
    expect(took(1), "weak, unsafe and assigning stores own nothing");
    holder = nil;
    expect(took(0), "what is not owned is not released");
    end();
}
