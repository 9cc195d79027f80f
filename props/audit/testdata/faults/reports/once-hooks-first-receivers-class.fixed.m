#import <UIKit/UIKit.h>
#import <objc/runtime.h>

static IMP originalReload;

static void EmptyStateReload(id self, SEL _cmd) {
    NSLog(@"updating the empty state");
    ((void (*)(id, SEL))originalReload)(self, _cmd);
}

@implementation UITableView (EmptyState)
- (void)es_setEmptyText:(NSString *)text {
    objc_setAssociatedObject(self, _cmd, text, OBJC_ASSOCIATION_COPY_NONATOMIC);
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        Method method = class_getInstanceMethod([UITableView class], @selector(reloadData));
        originalReload = method_setImplementation(method, (IMP)EmptyStateReload);
    });
}
@end

@interface InboxTable : UITableView
@end
@implementation InboxTable
- (void)reloadData { [super reloadData]; }
@end

@interface ViewController : UIViewController
@end
@implementation ViewController
- (void)viewDidLoad {
    [super viewDidLoad];
    UITableView *inbox = [InboxTable new], *archive = [UITableView new];
    [inbox es_setEmptyText:@"No mail"];
    [archive es_setEmptyText:@"Nothing archived"];
    [inbox reloadData];
    [archive reloadData];
}
@end
