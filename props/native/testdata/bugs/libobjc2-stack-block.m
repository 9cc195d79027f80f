#include "bug.h"
static IMP answering(long n) { return imp_implementationWithBlock(^(id self) { return n; }); }
int main(void) {
    IMP first = answering(1), second = answering(2);
    return ((long (*)(id, SEL))first)([Root new], @selector(run)) != 1;
}
