#import <UIKit/UIKit.h>
#import <objc/runtime.h>
#import <objc/message.h>

@interface Till : NSObject @end
@implementation Till
- (void)ring {}
@end
@interface Spy : NSObject @end
@implementation Spy
- (void)relay:(NSInvocation *)call {}
+ (void)spyOn:(id)object {
    Class sub = objc_allocateClassPair(object_getClass(object), [[NSString stringWithFormat:@"Spy-%p-%u", object, arc4random()] UTF8String], 0);
    objc_registerClassPair(sub);
    object_setClass(object, sub);
    class_addMethod(sub, @selector(forwardInvocation:), class_getMethodImplementation(self, @selector(relay:)), "v@:@");
    class_replaceMethod(object_getClass(object), @selector(ring), (IMP)_objc_msgForward, "v@:");
}
+ (void)example { [self spyOn:[Till new]]; }
@end
