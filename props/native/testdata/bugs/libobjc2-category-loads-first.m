#include "bug.h"
@interface A : Root @end
@implementation A + (void)load { note("A"); } @end
@implementation A (One) + (void)load { note("1"); } @end
int main(void) { return expect("A1"); }
