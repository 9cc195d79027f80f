#import <UIKit/UIKit.h>
#import <objc/runtime.h>

@implementation UILabel (Ink)
- (id)ink_color { return nil; }
+ (void)load {
    Class c = NSClassFromString(@"UITableViewLabel");
    Method m = class_getInstanceMethod(c, @selector(setAttributedText:));
    __block IMP old = method_setImplementation(m, imp_implementationWithBlock(^(UILabel *label, id text) {
        [label ink_color];
        ((void (*)(id, SEL, id))old)(label, @selector(setAttributedText:), text);
    }));
}
@end
