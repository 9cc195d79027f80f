#import "objects.h"

@interface ProbeHeir : ProbeMortal
@end
@implementation ProbeHeir
- (void)dealloc { step(2); }
@end

typedef void (*Dealloc)(__unsafe_unretained id, SEL);

static void hookDealloc(Class cls, long digit) {
    SEL sel = sel_registerName("dealloc");
    Method method = class_getInstanceMethod(cls, sel);
    Dealloc original = (Dealloc)method_getImplementation(method);
    method_setImplementation(method, imp_implementationWithBlock(^(__unsafe_unretained id dying) {
        step(digit);
        original(dying, sel);
    }));
}

void objcspec_probe(long size) {
    begin();
    hookDealloc([ProbeMortal class], 3);
    hookDealloc([ProbeHeir class], 4);
    hookDealloc([ProbeHeir class], 5);
    owner = [ProbeHeir new];
    owner->digit = 1;
    owner = nil;
    expect(took(54231), "hooks on -dealloc run newest first, and a superclass's when the subclass's body calls super");
    owner = newMortal(1);
    owner = nil;
    expect(took(31), "a hook on a subclass's -dealloc does not run for the superclass");
    owner = newMortal(1);
    object_setClass(owner, [ProbeHeir class]);
    owner = nil;
    expect(took(54231), "-dealloc goes to the class that the object has when it dies");
    end();
}
