#include "bug.h"
@interface A : Root @end
@interface B : Root @end
@implementation A @end
@implementation B @end
int main(void) {
    char name[2] = "A";
    for (int i = 0; i < 200; i++) objc_getClass(name);
    return objc_getClass(strcpy(name, "B")) != [B class];
}
