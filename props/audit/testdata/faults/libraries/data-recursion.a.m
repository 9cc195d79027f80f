#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) {
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b));
}

@implementation UIViewController (Front)
+ (void)load { swap(self, @selector(viewDidAppear:), @selector(front_viewDidAppear:)); }
+ (UIViewController *)front_above:(UIViewController *)c {
    UIViewController *next = c.presentedViewController;
    if (next != nil) { return next; }
    return nil;
}
+ (UIViewController *)front_most:(UIViewController *)c {
    UIViewController *next = [self front_above:c];
    if (next) { return [self front_most:next]; }
    return c;
}
- (void)front_viewDidAppear:(BOOL)a { [self front_viewDidAppear:a]; [UIViewController front_most:self.view.window.rootViewController]; }
@end
