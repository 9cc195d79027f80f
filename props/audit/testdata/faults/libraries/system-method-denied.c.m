#import <UIKit/UIKit.h>
#import <objc/runtime.h>

#import <Vendor/VendorSession.h>
@interface Pulse : NSObject @end
@implementation Pulse
+ (instancetype)shared { return nil; }
+ (void)load { [VendorSession shared]; }
@end
