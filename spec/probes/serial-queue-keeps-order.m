#import "probe.h"

static long running;

void objcspec_probe(long size) {
    begin();
    dispatch_queue_t queue = dispatch_queue_create("probe", DISPATCH_QUEUE_SERIAL);
    long inOrder = 0;
    for (long digit = 1; digit <= size + 1; digit++) {
        dispatch_async(queue, ^{
            running++;
            expect(running == 1, "a serial queue runs one block at a time");
            step(digit);
            running--;
        });
        inOrder = 10 * inOrder + digit;
    }
    dispatch_sync(queue, ^{ step(9); });
    expect(took(10 * inOrder + 9), "it runs each block once, in the order of submission, and dispatch_sync returns after its own");
    end();
}
