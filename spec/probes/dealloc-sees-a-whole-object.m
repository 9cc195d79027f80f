#import "objects.h"

static char key, otherKey;

@interface ProbeBase : ProbeObject {
  @public
    id inherited;
}
@end
@implementation ProbeBase
- (void)dealloc {
    step(2);
    expect(inherited != nil, "the last -dealloc still sees the instance variables");
    @autoreleasepool {
        expect(objc_getAssociatedObject(self, &key) != nil, "the last -dealloc still sees the associations");
    }
}
@end

@interface ProbeDerived : ProbeBase {
  @public
    id own;
}
@end
@implementation ProbeDerived
- (void)dealloc { step(1); }
@end

static ProbeDerived *whole;

void objcspec_probe(long size) {
    begin();
    whole = [ProbeDerived new];
    objc_setAssociatedObject(whole, &key, newMortal(5), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    whole->inherited = newMortal(4);
    whole->own = newMortal(3);
    whole = nil;
    expect(took(12345), "the bodies of -dealloc run, then the instance variables go, the subclass's first, and then the associations");

    owner = newMortal(1);
    objc_setAssociatedObject(owner, &key, newMortal(2), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_setAssociatedObject(owner, &otherKey, newMortal(2), OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(owner);
    expect(took(22), "objc_removeAssociatedObjects releases them all");
    expect(objc_getAssociatedObject(owner, &key) == nil, "they are gone afterwards");
    owner = nil;
    expect(took(1), "an association that was removed is not released again");
    end();
}
