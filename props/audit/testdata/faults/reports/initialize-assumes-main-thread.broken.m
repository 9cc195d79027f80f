#import <UIKit/UIKit.h>
#import <pthread.h>

static pthread_t mainThread;

@interface ThreadInspector : NSObject
- (BOOL)isMain:(pthread_t)thread;
@end

@implementation ThreadInspector
+ (void)initialize {
    if (self == [ThreadInspector class]) mainThread = pthread_self();
}
- (BOOL)isMain:(pthread_t)thread { return pthread_equal(thread, mainThread); }
@end

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@end

@implementation AppDelegate
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options {
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_UTILITY, 0), ^{
        NSLog(@"worker is main: %d", [[ThreadInspector new] isMain:pthread_self()]);
    });
    NSLog(@"launch is main: %d", [[ThreadInspector new] isMain:pthread_self()]);
    return YES;
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool { return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class])); }
}
