#import "sending.h"

static IMP saved;
static void probe_hook(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }
static void install(Class cls, SEL sel) {
    IMP old = impIn(cls, sel);
    class_replaceMethod(cls, sel, imp_implementationWithBlock(^(id receiver) { ((void (*)(id, SEL))old)(receiver, sel); }), "v@:");
    saved = method_setImplementation(class_getInstanceMethod(cls, sel), (IMP)probe_hook);
    class_addMethod(cls, @selector(probe_alias), imp_implementationWithBlock(^(id receiver) {
        ((void (*)(id, SEL))impIn(cls, @selector(probe_alias)))(receiver, sel);
    }), "v@:");
    method_exchangeImplementations(class_getInstanceMethod(cls, sel), class_getInstanceMethod(cls, @selector(probe_alias)));
}
