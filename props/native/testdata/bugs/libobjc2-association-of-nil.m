#include "bug.h"
int main(void) { return objc_getAssociatedObject(nil, ran) != nil; }
