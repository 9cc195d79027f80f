#include "bug.h"
int main(void) {
    Class made = objc_allocateClassPair([Root class], "Made", 0);
    class_addIvar(made, "number", 8, 3, "q");
    objc_disposeClassPair(made);
}
