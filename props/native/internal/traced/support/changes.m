// Wraps the four calls that change method entries, and notes each change as
// model.Change describes it. No lookup is made that could initialize a class or ask a resolver.

static void note_change(const char *call, Class cls, SEL sel, IMP old, IMP new) {
    if (!program->takes_notes || !cls) return;
    const char *old_name = name_of(old, cls, sel) ?: "", *new_name = name_of(new, cls, sel) ?: "";
    NOTE("change\t%s\t%d\t%s\t%c%s\t%s\t%s\n", call, depth, class_getName(cls), class_isMetaClass(cls) ? '+' : '-', sel_getName(sel), old_name, new_name);
}

// lists tells whether the class's own list has the method, or one for the selector.
static BOOL lists(Class cls, Method method, SEL sel) {
    unsigned count = 0;
    BOOL found = NO;
    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) found |= methods[i] == method || (sel && sel_isEqual(method_getName(methods[i]), sel));
    free(methods);
    return found;
}

static BOOL holds(Class cls, Method method) {
    if (lists(cls, method, 0)) return YES;
    if (HAS(method_setImplementation)) return NO;
    // ObjFW lists no method of a category, and its lookups do nothing but look.
    SEL sel = method_getName(method);
    return class_getInstanceMethod(cls, sel) == method && class_getInstanceMethod(class_getSuperclass(cls), sel) != method;
}

static Class side_holding(Class cls, Method method) {
    if (!cls || holds(cls, method)) return cls;
    return holds(object_getClass((id)cls), method) ? object_getClass((id)cls) : Nil;
}

static Class owner_among(const struct trace_name *names, Method method) {
    Class owner = Nil;
    for (; !owner && names && names->source; names++) owner = side_holding((objc_lookUpClass)(names->source), method);
    return owner;
}

static Class owner_of(Method method) {
    static const struct trace_name ours[] = {{"NSObject"}, {"NSString"}, {"NSInvocation"}, {0}};
    return owner_among(program->classes, method) ?: owner_among(made_classes, method) ?: owner_among(ours, method) ?: side_holding(newest_pair, method);
}

// Only class_replaceMethod tells ObjFW of a change, and no class answers with a method that is hidden.
static IMP set_by_replacing(Method method, IMP imp) {
    IMP old = method_getImplementation(method);
    Class owner = owner_of(method);
    if (owner && class_getInstanceMethod(owner, method_getName(method)) == method) {
        return class_replaceMethod(owner, method_getName(method), imp, method_getTypeEncoding(method));
    }
    *implementation_in(method) = imp;
    return old;
}

BOOL trace_class_addMethod(Class cls, SEL sel, IMP imp, const char *types) {
    BOOL added = class_addMethod(cls, sel, imp, types);
    if (added && sel) note_change("class_addMethod", cls, sel, 0, imp);
    return added;
}

IMP trace_class_replaceMethod(Class cls, SEL sel, IMP imp, const char *types) {
    BOOL changes = cls && sel && (imp || !lists(cls, 0, sel));
    IMP old = class_replaceMethod(cls, sel, imp, types);
    if (changes) note_change("class_replaceMethod", cls, sel, old, imp);
    return old;
}

IMP trace_method_setImplementation(Method method, IMP imp) {
    IMP old = 0;
    if (HAS(method_setImplementation)) {
        old = method_setImplementation(method, imp);
    } else if (method && imp) {
        STANDS_IN_FOR("method_setImplementation");
        old = set_by_replacing(method, imp);
    }
    if (method && imp && program->takes_notes) note_change("method_setImplementation", owner_of(method), method_getName(method), old, imp);
    return old;
}

void trace_method_exchangeImplementations(Method a, Method b) {
    IMP was_a = a ? method_getImplementation(a) : 0, was_b = b ? method_getImplementation(b) : 0;
    if (HAS(method_exchangeImplementations)) {
        method_exchangeImplementations(a, b);
    } else if (a && b) {
        STANDS_IN_FOR("method_exchangeImplementations");
        set_by_replacing(a, was_b);
        set_by_replacing(b, was_a);
    }
    Class owner_a = a && b && program->takes_notes ? owner_of(a) : Nil, owner_b = owner_a ? owner_of(b) : Nil;
    if (!owner_b) return;
    note_change("method_exchangeImplementations", owner_a, method_getName(a), was_a, was_b);
    note_change("method_exchangeImplementations", owner_b, method_getName(b), was_b, was_a);
}
