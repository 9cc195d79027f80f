#import "probe.h"
#import <objc/objc-sync.h>

@interface ProbeLock : NSObject
@end
@implementation ProbeLock
+ (void)initialize {}
@end

void objcspec_probe(long size) {
    begin();
    id lock = [ProbeLock new], other = [ProbeLock new];
    dispatch_semaphore_t arrived = dispatch_semaphore_create(0), finished = dispatch_semaphore_create(0);
    @synchronized (lock) {
        dispatch_async(dispatch_get_global_queue(0, 0), ^{
            @synchronized (other) {
                step(1);
            }
            expect(objc_sync_exit(lock) != 0, "a thread cannot unlock what another holds");
            dispatch_semaphore_signal(arrived);
            @synchronized (lock) {
                step(3);
            }
            dispatch_semaphore_signal(finished);
        });
        dispatch_semaphore_wait(arrived, DISPATCH_TIME_FOREVER);
        dispatch_semaphore_wait(finished, dispatch_time(DISPATCH_TIME_NOW, 1000000));
        step(2);
    }
    dispatch_semaphore_wait(finished, DISPATCH_TIME_FOREVER);
    expect(took(123), "another thread waits for the lock of the same object, and for no other");
    end();
}
