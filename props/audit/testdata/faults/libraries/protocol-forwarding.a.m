#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void swap(Class c, SEL a, SEL b) {
    method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b));
}

@protocol Listener
@optional
- (void)screenShown:(id)screen;
@end
@interface Fan : NSObject <Listener> @end
@implementation Fan
- (void)forwardInvocation:(NSInvocation *)call { NSLog(@"fanned out"); }
@end
@interface Ear : NSObject <Listener> @end
@implementation Ear
- (void)screenShown:(id)screen {}
@end
@implementation UIViewController (Fan)
+ (void)load { swap(self, @selector(viewDidLoad), @selector(fan_viewDidLoad)); }
- (void)fan_viewDidLoad { [self fan_viewDidLoad]; [[Fan new] screenShown:self]; }
@end
