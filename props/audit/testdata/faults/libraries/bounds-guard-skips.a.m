#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static void guard(Class c, SEL a, SEL b) {
    Method x = class_getInstanceMethod(c, a), y = class_getInstanceMethod(c, b);
    if (class_addMethod(c, a, method_getImplementation(y), method_getTypeEncoding(y)))
        class_replaceMethod(c, b, method_getImplementation(x), method_getTypeEncoding(x));
    else
        class_replaceMethod(c, b, class_replaceMethod(c, a, method_getImplementation(y), method_getTypeEncoding(y)), method_getTypeEncoding(x));
}
@implementation NSString (Net)
+ (void)load {
    guard(NSClassFromString(@"NSTaggedPointerString"), @selector(substringToIndex:), @selector(net_to:));
    guard(NSClassFromString(@"__NSCFString"), @selector(substringToIndex:), @selector(net_to:));
    guard(NSClassFromString(@"__NSCFConstantString"), @selector(substringToIndex:), @selector(net_to:));
}
- (id)net_to:(NSUInteger)i { if (i <= self.length) return [self net_to:i]; return nil; }
@end
