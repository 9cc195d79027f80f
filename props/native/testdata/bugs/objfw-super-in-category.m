#include "bug.h"
@interface A : Root @end
@implementation A @end
@implementation A (One) + (Class)class { return [super class]; } @end
int main(void) { [A class]; }
