#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) {
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b));
}

@implementation UIViewController (Bye)
+ (void)load { swap(self, NSSelectorFromString(@"dealloc"), @selector(bye_dealloc)); }
- (void)bye_dealloc { [self bye_dealloc]; }
@end
