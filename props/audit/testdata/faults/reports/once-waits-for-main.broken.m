#import <UIKit/UIKit.h>

static CGFloat ScreenScale(void) {
    static CGFloat scale;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        void (^read)(void) = ^{ scale = [UIScreen mainScreen].scale; };
        if ([NSThread isMainThread]) read();
        else dispatch_sync(dispatch_get_main_queue(), read);
    });
    return scale;
}

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@end
@implementation AppDelegate
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options {
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_USER_INITIATED, 0), ^{ ScreenScale(); });
    ScreenScale();
    return YES;
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool { return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class])); }
}
