#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface Watch : NSObject @end
@implementation Watch
+ (void)load {
    Class c = [[[NSURLSession sharedSession] dataTaskWithURL:nil] class];
    Method mine = class_getInstanceMethod(self, @selector(watch_resume));
    class_addMethod(c, @selector(watch_resume), method_getImplementation(mine), "v@:");
    method_exchangeImplementations(class_getInstanceMethod(c, @selector(resume)), class_getInstanceMethod(c, @selector(watch_resume)));
}
- (void)watch_resume { [(id)self resume]; }
@end
