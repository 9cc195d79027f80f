#include "bug.h"
@interface A : Root @end
@implementation A @end
@implementation A (One) - (void)run { note("1"); } @end
@implementation A (Two) - (void)run { note("2"); } @end
static void hook(id self, SEL cmd) { note("h"); }
int main(void) {
    class_replaceMethod([A class], @selector(run), (IMP)hook, "v@:");
    [[A new] run];
    return expect("h");
}
