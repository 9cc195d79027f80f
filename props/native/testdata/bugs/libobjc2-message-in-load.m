#include "bug.h"
@interface A : Root @end
@interface B : Root @end
@interface C : Root @end
@implementation A @end
@implementation B @end
@implementation C + (void)load { [B class]; } @end
int main(void) {}
