#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface Census : NSObject @end
@implementation Census
+ (void)load {
    Method m = class_getInstanceMethod([UIViewController class], @selector(initWithCoder:));
    __block IMP old = method_setImplementation(m, imp_implementationWithBlock(^(id me, NSCoder *c) {
        ((void (*)(id, SEL, NSCoder *))old)(me, @selector(initWithCoder:), c);
    }));
}
@end
