max_depth 32
schedule 0 1 2 0 2 0 0 0 1 0 0 0 0 0 0 0 0 2 2 2 0 2 1 1 0 2 0 0 0 1 1
switches 1 1 1 2 2 0 1
-- app.h --
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
struct Original { IMP imp; Class cls; SEL sel; };
@interface A : NSObject @end
@interface B : A @end
@interface C : B @end
@interface D : C @end
@interface NSObject (Messages)
- (void)run;
- (long)hash;
- (id)description;
- (void)install1;
@end
void objcspec_list(const char *cls, const char *sel);
void objcspec_start(const char *thread, void (*body)(void));
void t2(void);
void t1(void);
void objcspec_wait(const char *thread);

static inline void swizzle_replace(Class cls, SEL sel, SEL with, struct Original *saved) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    saved->imp = method_getImplementation(method);
    saved->cls = Nil;
    class_replaceMethod(cls, sel, method_getImplementation(hook), method_getTypeEncoding(hook));
}
static inline void swizzle_set(Class cls, SEL sel, SEL with, struct Original *saved) {
    Method method = class_getInstanceMethod(cls, sel);
    Method hook = class_getInstanceMethod(cls, with);
    if (!hook) { return; }
    if (!method) { return; }
    saved->imp = method_setImplementation(method, method_getImplementation(hook));
    saved->cls = Nil;
}
static inline void call_original(struct Original *saved, id self, SEL _cmd) {
    IMP imp = saved->imp;
    if (!imp && saved->cls) {
        imp = method_getImplementation(class_getInstanceMethod(class_getSuperclass(saved->cls), saved->sel));
    }
    if (imp) { ((void (*)(id, SEL))imp)(self, _cmd); }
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
-- A.m --
#import "app.h"
@implementation A
+ (void)load {}
@end
-- D.m --
#import "app.h"
@implementation D
+ (void)initialize {}
- (void)run {}
- (void)stop {}
@end
-- A+Hook1.m --
#import "app.h"
static struct Original saved_hook1;
@implementation A (Hook1)
+ (void)install1 {
    swizzle_replace(objc_getClass("A"), @selector(description), @selector(hook1), &saved_hook1);
}
- (void)hook1 {}
@end
@implementation C (Two)
@end
-- D+One.m --
#import "app.h"
@implementation D (One)
+ (void)load {}
- (void)run {
    [super run];
    objcspec_list("D", "+initialize");
}
@end
-- A+One.m --
#import "app.h"
@implementation A (One)
+ (void)initialize {}
@end
-- A+Hook3.m --
#import "app.h"
static struct Original saved_hook3;
@implementation A (Hook3)
+ (void)load {
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        swizzle_set(objc_getClass("A"), @selector(description), @selector(hook3), &saved_hook3);
    });
}
- (void)hook3 { call_original(&saved_hook3, self, _cmd); }
@end
-- B+One.m --
#import "app.h"
@implementation B (One)
+ (void)load {}
@end
@implementation C
- (void)run {}
@end
-- B+Hook2.m --
#import "app.h"
static struct Original saved_hook2;
@implementation B (Hook2)
+ (void)load {
    swizzle_set(objc_getClass("B"), @selector(description), @selector(hook2), &saved_hook2);
}
- (void)hook2 { call_original(&saved_hook2, self, _cmd); }
@end
-- B.m --
#import "app.h"
@implementation B
+ (void)load {}
+ (void)initialize {}
@end
-- C+One.m --
#import "app.h"
@implementation C (One)
+ (void)load {}
- (void)run {}
@end
-- main.m --
#import "app.h"
void t1(void) {
    [B hash];
    [[D alloc] run];
}
void t2(void) { [B hash]; }
int main(void) {
    objcspec_start("t2", t2);
    objcspec_start("t1", t1);
    [[C alloc] run];
    static dispatch_once_t once2;
    dispatch_once(&once2, ^{ [[C alloc] run]; });
    [C load];
    [[D alloc] run];
    [B hash];
    static dispatch_once_t once3;
    dispatch_once(&once3, ^{
        swizzle_copy_exchange(object_getClass(objc_getClass("B")), @selector(load), @selector(stop));
    });
    [[B alloc] description];
    [A install1];
    [[B alloc] description];
    [[A alloc] description];
    objcspec_wait("t1");
    objcspec_wait("t2");
}
