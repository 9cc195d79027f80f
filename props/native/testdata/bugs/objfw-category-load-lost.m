#include "bug.h"
@interface A : Root @end
#if PART == 1
@implementation A (One) + (void)load { note("1"); } @end
@implementation A (Two) + (void)load { note("2"); } @end
#elif PART == 2
@implementation A @end
int main(void) { return expect("12"); }
#endif
