#import <UIKit/UIKit.h>

@interface MaskedField : UITextField <UITextFieldDelegate>
@property (nonatomic, weak) id<UITextFieldDelegate> userDelegate;
@end

@implementation MaskedField
- (instancetype)initWithFrame:(CGRect)frame {
    if ((self = [super initWithFrame:frame])) [super setDelegate:self];
    return self;
}
- (void)setDelegate:(id<UITextFieldDelegate>)delegate { self.userDelegate = delegate; }
- (BOOL)respondsToSelector:(SEL)selector {
    return [super respondsToSelector:selector] || [self.userDelegate respondsToSelector:selector];
}
- (id)forwardingTargetForSelector:(SEL)selector { return self.userDelegate; }
@end

@interface KeyboardWatcher : NSObject <UITextFieldDelegate>
@property (nonatomic, weak) id<UITextFieldDelegate> previous;
@end

@implementation KeyboardWatcher
- (void)watch:(UITextField *)field {
    self.previous = field.delegate;
    field.delegate = self;
}
- (BOOL)respondsToSelector:(SEL)selector {
    return [super respondsToSelector:selector] || [self.previous respondsToSelector:selector];
}
- (id)forwardingTargetForSelector:(SEL)selector { return self.previous; }
@end

@interface ViewController : UIViewController
@property (nonatomic, strong) KeyboardWatcher *watcher;
@end
@implementation ViewController
- (void)viewDidLoad {
    [super viewDidLoad];
    MaskedField *field = [[MaskedField alloc] initWithFrame:CGRectZero];
    self.watcher = [KeyboardWatcher new];
    [self.watcher watch:field];
    if ([field.delegate respondsToSelector:@selector(textFieldShouldReturn:)]) [field.delegate textFieldShouldReturn:field];
}
@end
