@implementation UITableViewController (Acme)
+ (void)load {
    // dispatch_async(dispatch_get_main_queue(), ^{ NSLog(@"ready"); });
    Method m = class_getInstanceMethod(self, @selector(viewWillAppear:));
    IMP old = method_getImplementation(m);
    method_setImplementation(m, imp_implementationWithBlock(^(id me, BOOL a) { ((void(*)(id,SEL,BOOL))old)(me, @selector(viewWillAppear:), a); }));
}
@end
