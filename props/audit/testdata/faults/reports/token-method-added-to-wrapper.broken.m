#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface MyDelegate : NSObject <UIApplicationDelegate>
@end
@implementation MyDelegate
- (void)application:(UIApplication *)application didRegisterForRemoteNotificationsWithDeviceToken:(NSData *)token {
    NSLog(@"app has the token");
}
@end

@interface Metrics : NSObject
+ (void)start;
@end
@implementation Metrics
+ (void)start {
    Class cls = [[UIApplication sharedApplication].delegate class];
    SEL selector = @selector(application:didRegisterForRemoteNotificationsWithDeviceToken:);
    Method method = class_getInstanceMethod(cls, selector);
    IMP original = method ? method_getImplementation(method) : NULL;
    class_replaceMethod(cls, selector, imp_implementationWithBlock(^(id me, UIApplication *application, NSData *token) {
        NSLog(@"metrics has the token");
        if (original) ((void (*)(id, SEL, id, id))original)(me, selector, application, token);
    }), "v@:@@");
}
@end

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@property (nonatomic, strong) MyDelegate *inner;
@end
@implementation AppDelegate
- (instancetype)init {
    if ((self = [super init])) _inner = [MyDelegate new];
    return self;
}
- (BOOL)respondsToSelector:(SEL)selector {
    return [super respondsToSelector:selector] || [self.inner respondsToSelector:selector];
}
- (id)forwardingTargetForSelector:(SEL)selector { return self.inner; }
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options {
    [Metrics start];
    [application registerForRemoteNotifications];
    return YES;
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool { return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class])); }
}
