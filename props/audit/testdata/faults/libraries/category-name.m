#import <UIKit/UIKit.h>
@implementation UIView (Snapshot)
- (id)snapshot { return nil; }
@end
