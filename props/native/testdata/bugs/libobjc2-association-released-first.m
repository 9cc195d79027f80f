#include "bug.h"
static id owner;
@interface A : Root @end
@implementation A
- (void)dealloc { note(objc_getAssociatedObject(owner, ran) == self ? "dying" : "gone"); }
@end
int main(void) {
    id value = [A new];
    objc_setAssociatedObject(owner = [Root new], ran, value, 1);
    objc_release(value);
    objc_setAssociatedObject(owner, ran, nil, 1);
    return expect("gone");
}
