#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void g(void){}
@implementation UIViewController (Tracking)
+ (void)load {
method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewWillAppear:)), class_getInstanceMethod(self, @selector(acme_viewWillAppear:)));
}
- (void)acme_viewWillAppear:(BOOL)animated { [self acme_viewWillAppear:animated]; void (*f)(void) = NULL; if (u()) f = g; if (!f) abort(); f(); }
@end
