#include "bug.h"
@interface A : Root @end
@interface B : A @end
@interface C : B @end
@implementation A + (void)load { [C class]; } @end
@implementation C @end
@implementation B @end
int main(void) { return 0; }
