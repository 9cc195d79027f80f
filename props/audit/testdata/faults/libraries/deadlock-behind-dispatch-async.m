@implementation S : NSObject
+ (id)shared { static dispatch_once_t o; static id s; dispatch_once(&o, ^{ s = [self new]; }); return s; }
- (id)init { [S shared]; return self; }
+ (void)load { dispatch_async(dispatch_get_main_queue(), ^{ [S shared]; }); }
@end
