#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface Theme : NSObject @end
static void complain(void);
static void check(CGSize s) { if (!(s.width > 0 && s.height > 0)) complain(); }
@implementation Theme
+ (instancetype)shared { static Theme *t; static dispatch_once_t once; dispatch_once(&once, ^{ check(CGSizeMake(16, 16)); t = [Theme new]; }); return t; }
+ (void)load { [self shared]; }
@end
static void complain(void) { [Theme shared]; }
