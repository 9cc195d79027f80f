// Stands in for Foundation, and off a Mac for NSObject too. It follows Apple's
// documents, and is no evidence of what Foundation does.

// ---- Strings

id objcspec_string(const char *text) {
    NSString *string = text ? class_createInstance(trace_class("NSString"), 0) : nil;
    if (string) string->text = text;
    return string;
}

static const char *text_of(id string) { return string ? ((NSString *)string)->text : 0; }

// This is what %@ prints. It sends no message.
static const char *describe(id object) {
    char *text;
    if (!object) return "(null)";
    if (is_class(object)) return receiver_name(object);
    if (object_getClass(object) == trace_class("NSString")) return text_of(object);
    asprintf(&text, "<%s>", receiver_name(object));
    return text;
}

static const char *formatted(const char *format, __builtin_va_list arguments) {
    char *text = "";
    for (const char *c = format ?: ""; *c; c++) {
        if (*c != '%' || !c[1]) {
            asprintf(&text, "%s%c", text, *c);
            continue;
        }
        BOOL is_long = NO;
        for (c++; c[1] && __builtin_strchr("-+ #.0123456789hlqzjt", *c); c++) is_long |= *c > 'h';
        if (*c == '%') {
            asprintf(&text, "%s%%", text);
            continue;
        }
        long value = __builtin_va_arg(arguments, long);
        if (*c == '@' || *c == 's') {
            asprintf(&text, "%s%s", text, *c == '@' || !value ? describe((id)value) : (char *)value);
        } else if (__builtin_strchr("diux", *c)) {
            asprintf(&text, *c == 'x' ? "%s%lx" : "%s%ld", text, is_long ? value : (int)value);
        } else {
            asprintf(&text, "%s%c", text, *c == 'c' ? (char)value : '?');
        }
    }
    return text;
}

// A line of the trace has no line break in it, and no space at its end.
void trace_log(id format, ...) {
    STANDS_IN_FOR("NSLog");
    trace_made_progress = YES;
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    const char *text = formatted(text_of(format), arguments), *end = text + __builtin_strlen(text);
    __builtin_va_end(arguments);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t')) end--;
    dprintf(OUT, "%*slog%s", 2 * depth, "", end > text ? " " : "");
    for (; text < end; text++) dprintf(OUT, *text == '\n' ? "\\n" : *text == '\r' ? "\\r" : *text == 033 ? "\\e" : "%c", *text);
    dprintf(OUT, "\n");
}

Class NSClassFromString(id name) { return objc_getClass(text_of(name)); }
SEL NSSelectorFromString(id name) { return sel_registerName(text_of(name)); }
id NSStringFromClass(Class cls) { return cls ? objcspec_string(class_getName(cls)) : nil; }
id NSStringFromSelector(SEL sel) { return sel ? objcspec_string(sel_getName(sel)) : nil; }

// ---- Forwarding

static id forward(id self, SEL cmd, id a, id b, id c, id d) {
    if (!self || asking) return nil;
    STANDS_IN_FOR("forwarding");
    id target = [self forwardingTargetForSelector:cmd];
    if (target && target != self) return send(target, cmd, a, b, c, d);
    if ([self methodSignatureForSelector:cmd]) {
        NSInvocation *invocation = class_createInstance(trace_class("NSInvocation"), 0);
        invocation->target = self;
        invocation->selector = cmd;
        __builtin_memcpy(invocation->arguments, (id[]){a, b, c, d}, sizeof invocation->arguments);
        [self forwardInvocation:invocation];
        return invocation->result;
    }
    [self doesNotRecognizeSelector:cmd];
    unrecognized(self, cmd);
    return nil;
}

static id signature_for(id self, SEL cmd, SEL sel) {
    Method method = HAS(class_getInstanceMethod) ? class_getInstanceMethod(object_getClass(self), sel) : 0;
    return method ? class_createInstance(trace_class("NSMethodSignature"), 0) : nil;
}

static void does_not_recognize(id self, SEL cmd, SEL sel) { unrecognized(self, sel); }

static id do_nothing(id self, SEL cmd) { return nil; }

// ---- Classes

