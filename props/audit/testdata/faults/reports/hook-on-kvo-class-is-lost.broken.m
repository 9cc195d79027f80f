#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@interface Player : NSObject
@property (nonatomic, copy) NSString *track;
- (void)play;
@end
@implementation Player
- (void)play { NSLog(@"play"); }
@end

static void TracePlay(id object) {
    Class cls = object_getClass(object);
    IMP original = class_getMethodImplementation(cls, @selector(play));
    class_replaceMethod(cls, @selector(play), imp_implementationWithBlock(^(id me) {
        NSLog(@"will play");
        ((void (*)(id, SEL))original)(me, @selector(play));
    }), "v@:");
}

@interface ViewController : UIViewController
@end
@implementation ViewController
- (void)viewDidLoad {
    [super viewDidLoad];
    Player *player = [Player new];
    [player addObserver:self forKeyPath:@"track" options:0 context:NULL];
    TracePlay(player);
    [player removeObserver:self forKeyPath:@"track"];
    [player play];
}
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {}
@end
