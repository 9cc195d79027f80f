#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static IMP old;
static void onGone(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
@interface Undertaker : NSObject @end
@implementation Undertaker
+ (void)load { old = method_setImplementation(class_getInstanceMethod(objc_getClass("NSProxy"), sel_registerName("dealloc")), (IMP)onGone); }
@end
