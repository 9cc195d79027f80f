#import <Foundation/Foundation.h>
#if !defined(__OBJCSPEC__) && __has_include(<AppKit/AppKit.h>)
#import <AppKit/AppKit.h>
#elif defined(__OBJCSPEC__) || !defined(FOUNDATION_EXPORT)
@interface NSNumber : NSObject
+ (id)numberWithInt:(int)value;
+ (id)numberWithLong:(long)value;
@end
@interface NSArray : NSObject
+ (id)arrayWithObjects:(const id *)objects count:(unsigned long)count;
@end
#endif
@interface A : NSObject { @public id _name; }
@property (nonatomic, retain) id name;
@end
@interface NSObject (Messages)
- (void)setName:(id)argument;
- (id)name;
@end

@implementation A
@synthesize name = _name;
+ (void)load {
    id cls = self;
    NSLog(@"loaded %d", cls != nil);
}
+ (void)initialize { NSLog(@"initialize"); }
- (void)dealloc { NSLog(@"dealloc"); }
@end
int main(void) {
    id seen = nil;
    {
        id a = [A new];
        seen = a;
        [a setName:@7];
        NSLog(@"%@", [a name]);
    }
    NSLog(@"%d", seen != nil);
    {
        for (id flag in @[@0, @1]) { NSLog(@"%d", !flag); }
    }
    {
        id temporary_2 = nil;
        long temporary_3 = 0;
        {
            temporary_2 = @"up";
            temporary_3 = 1;
            goto catch_1;
        }
        catch_1:;
        if (temporary_3) {
            id e = temporary_2;
            { NSLog(@"%@", e); }
        }
    }
}
