#include "bug.h"
@interface A : Root @end
@interface B : A @end
@implementation A + (void)run { note("A"); } @end
@implementation B
+ (void)run { note("B"); }
+ (void)load { [super run]; }
@end
int main(void) { return expect("A"); }
