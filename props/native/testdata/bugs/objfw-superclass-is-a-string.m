#include "bug.h"
@interface A : Root @end
@implementation A @end
int main(void) {
    for (Class *c = objc_copyClassList(0); *c; c++) {
        if (strcmp(class_getName(*c), "A") == 0) return class_getSuperclass(*c) != [Root class];
    }
    return 1;
}
