#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface UpdateAlert : UIViewController
@end
@implementation UpdateAlert
+ (void)initialize {
    NSAssert([NSThread isMainThread], @"a window must be made on the main thread");
}
@end

@interface Timing : NSObject
+ (void)start;
@end
@implementation Timing
+ (void)start {
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_UTILITY, 0), ^{
        NSMutableArray *found = [NSMutableArray array];
        unsigned int count = 0;
        Class *classes = objc_copyClassList(&count);
        for (unsigned int i = 0; i < count; i++) {
            if (class_getSuperclass(classes[i]) == [UIViewController class]) [found addObject:NSStringFromClass(classes[i])];
        }
        free(classes);
        dispatch_async(dispatch_get_main_queue(), ^{
            for (NSString *name in found) NSLog(@"timing %@", [NSClassFromString(name) description]);
        });
    });
}
@end

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@end
@implementation AppDelegate
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options {
    [Timing start];
    return YES;
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool { return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class])); }
}
