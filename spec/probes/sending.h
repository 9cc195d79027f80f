// For the two runs of new-hooks-wrap-the-old-method.
#import "methods.h"

static void install(Class cls, SEL sel);

void objcspec_probe(Class cls, SEL sel, const char *newName) {
    if (!class_getMethodImplementation(cls, sel) || !impIn(cls, sel)) return;
    begin();
    install(cls, sel);
    send(class_createInstance(cls, 0), sel);
    end();
}
