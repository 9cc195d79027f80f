#import <UIKit/UIKit.h>
#import <objc/message.h>
#import <objc/runtime.h>

@interface Counter : NSObject
@property (nonatomic, strong) NSNumber *value;
@end
@implementation Counter
@end

static void SignalOnSetValue(id object) {
    Class cls = object_getClass(object);
    Method method = class_getInstanceMethod(cls, @selector(setValue:));
    IMP original = method_getImplementation(method);
    class_replaceMethod(cls, @selector(forwardInvocation:), imp_implementationWithBlock(^(id me, NSInvocation *invocation) {
        __unsafe_unretained id value;
        [invocation getArgument:&value atIndex:2];
        ((void (*)(id, SEL, id))original)(me, invocation.selector, value);
        NSLog(@"signal");
    }), "v@:@");
    class_replaceMethod(cls, @selector(setValue:), _objc_msgForward, method_getTypeEncoding(method));
}

@interface ViewController : UIViewController
@end
@implementation ViewController
- (void)viewDidLoad {
    [super viewDidLoad];
    Counter *counter = [Counter new];
    [counter addObserver:self forKeyPath:@"value" options:0 context:NULL];
    SignalOnSetValue(counter);
    counter.value = @1;
    [counter removeObserver:self forKeyPath:@"value"];
}
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {}
@end
