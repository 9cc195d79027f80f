#include "bug.h"
@interface A : Root @end
@interface B : A @end
#if PART == 1
@implementation B
+ (void)load {
    note("B");
    if (!ran[1]) objc_registerClassPair(objc_allocateClassPair(self, "Made", 0));
}
@end
#elif PART == 2
@implementation A @end
int main(void) { return expect("B"); }
#endif
