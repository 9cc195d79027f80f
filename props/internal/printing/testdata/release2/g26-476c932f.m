max_depth 32
schedule 0 0 2 0 0 2 0 0 0 2 0 0 1 0 0 2 1 0 0 0 2 1 0 1 1 1 0 1 0 2 2 2 2 0 2 2 1 0 2 1
switches 1 2 2 0 0 1 2 0 1 1 2 0 0 1 2 2
executable app links lib2 lib1
plugin plugin1
plugin plugin2 links lib2
library lib1 links lib2
library lib2
-- app.h --
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface A : NSObject @end
@interface B : NSObject @end
@interface NSObject (Messages)
- (void)run;
- (long)hash;
- (void)hook2;
- (void)hook1;
- (void)alias1;
- (void)stop;
- (void)install1;
- (void)install2;
@end
void *dlopen(const char *, int);
#define RTLD_NOW 0x2
void objcspec_list(const char *cls, const char *sel);
void objcspec_start(const char *thread, void (*body)(void));
void t1(void);
void objcspec_wait(const char *thread);
void observe1(void);
void t2(void);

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
-- A+One.m --
#import "app.h"
@implementation A (One)
+ (void)initialize {
    static dispatch_once_t once;
    dispatch_once(&once, ^{ [A run]; });
    [A class];
    if (self == objc_getClass("A")) { dlopen("plugin2", RTLD_NOW); }
}
+ (void)run {
    [super run];
    [A hash];
}
@end
-- A+Hook2.m --
#import "app.h"
@implementation A (Hook2)
+ (void)initialize {
    swizzle_add_exchange(objc_getClass("A"), @selector(run), @selector(hook2));
}
- (void)hook2 { [self hook2]; }
@end
-- A.m --
#import "app.h"
@implementation A
+ (void)load { [[B alloc] run]; }
+ (void)initialize {}
- (void)run {}
@end
-- A+Two.m --
#import "app.h"
@implementation A (Two)
+ (void)load {
    static dispatch_once_t once2;
    dispatch_once(&once2, ^{ objcspec_list("B", "+stop"); });
}
+ (void)initialize {}
+ (void)run {
    [A class];
    if (self == objc_getClass("A")) { [super run]; }
}
@end
-- A+Hook1.m --
#import "app.h"
@implementation A (Hook1)
+ (void)load {
    swizzle_add_exchange(objc_getClass("A"), @selector(run), @selector(hook1));
}
- (void)hook1 { [self hook1]; }
@end
-- Hook3.m --
#import "app.h"
static IMP original1;
@implementation A (Hook3)
+ (void)load {
    original1 = method_setImplementation(class_getInstanceMethod(objc_getClass("A"), @selector(run)), imp_implementationWithBlock(^(id receiver) { ((void (*)(id, SEL))original1)(receiver, @selector(run)); }));
}
@end
-- Hook4.m --
#import "app.h"
static IMP original2;
static void hook3(id self, SEL _cmd) {
    ((void (*)(id, SEL))(original2 ?: method_getImplementation(class_getInstanceMethod(class_getSuperclass(objc_getClass("A")), @selector(run)))))(self, _cmd);
}
@implementation A (Hook4)
+ (void)load {
    original2 = class_replaceMethod(objc_getClass("A"), @selector(run), (IMP)hook3, "v@:");
}
@end
-- Hook5.m --
#import "app.h"
@implementation A (Hook5)
+ (void)install1 {
    class_addMethod(objc_getClass("A"), @selector(run), method_getImplementation(class_getInstanceMethod(objc_getClass("A"), @selector(run))), "v@:");
    class_addMethod(objc_getClass("A"), @selector(alias1), imp_implementationWithBlock(^(id receiver) { [(NSObject *)receiver alias1]; }), "v@:");
    method_exchangeImplementations(class_getInstanceMethod(objc_getClass("A"), @selector(run)), class_getInstanceMethod(objc_getClass("A"), @selector(alias1)));
}
@end
-- Hook6.m --
#import "app.h"
static IMP original3;
static void hook4(id self, SEL _cmd) {
    ((void (*)(id, SEL))(original3 ?: method_getImplementation(class_getInstanceMethod(class_getSuperclass(objc_getClass("A")), @selector(run)))))(self, _cmd);
}
@implementation A (Hook6)
+ (void)load {
    original3 = class_replaceMethod(objc_getClass("A"), @selector(run), (IMP)hook4, "v@:");
}
@end
-- Hook7.m --
#import "app.h"
static IMP original4;
@implementation A (Hook7)
+ (void)install2 {
    original4 = class_replaceMethod(objc_getClass("A"), @selector(run), imp_implementationWithBlock(^(id receiver) {
        ((void (*)(id, SEL))(original4 ?: method_getImplementation(class_getInstanceMethod(class_getSuperclass(objc_getClass("A")), @selector(run)))))(receiver, @selector(run));
    }), "v@:");
}
@end
-- Observer1.m --
#import "app.h"
static Class base1;
static void hook5(id self, SEL _cmd) {
    ((void (*)(id, SEL))method_getImplementation(class_getInstanceMethod(base1, @selector(run))))(self, _cmd);
}
static Class disguise1(id self, SEL _cmd) { return base1; }
void observe1(void) {
    id first = [A new];
    id second = [A new];
    base1 = object_getClass(first);
    Class subclass1 = objc_allocateClassPair(base1, "Subclass1", 0);
    class_addMethod(subclass1, @selector(run), (IMP)hook5, "v@:");
    class_addMethod(subclass1, @selector(class), (IMP)disguise1, "#@:");
    objc_registerClassPair(subclass1);
    object_setClass(first, subclass1);
    NSLog(@"claims %s and is %s", class_getName([first class]), class_getName(object_getClass(first)));
    [first run];
    [second run];
}
-- main.m --
#import "app.h"
void t1(void) {
    dlopen("plugin1", RTLD_NOW);
    [B load];
    [A run];
}
void t2(void) {
    [A run];
    [B load];
}
int main(void) {
    objcspec_start("t1", t1);
    [B stop];
    dlopen("plugin2", RTLD_NOW);
    dlopen("plugin2", RTLD_NOW);
    [[B alloc] run];
    [[A alloc] run];
    [A run];
    [B stop];
    dlopen("plugin1", RTLD_NOW);
    dlopen("plugin2", RTLD_NOW);
    [A run];
    [B stop];
    objcspec_wait("t1");
    [[A alloc] run];
    [A install1];
    [A install2];
    [[A alloc] run];
    observe1();
}
-- plugin1/setup1.m --
#import "app.h"
__attribute__((constructor)) static void setup1(void) {}
-- plugin1/NSObject+One.m --
#import "app.h"
@implementation NSObject (One)
+ (void)load {}
+ (void)run {}
@end
-- plugin2/B+Late.m --
#import "app.h"
@implementation B (Late)
+ (void)stop {}
@end
-- plugin2/setup2.m --
#import "app.h"
__attribute__((constructor)) static void setup2(void) {}
-- lib1/setupLib1.m --
#import "app.h"
__attribute__((constructor)) static void setupLib1(void) {}
-- lib2/setupLib2.m --
#import "app.h"
__attribute__((constructor)) static void setupLib2(void) {}
-- lib2/start_t2.m --
#import "app.h"
__attribute__((constructor)) static void start_t2(void) { objcspec_start("t2", t2); }
@implementation B
- (void)run {}
+ (void)stop {}
@end
