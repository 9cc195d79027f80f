max_depth 32
-- app.h --
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
struct Original { IMP imp; Class cls; SEL sel; };
@interface B : NSObject @end
@interface C : B @end
@interface A : NSObject @end
@interface NSObject (Messages)
- (void)hook5;
- (long)hash;
- (void)run;
- (void)stop;
- (void)hook3;
- (void)hook1;
- (void)hook6;
- (void)install4;
- (void)install3;
- (void)install2;
@end
void calls1(void);

static inline void swizzle_dynamic(Class cls, SEL sel, SEL with, struct Original *saved) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    saved->imp = class_replaceMethod(cls, sel, method_getImplementation(hook), method_getTypeEncoding(hook));
    saved->cls = cls;
    saved->sel = sel;
}
static inline void call_original(struct Original *saved, id self, SEL _cmd) {
    IMP imp = saved->imp;
    if (!imp && saved->cls) {
        imp = method_getImplementation(class_getInstanceMethod(class_getSuperclass(saved->cls), saved->sel));
    }
    if (imp) { ((void (*)(id, SEL))imp)(self, _cmd); }
}
static inline void swizzle_add_exchange(Class cls, SEL sel, SEL with) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    if (class_addMethod(cls, sel, method_getImplementation(hook), method_getTypeEncoding(hook))) {
        class_replaceMethod(cls, with, method_getImplementation(method), method_getTypeEncoding(method));
    } else {
        method_exchangeImplementations(method, hook);
    }
}
static inline void swizzle_copy_exchange(Class cls, SEL sel, SEL with) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    if (!method) { return; }
    class_addMethod(cls, sel, class_getMethodImplementation(cls, sel), method_getTypeEncoding(method));
    class_addMethod(cls, with, class_getMethodImplementation(cls, with), method_getTypeEncoding(hook));
    method_exchangeImplementations(class_getInstanceMethod(cls, sel), class_getInstanceMethod(cls, with));
}
static inline void swizzle_replace(Class cls, SEL sel, SEL with, struct Original *saved) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    saved->imp = method_getImplementation(method);
    saved->cls = Nil;
    class_replaceMethod(cls, sel, method_getImplementation(hook), method_getTypeEncoding(hook));
}
-- C+Hook2.m --
#import "app.h"
static struct Original saved_hook2;
@implementation C (Hook2)
+ (void)install2 {
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        swizzle_dynamic(objc_getClass("C"), @selector(stop), @selector(hook2), &saved_hook2);
    });
}
- (void)hook2 { call_original(&saved_hook2, self, _cmd); }
@end
-- C+Hook5.m --
#import "app.h"
@implementation C (Hook5)
+ (void)load {
    swizzle_add_exchange(objc_getClass("C"), @selector(stop), @selector(hook5));
}
- (void)hook5 { [self hook5]; }
@end
@implementation B
- (void)stop { [A hash]; }
@end
-- C.m --
#import "app.h"
@implementation C
+ (void)initialize {
    [B run];
    if (self == [C class]) { [A stop]; }
    [[B alloc] stop];
}
+ (void)run { [super run]; }
@end
-- B+Hook3.m --
#import "app.h"
@implementation B (Hook3)
+ (void)install3 {
    static dispatch_once_t once2;
    dispatch_once(&once2, ^{
        swizzle_copy_exchange(objc_getClass("B"), @selector(stop), @selector(hook3));
    });
}
- (void)hook3 { [self hook3]; }
@end
-- B+Hook4.m --
#import "app.h"
static struct Original saved_hook4;
@implementation B (Hook4)
+ (void)install4 {
    swizzle_replace(objc_getClass("B"), @selector(stop), @selector(hook4), &saved_hook4);
}
- (void)hook4 { call_original(&saved_hook4, self, _cmd); }
@end
-- A.m --
#import "app.h"
@implementation A
+ (void)stop {
    static dispatch_once_t once3;
    dispatch_once(&once3, ^{ [A hash]; });
    [B hash];
    [A hash];
}
@end
-- setup1.m --
#import "app.h"
__attribute__((constructor)) static void setup1(void) {}
-- C+Hook1.m --
#import "app.h"
@implementation C (Hook1)
+ (void)load {
    static dispatch_once_t once4;
    dispatch_once(&once4, ^{
        swizzle_add_exchange(objc_getClass("C"), @selector(stop), @selector(hook1));
    });
}
- (void)hook1 { [self hook1]; }
@end
-- C+Hook6.m --
#import "app.h"
@implementation C (Hook6)
+ (void)load {
    static dispatch_once_t once5;
    dispatch_once(&once5, ^{
        swizzle_add_exchange(objc_getClass("C"), @selector(stop), @selector(hook6));
    });
}
- (void)hook6 { [self hook6]; }
@end
-- B+Two.m --
#import "app.h"
@implementation B (Two)
+ (void)load {}
@end
@implementation B (One)
+ (void)load {
    static dispatch_once_t once6;
    dispatch_once(&once6, ^{ [A stop]; });
    [C run];
    if (self == [B class]) { [self run]; }
}
+ (void)initialize { [B run]; }
+ (void)run { [A stop]; }
- (void)stop {
    [B hash];
    if (self == [B class]) { [A hash]; }
}
@end
-- Calls1.m --
#import "app.h"
void calls1(void) {
    if (class_respondsToSelector(object_getClass(objc_getClass("A")), @selector(stop))) { [A stop]; }
    method_setImplementation(class_getInstanceMethod(object_getClass(objc_getClass("B")), @selector(install4)), imp_implementationWithBlock(^(id receiver) {}));
    if (class_respondsToSelector(object_getClass(objc_getClass("B")), @selector(install4))) { [B install4]; }
    method_setImplementation(class_getInstanceMethod(object_getClass(objc_getClass("B")), @selector(install3)), imp_implementationWithBlock(^(id receiver) {}));
    if (class_respondsToSelector(object_getClass(objc_getClass("B")), @selector(install3))) { [B install3]; }
}
-- main.m --
#import "app.h"
int main(void) {
    [A stop];
    [C initialize];
    [B initialize];
    [C run];
    [[C alloc] stop];
    [B run];
    [[C alloc] stop];
    [C run];
    [[C alloc] stop];
    [C install2];
    [B install3];
    [B install4];
    [[C alloc] stop];
    [[B alloc] stop];
    calls1();
}
