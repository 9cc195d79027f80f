#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@implementation UIView (Taps)
+ (void)load {
    SEL selector = @selector(touchesBegan:withEvent:);
    Method theirs = class_getInstanceMethod(self, selector);
    Method mine = class_getInstanceMethod(self, @selector(taps_touchesBegan:withEvent:));
    if (class_addMethod(self, selector, method_getImplementation(mine), method_getTypeEncoding(mine))) {
        class_replaceMethod(self, @selector(taps_touchesBegan:withEvent:), method_getImplementation(theirs), method_getTypeEncoding(theirs));
    } else {
        method_exchangeImplementations(theirs, mine);
    }
}

- (void)taps_touchesBegan:(NSSet *)touches withEvent:(UIEvent *)event {
    NSLog(@"tap");
    [self taps_touchesBegan:touches withEvent:event];
}
@end
