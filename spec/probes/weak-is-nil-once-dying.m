#import "objects.h"

static __weak id watcher, otherWatcher;
static BOOL watchesItself;

@interface ProbeWatched : ProbeMortal
@end
@implementation ProbeWatched
- (void)dealloc {
    expect(watcher == nil, "a weak reference reads nil inside the first -dealloc");
    if (!watchesItself) return;
    end();
    watcher = self;
    expect(NO, "a new weak reference to a dying object ends the program");
}
@end

void objcspec_probe(long size) {
    begin();
    owner = [ProbeWatched new];
    owner->digit = 1;
    watcher = owner;
    otherWatcher = owner;
    expect(watcher == owner, "a weak reference reads the object while that lives");
    otherOwner = newMortal(2);
    otherWatcher = otherOwner;
    owner = nil;
    expect(took(1), "a weak reference keeps nothing alive");
    expect(watcher == nil, "a weak reference reads nil afterwards");
    expect(otherWatcher == otherOwner, "a weak reference that was moved to another object is left alone");
    watchesItself = YES;
    owner = [ProbeWatched new];
    owner = nil;
}
