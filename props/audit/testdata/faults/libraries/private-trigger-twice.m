#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static IMP old, old2;
static void onLayout(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
static void onPoke(id me, SEL s) { ((void (*)(id, SEL))old2)(me, s); }
@interface Probe : NSObject
+ (instancetype)shared;
@end
@implementation Probe
+ (instancetype)shared {
    static Probe *p; static dispatch_once_t once;
    dispatch_once(&once, ^{ p = [Probe new]; [p wire]; });
    return p;
}
- (void)wire {
    old = method_setImplementation(class_getInstanceMethod([UIView class], @selector(layoutSubviews)), (IMP)onLayout);
    Method n = class_getInstanceMethod(NSClassFromString(@"PrivateThing"), @selector(poke));
    if (n) old2 = method_setImplementation(n, (IMP)onPoke);
}
@end
