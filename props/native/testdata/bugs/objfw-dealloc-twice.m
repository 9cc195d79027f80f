#include "bug.h"
@interface A : Root @end
@implementation A
- (void)dealloc {
    note("d");
    // ARC does this for any local variable that holds self.
    if (!ran[1]) objc_release(objc_retain(self));
}
@end
int main(void) {
    objc_release([A new]);
    return expect("d");
}
