#import "probe.h"

static BOOL loadedOnMain, initializedOnMain;

@interface ProbeLoaded : NSObject
@end
@implementation ProbeLoaded
+ (void)load { loadedOnMain = [NSThread isMainThread]; }
+ (void)initialize { initializedOnMain = [NSThread isMainThread]; }
+ (void)probe_run {}
@end

void objcspec_probe(long size) {
    begin();
    expect(loadedOnMain, "a +load at launch runs on the main thread");
    dispatch_semaphore_t finished = dispatch_semaphore_create(0);
    initializedOnMain = YES;
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        [ProbeLoaded probe_run];
        dispatch_semaphore_signal(finished);
    });
    dispatch_semaphore_wait(finished, DISPATCH_TIME_FOREVER);
    expect(!initializedOnMain, "+initialize runs on the thread that sends the first message");
    end();
}
