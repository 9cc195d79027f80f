#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) {
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b));
}

@interface Ruler : NSObject @end
@implementation Ruler
- (double)scale { return 2; }
@end
@implementation UIView (Hair)
+ (void)load { swap(self, @selector(layoutSubviews), @selector(hair_layoutSubviews)); }
- (void)hair_layoutSubviews { [self hair_layoutSubviews]; NSLog(@"%f", [[UIScreen mainScreen] scale]); }
@end
