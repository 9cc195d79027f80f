#include "bug.h"
@interface A : Root - (void)run; @end
#if LIBRARY
@implementation A
+ (void)load { [self class]; }
- (void)run { note("A"); }
@end
#else
@implementation A (One) - (void)run { note("1"); } @end
int main(void) { [[A new] run]; return expect("1"); }
#endif
