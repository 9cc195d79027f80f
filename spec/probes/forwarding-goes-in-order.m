#import "methods.h"

// steps gets a digit for each: 1 target, 2 signature, 3 invocation, 4 not recognized.
static id target, signature;
static BOOL probe_resolve(id self, SEL _cmd, SEL sel) { return NO; }
static id probe_target(id self, SEL _cmd, SEL sel) { step(1); return target; }
static id probe_signature(id self, SEL _cmd, SEL sel) { step(2); return signature; }
static void probe_invocation(id self, SEL _cmd, id invocation) { step(3); }
static void probe_refuse(id self, SEL _cmd, SEL sel) {
    step(4);
    expect(steps == 124 && !signature, "doesNotRecognizeSelector: comes last, and only without a signature");
    end();
}
static id probe_echo(id self, SEL _cmd, id argument) { return argument; }

@interface ProbeSilent : NSObject
@end
@implementation ProbeSilent
+ (void)initialize {}
+ (BOOL)resolveInstanceMethod:(SEL)sel { return NO; }
- (id)forwardingTargetForSelector:(SEL)sel { return probe_target(self, _cmd, sel); }
@end

@interface ProbeHeir : ProbeSilent
@end
@implementation ProbeHeir
- (void)probe_one { [super probe_one]; }
@end

static long stepsOf(id object, SEL sel) {
    steps = 0;
    send(object, sel);
    return steps;
}
void objcspec_probe(Class cls, SEL sel, const char *newName) {
    Class subclass = subclassOf(cls, newName);
    signature = [NSMethodSignature signatureWithObjCTypes:"v@:"];
    begin();
    expect(signature != nil, "NSMethodSignature makes a signature");
    class_addMethod(object_getClass(subclass), @selector(resolveInstanceMethod:), (IMP)probe_resolve, "c@::");
    class_addMethod(subclass, @selector(forwardingTargetForSelector:), (IMP)probe_target, "@@::");
    class_addMethod(subclass, @selector(methodSignatureForSelector:), (IMP)probe_signature, "@@::");
    class_addMethod(subclass, @selector(forwardInvocation:), (IMP)probe_invocation, "v@:@");
    class_addMethod(subclass, @selector(doesNotRecognizeSelector:), (IMP)probe_refuse, "v@::");
    class_addMethod(object_getClass(subclass), @selector(probe_one), (IMP)probe_first, "v@:");
    class_addMethod(subclass, sel, (IMP)_objc_msgForward, "v@:");
    id object = class_createInstance(subclass, 0);
    target = subclass;
    expect(stepsOf(object, @selector(probe_one)) == 1 && answerer == (IMP)probe_first, "a forwarding target gets the message, and nobody else is asked");
    expect(stepsOf(class_createInstance(objc_getClass("ProbeHeir"), 0), @selector(probe_one)) == 1, "a message to super is forwarded too");
    class_addMethod(object_getClass(subclass), @selector(probe_echo:), (IMP)probe_echo, "@@:@");
    expect(((id (*)(id, SEL, id))objc_msgSend)(object, @selector(probe_echo:), signature) == signature, "the target gets the arguments, and the sender its result");
    target = nil;
    expect(stepsOf(object, @selector(probe_two)) == 123, "without a target, the signature is asked for, and then the invocation is forwarded");
    expect(stepsOf(object, sel) == 123, "a method that holds _objc_msgForward is forwarded too");
    target = object;
    expect(stepsOf(object, @selector(probe_three)) == 123, "the receiver itself counts as no target");
    signature = nil;
    expect(stepsOf(object, @selector(probe_four)) == 124, "without a signature, doesNotRecognizeSelector: is sent");
}
