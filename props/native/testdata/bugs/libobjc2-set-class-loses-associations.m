#include "bug.h"
@interface A : Root @end
@implementation A @end
int main(void) {
    id object = [Root new], value = [Root new];
    objc_setAssociatedObject(object, ran, value, 0);
    object_setClass(object, [A class]);
    return objc_getAssociatedObject(object, ran) != value;
}
