#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface ProfileController : UIViewController
@end
@implementation ProfileController
@end

@interface Timing : NSObject
@end
@implementation Timing
+ (void)measure:(Class)cls {
    SEL selector = @selector(loadView);
    IMP original = class_getMethodImplementation(cls, selector);
    if (original == class_getMethodImplementation([UIViewController class], selector)) return;
    class_replaceMethod(cls, selector, imp_implementationWithBlock(^(id me) {
        NSLog(@"loading a view");
        ((void (*)(id, SEL))original)(me, selector);
    }), "v@:");
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool {
        [Timing measure:[ProfileController class]];
        [[ProfileController new] loadViewIfNeeded];
    }
}
