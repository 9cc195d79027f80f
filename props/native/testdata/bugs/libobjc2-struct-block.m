#include "bug.h"
struct wide { long parts[4]; };
int main(void) { return !imp_getBlock(imp_implementationWithBlock(^(id self) { return (struct wide){}; })); }
