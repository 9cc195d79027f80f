#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface Pacer : NSObject @end
@implementation Pacer
- (void)setAnimationCurve:(NSInteger)c {}
@end
@implementation UIView (Pace)
+ (void)load {
    Class meta = object_getClass(self);
    Method a = class_getClassMethod(self, @selector(setAnimationCurve:)), b = class_getClassMethod(self, @selector(pace_setAnimationCurve:));
    if (class_addMethod(meta, @selector(setAnimationCurve:), method_getImplementation(b), method_getTypeEncoding(b)))
        class_replaceMethod(meta, @selector(pace_setAnimationCurve:), method_getImplementation(a), method_getTypeEncoding(a));
    else method_exchangeImplementations(a, b);
}
+ (void)pace_setAnimationCurve:(NSInteger)c { [[Pacer new] setAnimationCurve:c]; [self pace_setAnimationCurve:c]; }
@end
