#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) {
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b));
}

@interface Gate : NSObject
@property BOOL busy;
@end
@implementation Gate @end
@implementation UIViewController (Gate)
+ (void)load { swap(self, @selector(viewDidAppear:), @selector(gate_viewDidAppear:)); }
- (void)gate_viewDidAppear:(BOOL)a {
    Gate *g = [self.view.layer valueForKey:@"gate"];
    if ([g busy]) { g.busy = NO; } else { [self viewDidAppear:a]; }
}
@end
