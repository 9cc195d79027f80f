#import <Cocoa/Cocoa.h>

@interface EventStore : NSObject
@end

@implementation EventStore
+ (void)restore {
    dispatch_async(dispatch_queue_create("store", DISPATCH_QUEUE_SERIAL), ^{
        NSLog(@"last batch %@", [[NSUserDefaults standardUserDefaults] objectForKey:@"batch"]);
    });
}
+ (void)load {
    [self restore];
}
@end

@interface Lifecycle : NSObject
@end

@implementation Lifecycle
+ (void)load {
    NSLog(@"enabled %d", [[NSUserDefaults standardUserDefaults] boolForKey:@"enabled"]);
}
@end
