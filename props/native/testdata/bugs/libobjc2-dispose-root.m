#include "bug.h"
int main(void) {
    Class made = objc_allocateClassPair(Nil, "Made", 0);
    objc_registerClassPair(made);
    objc_disposeClassPair(made);
}
