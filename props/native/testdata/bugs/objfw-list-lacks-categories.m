#include "bug.h"
@interface A : Root @end
@implementation A @end
@implementation A (One) - (void)run {} @end
int main(void) {
    unsigned count;
    class_copyMethodList([A class], &count);
    return count != 1;
}
