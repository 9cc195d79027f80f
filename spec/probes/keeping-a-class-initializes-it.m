#import "objects.h"

static void probe_initialize(__unsafe_unretained id self, SEL _cmd) { step(1); }

static Class newClass(const char *name) {
    Class made = objc_allocateClassPair([ProbeObject class], name, 0);
    class_addMethod(object_getClass(made), @selector(initialize), (IMP)probe_initialize, "v@:");
    return made;
}

static char key;
static __weak id watcher;

// The compiler may retain a class that it passes as an id, so only what must initialize is checked.
void objcspec_probe(long size) {
    begin();
    owner = newMortal(2);
    objc_setAssociatedObject(owner, &key, newClass("ProbeRetained"), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    expect(took(1), "to retain a class initializes it");
    watcher = newClass("ProbeWatched");
    expect(took(1), "so does a weak reference to it");
    end();
}
