#import "methods.h"

// steps gets a digit for each: 1 alloc, 2 allocWithZone:, 3 init.
static IMP rootAlloc;
static id allocated, receiverOfInit;
static id probe_alloc(id self, SEL _cmd) { step(1); return ((id (*)(id, SEL))rootAlloc)(self, _cmd); }
static id probe_allocWithZone(id self, SEL _cmd, void *zone) { step(2); return allocated; }
static id probe_init(id self, SEL _cmd) { step(3); receiverOfInit = self; return nil; }
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    begin();
    rootAlloc = impIn(object_getClass(cls), @selector(alloc));
    class_addMethod(object_getClass(subclass), @selector(alloc), (IMP)probe_alloc, "@@:");
    class_addMethod(object_getClass(subclass), @selector(allocWithZone:), (IMP)probe_allocWithZone, "@@:^v");
    class_addMethod(subclass, @selector(init), (IMP)probe_init, "@@:");
    allocated = class_createInstance(subclass, 0);
    id result = [subclass new];
    expect(steps == 123, "+new runs alloc, allocWithZone: and init, once each and in that order");
    expect(receiverOfInit == allocated, "init goes to what allocWithZone: returned");
    expect(result == nil, "+new returns what init returned");
    end();
}
