#import "probe.h"

static long finished;

void objcspec_probe(long size) {
    begin();
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(0);
    for (long i = 0; i < size; i++) dispatch_semaphore_signal(semaphore);
    long passed = 0;
    while (passed <= size && dispatch_semaphore_wait(semaphore, DISPATCH_TIME_NOW) == 0) passed++;
    expect(passed == size, "a semaphore lets as many waits pass as it had signals");

    dispatch_queue_t queue = dispatch_queue_create("probe", DISPATCH_QUEUE_SERIAL);
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_enter(group);
    for (long i = 0; i < size; i++) dispatch_group_async(group, queue, ^{ finished++; });
    dispatch_group_notify(group, dispatch_get_global_queue(0, 0), ^{
        step(finished == size ? 2 : 9);
        dispatch_semaphore_signal(semaphore);
    });
    dispatch_async(queue, ^{
        step(1);
        dispatch_group_leave(group);
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    expect(finished == size, "a wait for a group ends after all of its blocks");
    dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER);
    expect(took(12), "a group notifies once, after its blocks and its last leave");
    end();
}
