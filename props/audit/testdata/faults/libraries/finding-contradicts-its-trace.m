#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Model : NSObject
@end
@implementation Model
- (void)close { NSLog(@"model gone"); }
@end

@interface UserModel : Model
@end
@implementation UserModel
- (void)close { NSLog(@"user gone"); [super close]; }
@end

@implementation NSObject (Binding)
- (void)bind_watchLifetime {
    static NSMutableSet *hooked;
    if (!hooked) hooked = [NSMutableSet set];
    Class cls = [self class];
    if ([hooked containsObject:cls]) return;
    [hooked addObject:cls];

    SEL dealloc = @selector(close);
    Method mine = class_getInstanceMethod([NSObject class], @selector(bind_dealloc));
    class_addMethod(cls, @selector(bind_dealloc), method_getImplementation(mine), "v@:");
    method_exchangeImplementations(class_getInstanceMethod(cls, dealloc), class_getInstanceMethod(cls, @selector(bind_dealloc)));
}

- (void)bind_dealloc {
    NSLog(@"unbinding");
    [self bind_dealloc];
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool {
        [[Model new] bind_watchLifetime];
        [[UserModel new] bind_watchLifetime];
    }
}
