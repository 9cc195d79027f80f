// No compiler of Swift is at hand, so this is C in the shape of what swiftc writes:
// its calling convention, its strings, its closures and its tables.
#import <Foundation/Foundation.h>

#define SWIFT __attribute__((swiftcall, noinline))
#define CONTEXT __attribute__((swift_context))
#define ERROR __attribute__((swift_error_result))

@interface UIView : NSObject @end

SWIFT NSString *bridge(unsigned long, unsigned long) __asm__("_$sSS10FoundationE19_bridgeToObjectiveCSo8NSStringCyF");
SWIFT SEL selectorOf(unsigned long, unsigned long) __asm__("_$s10ObjectiveC8SelectorVyACSScfC");
SWIFT void swift_willThrow(void);
void **swift_allocObject(void *type, long size, long alignment);
void **swift_getWitnessTable(const void *conformance, void *type, void *arguments);
void *swift_allocError(void);

static void hook(id self, SEL _cmd) {}

// A helper takes a class and a selector as strings of two words each.
SWIFT void hookNamed(unsigned long a, unsigned long b, unsigned long c, unsigned long d) __asm__("_$s3Kit9hookNamedyySS_SStF");
SWIFT void hookNamed(unsigned long a, unsigned long b, unsigned long c, unsigned long d) {
    method_setImplementation(class_getInstanceMethod(NSClassFromString(bridge(a, b)), selectorOf(c, d)), (IMP)hook);
}

SWIFT void strings(void) __asm__("_$s3Kit7TrackerC05startB0yyF");
SWIFT void strings(void) {
    const char *text = "willMoveToSuperview:";
    unsigned long large;
    __asm__("sub %0, %1, #32\n orr %0, %0, #0x8000000000000000" : "=r"(large) : "r"(text));
    hookNamed(0x776569564955, 0xe600000000000000, 0xd000000000000014, large);
}

// A closure finds what it captured through x20.
typedef SWIFT void (*Closure)(CONTEXT void **);

SWIFT void body(CONTEXT void **context) __asm__("_$s3Kit7TrackerC4openyyFyycfU_");
SWIFT void body(CONTEXT void **context) {
    method_setImplementation(class_getInstanceMethod((Class)context[2], (SEL)context[3]), (IMP)hook);
}

SWIFT void apply(Closure closure, void **context) __asm__("_$s3Kit5applyyyyyXEF");
SWIFT void apply(Closure closure, void **context) { closure(context); }

SWIFT void closures(void) __asm__("_$s3Kit7TrackerC4openyyF");
SWIFT void closures(void) {
    void **context = swift_allocObject(0, 32, 7);
    context[2] = [UIView class];
    context[3] = @selector(layoutSubviews);
    apply(body, context);
}

// The swizzle stands in a catch.
SWIFT Method find(SEL sel, CONTEXT void *context, ERROR void **error) __asm__("_$s3Kit4findys13OpaquePointerV10ObjectiveC8SelectorVKF");
SWIFT Method find(SEL sel, CONTEXT void *context, ERROR void **error) {
    if (sel == @selector(kit_missing)) {
        *error = swift_allocError();
        swift_willThrow();
    }
    return 0;
}

SWIFT void errors(void) __asm__("_$s3Kit7TrackerC7recoveryyF");
SWIFT void errors(void) {
    void *error = 0;
    find(@selector(sizeToFit), 0, &error);
    if (error) {
        method_setImplementation(class_getInstanceMethod([UIView class], @selector(sizeToFit)), (IMP)hook);
        return;
    }
    find(@selector(kit_missing), 0, &error);
    if (error) method_setImplementation(class_getInstanceMethod([UIView class], @selector(didMoveToWindow)), (IMP)hook);
}

// Generic code asks a witness for the selector.
SWIFT SEL witness(void) __asm__("_$s3Kit3TapVAA8SwizzlerA2aDP8selectorvgZTW");
SWIFT SEL witness(void) { return @selector(removeFromSuperview); }

SWIFT void generic(void **table) __asm__("_$s3Kit8SwizzlerPAAE7installyyF");
SWIFT void generic(void **table) {
    method_setImplementation(class_getInstanceMethod([UIView class], ((SWIFT SEL (*)(void))table[2])()), (IMP)hook);
}

extern const char conformance[];

SWIFT void witnesses(void) __asm__("_$s3Kit3TapV5startyyF");
SWIFT void witnesses(void) { generic(swift_getWitnessTable(conformance, 0, 0)); }

__asm__(".section __TEXT,__const\n.p2align 2\n"
        "_protocol: .long 0x43, 0, 0, 0, 2, 0, 0x11, 0\n"
        "_requirement: .long 0x2, 0\n"
        "_conformance: .long _protocol - ., 0, 0, 0x10000, 1\n"
        ".long _requirement - .\n"
        ".long \"_$s3Kit3TapVAA8SwizzlerA2aDP8selectorvgZTW\" - .\n"
        ".section __TEXT,__swift5_proto,regular,no_dead_strip\n.p2align 2\n"
        "l_record: .long _conformance - .\n");
