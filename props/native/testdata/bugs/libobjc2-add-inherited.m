#include "bug.h"
@interface A : Root @end
@interface B : A @end
@implementation A - (void)run { note("A"); } @end
@implementation B @end
static void hook(id self, SEL cmd) { note("h"); }
int main(void) {
    Class b = [B class];
    class_addMethod(b, @selector(run), class_getMethodImplementation(b, @selector(run)), "v@:");
    class_replaceMethod(b, @selector(run), (IMP)hook, "v@:");
    [[B new] run];
    return expect("h");
}
