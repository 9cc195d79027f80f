#import <Foundation/Foundation.h>
@interface A : NSObject @end

@implementation A
- (void)dealloc { NSLog(@"dealloc"); }
@end
int main(void) { [A new]; }
