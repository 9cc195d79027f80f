#import "objects.h"

typedef void *(*Counting)(__unsafe_unretained id, SEL);

static long retains, releases;
static Counting rootRetain, rootRelease;

static void *probe_retain(__unsafe_unretained id self, SEL _cmd) {
    retains++;
    return rootRetain(self, _cmd);
}

static void *probe_release(__unsafe_unretained id self, SEL _cmd) {
    releases++;
    return rootRelease(self, _cmd);
}

@interface ProbeCounted : ProbeMortal
@end
@implementation ProbeCounted
@end
@interface ProbeHeir : ProbeCounted
@end
@implementation ProbeHeir
@end

static char key;
static __unsafe_unretained id counted;

// The compiler may add and drop pairs of calls, so only what the runtime itself does is counted.
void objcspec_probe(long size) {
    begin();
    Class cls = [ProbeCounted class];
    SEL retain = sel_registerName("retain"), release = sel_registerName("release");
    rootRetain = (Counting)class_getMethodImplementation(cls, retain);
    rootRelease = (Counting)class_getMethodImplementation(cls, release);
    owner = newMortal(1);
    otherOwner = [ProbeHeir new];
    otherOwner->digit = 2;
    counted = otherOwner;
    if (size % 2) class_addMethod(cls, retain, (IMP)probe_retain, "@@:");
    if (size > 1) class_addMethod(cls, release, (IMP)probe_release, "v@:");
    objc_setAssociatedObject(owner, &key, counted, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    expect(size % 2 == 0 || retains > 0, "the runtime sends -retain to an object whose class or superclass overrides it");
    otherOwner = nil;
    releases = 0;
    expect(took(0), "an override that calls NSObject's keeps the count");
    owner = nil;
    expect(size == 1 || releases > 0, "the runtime sends -release likewise");
    expect(took(12), "the object dies at its last release all the same");
    end();
}
