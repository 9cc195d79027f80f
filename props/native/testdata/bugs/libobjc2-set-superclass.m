#include "bug.h"
@interface A : Root @end
@interface B : Root @end
@implementation A @end
@implementation B - (void)run {} @end
int main(void) {
    class_setSuperclass([B class], [A class]);
    return !class_respondsToSelector([B class], sel_registerName("run"));
}
