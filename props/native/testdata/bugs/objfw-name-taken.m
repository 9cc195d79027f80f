#include "bug.h"
@interface A : Root @end
@implementation A @end
int main(void) {
    Class second = objc_allocateClassPair([Root class], "A", 0);
    if (second) objc_registerClassPair(second);
    objc_copyClassList(0);
}
