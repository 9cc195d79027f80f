#import "methods.h"

static SEL asked;
static Class holder;
// It says NO when it adds the method, and YES when it does not.
static BOOL probe_resolve(id self, SEL _cmd, SEL sel) {
    asked = sel;
    return sel == @selector(probe_absent) || !class_addMethod(holder, sel, (IMP)probe_first, "v@:");
}
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    holder = subclass;
    class_addMethod(subclass, @selector(probe_added), (IMP)probe_second, "v@:");
    class_replaceMethod(subclass, @selector(probe_replaced), (IMP)probe_second, "v@:");
    class_getInstanceMethod(subclass, @selector(probe_added));
    expect(!asked, "adding, replacing and a lookup that succeeds ask no resolver");
    expect(impIn(subclass, @selector(probe_one)) == (IMP)probe_first, "class_getInstanceMethod finds what the resolver added");
    expect(class_respondsToSelector(subclass, @selector(probe_two)), "class_respondsToSelector finds what the resolver added");
    expect(class_getMethodImplementation(subclass, @selector(probe_three)) == (IMP)probe_first, "class_getMethodImplementation finds what the resolver added");
    expect(answererOf(class_createInstance(subclass, 0), @selector(probe_four)) == (IMP)probe_first, "a message finds what the resolver added");
    expect(!class_respondsToSelector(subclass, @selector(probe_absent)), "a resolver's YES adds nothing by itself");
    class_addMethod(object_getClass(subclass), @selector(resolveClassMethod:), (IMP)probe_resolve, "c@::");
    holder = object_getClass(subclass);
    expect(answererOf(subclass, @selector(probe_five)) == (IMP)probe_first, "a message to the class finds what resolveClassMethod: added");
    end();
}
