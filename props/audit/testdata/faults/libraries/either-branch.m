#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) { method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b)); }
@implementation UIViewController (Either)
+ (void)load {
    if (getenv("VERBOSE")) swap(self, @selector(viewDidLoad), @selector(loud_viewDidLoad));
    else swap(self, @selector(viewDidLoad), @selector(soft_viewDidLoad));
}
- (void)loud_viewDidLoad { [self loud_viewDidLoad]; }
- (void)soft_viewDidLoad { [self soft_viewDidLoad]; }
@end
