#include "bug.h"
@interface A : Root @end
@implementation A + (void)run { note("A"); } @end
int main(void) {
    Class a = objc_getClass("A");
    class_getMethodImplementation(object_getClass(a), @selector(run))(a, @selector(run));
    return expect("A");
}
