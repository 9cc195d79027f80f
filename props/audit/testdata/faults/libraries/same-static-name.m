executable app links Acme Beacon
library Acme
library Beacon
-- Acme/Acme.m --
#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static IMP saved;
static void hook(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }
@implementation Acme : NSObject
+ (void)load { saved = method_setImplementation(class_getInstanceMethod([UIViewController class], @selector(viewDidLoad)), (IMP)hook); }
@end
-- Beacon/Beacon.m --
#import <UIKit/UIKit.h>
#import <objc/runtime.h>
static void hook(id self, SEL _cmd) { }
@implementation Beacon : NSObject
+ (void)load { method_setImplementation(class_getInstanceMethod([UIViewController class], @selector(viewDidLoad)), (IMP)hook); }
@end
