#include "bug.h"
int main(void) {
    Class made = objc_allocateClassPair([Root class], "Made", 0);
    objc_registerClassPair(made);
    return class_addIvar(made, "late", 8, 3, "q");
}
