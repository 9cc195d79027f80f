#include "bug.h"
int objc_sync_exit(id);
int main(void) {
    id object = [Root new];
    @synchronized(object) {}
    return objc_sync_exit(object) == 0;
}
