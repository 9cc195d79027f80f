#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Download : NSObject
@end
@implementation Download
@end

static Class MoveIntoSubclass(id object, NSString *prefix) {
    NSString *name = [prefix stringByAppendingString:NSStringFromClass(object_getClass(object))];
    Class made = objc_allocateClassPair(object_getClass(object), name.UTF8String, 0);
    objc_registerClassPair(made);
    object_setClass(object, made);
    return made;
}

int main(int argc, char *argv[]) {
    Class timed;
    @autoreleasepool {
        Download *download = [Download new];
        timed = MoveIntoSubclass(download, @"Timed_");
        MoveIntoSubclass(download, @"Synced_");
    }
    objc_disposeClassPair(timed);
    return 0;
}
