#include "bug.h"
@interface A : Root @end
@implementation A - (long)count { return 1; } @end
static unsigned long hook(id self, SEL cmd) { return 2; }
int main(void) {
    class_replaceMethod([A class], @selector(count), (IMP)hook, "Q@:");
    return [[A new] count] != 2;
}
