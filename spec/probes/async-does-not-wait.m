#import "probe.h"

static void handOver(dispatch_queue_t queue, const char *fact) {
    dispatch_semaphore_t submitted = dispatch_semaphore_create(0), finished = dispatch_semaphore_create(0);
    dispatch_async(queue, ^{
        dispatch_semaphore_wait(submitted, DISPATCH_TIME_FOREVER);
        step(2);
        dispatch_semaphore_signal(finished);
    });
    step(1);
    dispatch_semaphore_signal(submitted);
    dispatch_semaphore_wait(finished, DISPATCH_TIME_FOREVER);
    step(3);
    expect(took(123), fact);
}

void objcspec_probe(long size) {
    begin();
    handOver(dispatch_queue_create("probe", DISPATCH_QUEUE_SERIAL), "dispatch_async to a serial queue returns before the block has ended");
    handOver(dispatch_get_global_queue(0, 0), "so does dispatch_async to a global queue");
    dispatch_async(dispatch_get_main_queue(), ^{ step(1); });
    expect(took(0), "a block on the main queue waits until the main thread is idle");
    end();
}
