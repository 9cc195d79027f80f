#include "bug.h"
@interface A : Root @end
@interface B : A @end
@interface C : A @end
#if PART == 1
@implementation B + (void)load { note("L"); } @end
@implementation C + (void)load { note("L"); } @end
#elif PART == 2
@implementation A @end
int main(void) { return expect("LL"); }
#endif
