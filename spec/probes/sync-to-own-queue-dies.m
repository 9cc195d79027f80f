#import "probe.h"

void objcspec_probe(long size) {
    begin();
    dispatch_queue_t serial = dispatch_queue_create("probe", DISPATCH_QUEUE_SERIAL), global = dispatch_get_global_queue(0, 0);
    dispatch_sync(global, ^{
        dispatch_sync(global, ^{
            dispatch_sync(serial, ^{ step(1); });
        });
    });
    expect(took(1), "dispatch_sync may enter a global queue again, and another queue");
    end();
    dispatch_sync(size % 2 ? serial : global, ^{
        dispatch_sync(size % 2 ? serial : dispatch_get_main_queue(), ^{});
    });
    expect(NO, "dispatch_sync to the serial queue that the thread is running ends the program");
}
