#include "bug.h"
@interface A : Root @end
@interface B : A @end
@interface C : B @end
@implementation B @end
@implementation C + (void)load { note("C"); } @end
@implementation A + (void)load { note("A"); } @end
int main(void) { return expect("AC"); }
