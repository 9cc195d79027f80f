#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static IMP original;

@implementation UIView (Taps)
+ (void)load {
    SEL selector = @selector(touchesBegan:withEvent:);
    Method theirs = class_getInstanceMethod(self, selector);
    Method mine = class_getInstanceMethod(self, @selector(taps_touchesBegan:withEvent:));
    original = method_getImplementation(theirs);
    class_replaceMethod(self, selector, method_getImplementation(mine), method_getTypeEncoding(mine));
}

- (void)taps_touchesBegan:(NSSet *)touches withEvent:(UIEvent *)event {
    NSLog(@"tap");
    ((void (*)(id, SEL, NSSet *, UIEvent *))original)(self, @selector(touchesBegan:withEvent:), touches, event);
}
@end
