#include "bug.h"
@interface A : Root @end
@implementation A - (void)dealloc { note("d"); } @end
int main(void) {
    @autoreleasepool {
        id object = objc_autorelease([A new]);
        // ARC does this with the result of any getter that returns the object.
        objc_release(objc_retainAutoreleasedReturnValue(object));
        note("u");
    }
    return expect("ud");
}