#ifndef __APPLE__
static BOOL is_subclass(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

static BOOL conforms(Class cls, Protocol *protocol) {
    while (cls && !class_conformsToProtocol(cls, protocol)) cls = class_getSuperclass(cls);
    return cls != Nil;
}

@interface NSObject (Copying)
- (id)copyWithZone:(void *)zone;
- (id)mutableCopyWithZone:(void *)zone;
@end

// It has no +load for a runtime to call; see start_system. A class answers the instance methods too.
@implementation NSObject
+ (void)initialize {}
+ (void)trace_initialize {}
+ (id)alloc { return [self allocWithZone:0]; }
+ (id)allocWithZone:(void *)zone { return is_class(self) ? class_createInstance((Class)self, 0) : nil; }
+ (id)new { return [[self alloc] init]; }
+ (id)copy { return self; }
+ (Class)class { return (Class)self; }
+ (Class)superclass { return class_getSuperclass((Class)self); }
+ (BOOL)isKindOfClass:(Class)cls { return is_subclass(object_getClass(self), cls); }
+ (BOOL)isMemberOfClass:(Class)cls { return object_getClass(self) == cls; }
+ (BOOL)isSubclassOfClass:(Class)cls { return is_subclass((Class)self, cls); }
+ (BOOL)respondsToSelector:(SEL)sel { return class_respondsToSelector(object_getClass(self), sel); }
+ (BOOL)instancesRespondToSelector:(SEL)sel { return class_respondsToSelector((Class)self, sel); }
+ (IMP)instanceMethodForSelector:(SEL)sel { return class_getMethodImplementation((Class)self, sel); }
+ (BOOL)conformsToProtocol:(Protocol *)protocol { return conforms((Class)self, protocol); }
+ (BOOL)resolveInstanceMethod:(SEL)sel { return NO; }
+ (BOOL)resolveClassMethod:(SEL)sel { return NO; }
+ (id)retain { return self; }
+ (id)autorelease { return self; }
+ (void)release {}
+ (void)dealloc {}
- (id)retain { return retain(self); }
- (id)autorelease { return autorelease(self); }
- (void)release { release(self); }
- (void)dealloc { deallocate(self, _cmd); }
- (id)init { return self; }
- (id)copy { return [self copyWithZone:0]; }
- (id)mutableCopy { return [self mutableCopyWithZone:0]; }
- (Class)class { return object_getClass(self); }
- (Class)superclass { return class_getSuperclass([self class]); }
- (BOOL)isKindOfClass:(Class)cls { return is_subclass([self class], cls); }
- (BOOL)isMemberOfClass:(Class)cls { return [self class] == cls; }
- (BOOL)respondsToSelector:(SEL)sel { return class_respondsToSelector([self class], sel); }
- (BOOL)conformsToProtocol:(Protocol *)protocol { return conforms([self class], protocol); }

// These stand on both sides, as on a Mac, so that a category that overrides one leaves the other.
#define BOTH_SIDES(...) + __VA_ARGS__ - __VA_ARGS__
BOTH_SIDES((id)self { return self; })
BOTH_SIDES((id)description { return objcspec_string(describe(self)); })
BOTH_SIDES((BOOL)isEqual:(id)other { return self == other; })
BOTH_SIDES((IMP)methodForSelector:(SEL)sel { return class_getMethodImplementation(object_getClass(self), sel); })
BOTH_SIDES((id)performSelector:(SEL)sel { return send(self, sel, 0, 0, 0, 0); })
BOTH_SIDES((id)performSelector:(SEL)sel withObject:(id)a { return send(self, sel, a, 0, 0, 0); })
BOTH_SIDES((id)performSelector:(SEL)sel withObject:(id)a withObject:(id)b { return send(self, sel, a, b, 0, 0); })
BOTH_SIDES((id)forwardingTargetForSelector:(SEL)sel { return nil; })
BOTH_SIDES((id)methodSignatureForSelector:(SEL)sel { return signature_for(self, _cmd, sel); })
BOTH_SIDES((void)forwardInvocation:(id)invocation { [self doesNotRecognizeSelector:[invocation selector]]; })
BOTH_SIDES((void)doesNotRecognizeSelector:(SEL)sel { does_not_recognize(self, _cmd, sel); })
@end
#endif

// A literal is no object to the model, so ARC's use of one must not reach a category on NSObject.
@implementation NSString
+ (void)initialize {}
- (id)retain { return self; }
- (void)release {}
+ (id)stringWithFormat:(id)format, ... {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    id string = objcspec_string(formatted(text_of(format), arguments));
    __builtin_va_end(arguments);
    return string;
}
+ (id)stringWithUTF8String:(const char *)characters { return objcspec_string(characters); }
- (id)stringByAppendingString:(id)other {
    char *joined;
    asprintf(&joined, "%s%s", text, text_of(other) ?: "");
    return objcspec_string(joined);
}
- (BOOL)hasPrefix:(id)prefix { return prefix && *text_of(prefix) && __builtin_strncmp(text, text_of(prefix), __builtin_strlen(text_of(prefix))) == 0; }
- (BOOL)isEqualToString:(id)other { return other && strcmp(text, text_of(other)) == 0; }
- (const char *)UTF8String { return text; }
- (id)copy { return self; }
@end

@implementation NSMethodSignature
+ (id)signatureWithObjCTypes:(const char *)types { return class_createInstance((Class)self, 0); }
@end

@implementation NSInvocation
- (SEL)selector { return selector; }
- (void)setSelector:(SEL)sel { selector = sel; }
- (id)target { return target; }
- (void)setTarget:(id)object { target = object; }
- (void)invoke { result = send(target, selector, arguments[0], arguments[1], arguments[2], arguments[3]); }
- (void)invokeWithTarget:(id)object {
    target = object;
    [self invoke];
}
@end

// ---- Starting

static Class root_for(char sign) { return sign == '+' ? object_getClass((id)trace_class("NSObject")) : trace_class("NSObject"); }

// add_root_method gives NSObject a method that does nothing, unless it has one.
static void add_root_method(const char *method) {
    char types[16] = "@@:";
    int length = 3;
    // libobjc2 keeps selectors of different types apart.
    if (strcmp(method, "+load") == 0) types[0] = 'v';
    for (const char *c = method; *c; c++) {
        if (*c == ':') types[length++] = '@';
    }
    class_addMethod(root_for(method[0]), (sel_registerName)(method + 1), (IMP)do_nothing, types);
}

#ifdef __APPLE__
struct place { const char *file; void *base; const char *symbol; void *address; };
int dladdr(const void *, struct place *);

// The runtime's implementations and ours cannot be asked for their names.
static BOOL is_systems(IMP imp) {
    struct place its, runtimes, ours;
    return dladdr((void *)imp, &its) && dladdr((void *)class_getSuperclass, &runtimes) && dladdr((void *)do_nothing, &ours) &&
           (its.base == runtimes.base || its.base == ours.base);
}

// Without Foundation, libobjc's own methods for these two only abort.
static void replace_libobjcs(SEL sel, IMP imp) {
    for (const char *sign = "+-"; *sign; sign++) {
        unsigned count = 0;
        Method *methods = class_copyMethodList(root_for(*sign), &count);
        for (unsigned i = 0; i < count; i++) {
            if (method_getName(methods[i]) == sel && is_systems(method_getImplementation(methods[i]))) method_setImplementation(methods[i], imp);
        }
        free(methods);
    }
}

static void start_system(void) {
    objc_setForwardHandler(forward, forward);
    replace_libobjcs(@selector(methodSignatureForSelector:), (IMP)signature_for);
    replace_libobjcs(@selector(doesNotRecognizeSelector:), (IMP)does_not_recognize);
    add_root_method("+load");
    count_references();
}
#else
// These are the implementations that NSObject had before the program began.
static IMP root_imps[256];

static BOOL is_systems(IMP imp) {
    if (imp == (IMP)forward) return YES;
    IMP *root = root_imps;
    while (*root && *root != imp) root++;
    return *root != 0;
}

static void note_root_imps(void) {
    IMP *next = root_imps;
    for (const char *sign = "+-"; *sign && HAS(class_copyMethodList); sign++) {
        unsigned count = 0;
        Method *methods = class_copyMethodList(root_for(*sign), &count);
        for (unsigned i = 0; i < count; i++) *next++ = method_getImplementation(methods[i]);
    }
}

IMP trace_objc_msgForward(void) {
    STANDS_IN_FOR("_objc_msgForward");
    return (IMP)forward;
}

static IMP forwarder(id self, SEL cmd) { return (IMP)forward; }

// libobjc2 leaves it to Foundation to ask a class's resolver, through objc_proxy_lookup.
static id resolve(id self, SEL cmd) {
    if (asking) return nil;
    STANDS_IN_FOR("asking resolvers");
    Class cls = object_getClass(self);
    if (class_respondsToSelector(cls, cmd)) return nil;
    if (is_class(self)) {
        [(Class)self resolveClassMethod:cmd];
    } else {
        [cls resolveInstanceMethod:cmd];
    }
    return class_respondsToSelector(cls, cmd) ? self : nil;
}

OPTIONAL extern IMP (*__objc_msg_forward2)(id, SEL);
OPTIONAL extern id (*objc_proxy_lookup)(id, SEL);

static void start_system(void) {
    STANDS_IN_FOR("NSObject");
    if (HAS(objc_setForwardHandler)) objc_setForwardHandler(forward, forward);
    if (HAS(__objc_msg_forward2)) __objc_msg_forward2 = forwarder;
    if (HAS(objc_proxy_lookup)) objc_proxy_lookup = resolve;
    // GCC's runtime shares dispatch tables in blocks of selector numbers, which
    // shows after a swizzle. So a program gets the same numbers in a batch as alone.
    for (const struct trace_name *sel = program->selectors; sel->source; sel++) (sel_registerName)(sel->source);
    // Among them is the silent +load that the system gives NSObject, and that only a message reaches.
    for (const char *const *method = program->root_methods; *method; method++) add_root_method(*method);
    count_references();
    note_root_imps();
    // On a Mac, NSObject is initialized before any category is attached.
    [NSObject trace_initialize];
    // The runtimes that count references expect a pool.
    if (program->frees && HAS(objc_autoreleasePoolPush)) objc_autoreleasePoolPush();
}
#endif
