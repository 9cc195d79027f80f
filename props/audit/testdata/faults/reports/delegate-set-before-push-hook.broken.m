
-- EngineNotifications.m --
#import <UserNotifications/UserNotifications.h>

@interface EngineNotifications : NSObject <UNUserNotificationCenterDelegate>
@end

@implementation EngineNotifications
+ (void)load {
    static EngineNotifications *shared;
    shared = [self new];
    [UNUserNotificationCenter currentNotificationCenter].delegate = shared;
}
- (void)userNotificationCenter:(UNUserNotificationCenter *)center didReceiveNotificationResponse:(UNNotificationResponse *)response withCompletionHandler:(void (^)(void))done {
    done();
}
@end
-- UNUserNotificationCenter+Push.m --
#import <UserNotifications/UserNotifications.h>
#import <objc/runtime.h>

static void PushHookDelegate(id delegate) {
    static NSMutableSet *hooked;
    if (!hooked) hooked = [NSMutableSet set];
    if (!delegate || [hooked containsObject:[delegate class]]) return;
    [hooked addObject:[delegate class]];
    SEL selector = @selector(userNotificationCenter:didReceiveNotificationResponse:withCompletionHandler:);
    Method method = class_getInstanceMethod([delegate class], selector);
    IMP original = method ? method_getImplementation(method) : NULL;
    class_replaceMethod([delegate class], selector, imp_implementationWithBlock(^(id me, id center, id response, void (^done)(void)) {
        NSLog(@"opened");
        if (original) ((void (*)(id, SEL, id, id, id))original)(me, selector, center, response, done);
        else done();
    }), "v@:@@@?");
}

@implementation UNUserNotificationCenter (Push)
- (void)push_setDelegate:(id)delegate {
    PushHookDelegate(delegate);
    [self push_setDelegate:delegate];
}
@end

@interface Push : NSObject
@end

@implementation Push
+ (void)load {
    method_exchangeImplementations(class_getInstanceMethod([UNUserNotificationCenter class], @selector(setDelegate:)),
                                   class_getInstanceMethod([UNUserNotificationCenter class], @selector(push_setDelegate:)));
}
@end
