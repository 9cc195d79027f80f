#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static void guard(Class c, SEL a, SEL b) {
    Method x = class_getInstanceMethod(c, a), y = class_getInstanceMethod(c, b);
    if (class_addMethod(c, a, method_getImplementation(y), method_getTypeEncoding(y)))
        class_replaceMethod(c, b, method_getImplementation(x), method_getTypeEncoding(x));
    else
        class_replaceMethod(c, b, class_replaceMethod(c, a, method_getImplementation(y), method_getTypeEncoding(y)), method_getTypeEncoding(x));
}
@implementation NSAttributedString (Net)
+ (void)load {
    guard(object_getClass([NSAttributedString new]), @selector(initWithString:), @selector(net_initWithString:));
    guard(object_getClass([NSMutableAttributedString new]), @selector(initWithString:), @selector(net_initWithString:));
}
- (id)net_initWithString:(id)s { return [self net_initWithString:s]; }
@end
@implementation NSMutableAttributedString (Net)
- (id)net_initWithString:(id)s { return [self net_initWithString:s]; }
@end
