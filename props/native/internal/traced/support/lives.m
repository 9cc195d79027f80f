// What NSObject does about the lives of objects. The counting is the runtime's own.
// In a program that frees nothing, none of this does anything.

#ifdef __APPLE__
static void (*runtimes_dealloc)(id, SEL);
#define dispose(object, cmd) runtimes_dealloc(object, cmd)
#else
#define dispose(object, cmd) object_dispose(object)
#endif

static void deallocate(id self, SEL cmd) {
    if (!program->frees || asking) return;
    dispose(self, cmd);
    close_deallocs_of(self);
}

#ifdef __APPLE__
static void count_references(void) {
    if (!program->frees) return;
    runtimes_dealloc = (void (*)(id, SEL))class_replaceMethod(trace_class("NSObject"), (sel_registerName)("dealloc"), (IMP)deallocate, "v@:");
}
#else
// libobjc2's
OPTIONAL id objc_retain_fast_np(id);
OPTIONAL void objc_release_fast_np(id);
// ObjFW's
OPTIONAL id _objc_rootRetain(id);
OPTIONAL BOOL _objc_rootTryRetain(id);
OPTIONAL void _objc_rootRelease(id);
OPTIONAL id _objc_rootAutorelease(id);
OPTIONAL unsigned _objc_rootRetainCount(id);

static id retain(id self) {
    if (!program->frees) return self;
    return HAS(_objc_rootRetain) ? _objc_rootRetain(self) : objc_retain_fast_np(self);
}

static void release(id self) {
    if (program->frees) (HAS(_objc_rootRelease) ? _objc_rootRelease : objc_release_fast_np)(self);
}

static id autorelease(id self) {
    if (!program->frees) return self;
    return HAS(_objc_rootAutorelease) ? _objc_rootAutorelease(self) : objc_autorelease(self);
}

static void marker(id self, SEL cmd) {}
static BOOL allows_weak_reference(id self, SEL cmd) { return is_class(self) || (int)_objc_rootRetainCount(self) > 0; }
static BOOL retain_weak_reference(id self, SEL cmd) { return is_class(self) || _objc_rootTryRetain(self); }

// Each runtime asks a root class in its own way whether it may count for it.
static void count_references(void) {
    if (!program->frees) return;
    Class root = trace_class("NSObject");
    if (HAS(objc_retain_fast_np)) {
        class_addMethod(root, (sel_registerName)("_ARCCompliantRetainRelease"), (IMP)marker, "v@:");
    } else if (HAS(_objc_rootRetain)) {
        class_addMethod(root, (sel_registerName)("_usesRuntimeRR"), (IMP)marker, "v@:");
        class_addMethod(root, (sel_registerName)("allowsWeakReference"), (IMP)allows_weak_reference, "B@:");
        class_addMethod(root, (sel_registerName)("retainWeakReference"), (IMP)retain_weak_reference, "B@:");
    } else {
        lacks("reference counting");
    }
}
#endif
