#include "bug.h"
int main(void) {
    id object = [Root new], value = [Root new];
    objc_setAssociatedObject(object, 0, value, 0);
    objc_setAssociatedObject(object, ran, [Root new], 0);
    return objc_getAssociatedObject(object, 0) != value;
}
