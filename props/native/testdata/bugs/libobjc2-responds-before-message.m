#include "bug.h"
@interface A : Root @end
@implementation A - (void)run {} @end
int main(void) { return !class_respondsToSelector(objc_getClass("A"), @selector(run)); }
