#import "exceptions.h"
#import <objc/objc-sync.h>

// objc_sync_exit fails unless the thread holds the lock.
static BOOL holds(id lock) {
    if (objc_sync_exit(lock) != 0) return NO;
    objc_sync_enter(lock);
    return YES;
}

static void returnFrom(id lock) {
    @synchronized (lock) {
        return;
    }
}

void objcspec_probe(long size) {
    begin();
    id lock = [ProbeError new], other = [ProbeError new];
    @synchronized (lock) {
        @synchronized (lock) {
            expect(holds(lock) && !holds(other), "@synchronized locks its object, and may be entered again");
        }
        expect(holds(lock), "the lock is held until the outermost one ends");
    }
    expect(!holds(lock), "the end of the body unlocks");
    expect(objc_sync_enter(nil) == 0 && objc_sync_exit(nil) == 0 && objc_sync_exit(nil) == 0, "nil has no lock, and that is no error");
    returnFrom(lock);
    expect(!holds(lock), "a return unlocks");
    @try {
        @synchronized (lock) {
            throwFrom(size, other);
        }
    } @catch (id caught) {
        expect(!holds(lock), "an exception unlocks");
    }
    end();
}
