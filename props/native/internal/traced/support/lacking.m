// What not every runtime has. Each function here calls the runtime's own if there
// is one, and else notes that it stands in for it.

Class trace_object_getClass(id object) {
    if (HAS(object_getClass)) return (object_getClass)(object);
    STANDS_IN_FOR("object_getClass");
    return object ? *(Class *)object : Nil;
}

Method trace_class_getClassMethod(Class cls, SEL sel) {
    if (HAS(class_getClassMethod)) return (class_getClassMethod)(cls, sel);
    STANDS_IN_FOR("class_getClassMethod");
    return class_getInstanceMethod(object_getClass((id)cls), sel);
}

// In GCC's module ABI, a method is a name, types and an implementation.
static IMP *implementation_in(Method method) { return (IMP *)method + 2; }

IMP trace_method_getImplementation(Method method) {
    if (HAS(method_getImplementation)) return (method_getImplementation)(method);
    STANDS_IN_FOR("method_getImplementation");
    return method ? *implementation_in(method) : 0;
}

static struct association {
    id object, value;
    const void *key;
    struct association *older;
} *associations;

id trace_objc_getAssociatedObject(id object, const void *key) {
    if (HAS(objc_getAssociatedObject)) return (objc_getAssociatedObject)(object, key);
    STANDS_IN_FOR("objc_getAssociatedObject");
    struct association *a = associations;
    while (a && (a->object != object || a->key != key)) a = a->older;
    return a ? a->value : nil;
}

void trace_objc_setAssociatedObject(id object, const void *key, id value, unsigned long policy) {
    if (HAS(objc_setAssociatedObject)) {
        (objc_setAssociatedObject)(object, key, value, policy);
        return;
    }
    STANDS_IN_FOR("objc_setAssociatedObject");
    if (!object && value) raise(SIGSEGV);
    struct association *a = realloc(0, sizeof *a);
    *a = (struct association){object, value, key, associations};
    associations = a;
}

#ifdef __APPLE__
void objc_msgSend(void);
#define send ((any_imp)objc_msgSend)
#else
// A compiler has its own idea of what objc_msgSend takes.
OPTIONAL id runtimes_send(id, SEL, ...) __asm__("objc_msgSend");
IMP objc_msg_lookup(id, SEL);

static id send_by_lookup(id self, SEL cmd, id a, id b, id c, id d) {
    STANDS_IN_FOR("objc_msgSend");
    return self ? ((any_imp)objc_msg_lookup(self, cmd))(self, cmd, a, b, c, d) : nil;
}

IMP trace_objc_msgSend(void) { return HAS(runtimes_send) ? (IMP)runtimes_send : (IMP)send_by_lookup; }
#define send ((any_imp)trace_objc_msgSend())

// clang calls this for super in a category's class method, and ObjFW does not have it.
__attribute__((weak)) Class objc_get_meta_class(const char *name) {
    Class (*runtimes)(const char *) = dlsym(RTLD_NEXT, "objc_get_meta_class");
    if (runtimes) return runtimes(name);
    STANDS_IN_FOR("objc_get_meta_class");
    return object_getClass((id)(objc_lookUpClass)(name));
}
#endif
