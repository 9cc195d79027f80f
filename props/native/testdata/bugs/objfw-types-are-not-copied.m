#include "bug.h"
static void run(id self, SEL cmd) {}
int main(void) {
    char types[] = "v@:";
    class_addMethod([Root class], @selector(run), (IMP)run, types);
    strcpy(types, "old");
    return strcmp(method_getTypeEncoding(class_getInstanceMethod([Root class], @selector(run))), "v@:") != 0;
}
