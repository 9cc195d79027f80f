package audit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/props/audit/report"
)

// Each way to get at a delegate's class must lead to the same verdicts on the hooks that go into it.
func TestTheAppsObjectIsBroughtHoweverItsClassIsFound(t *testing.T) {
	inHook := func(selector, declaration, body string) string {
		return "@implementation UITableView (Acme)\n+ (void)load { " + exchange("self", selector, "acme_"+selector) + " }\n" + declaration + " { " + body + " }\n@end"
	}
	const callsOn = "if (saved) saved(self, _cmd, view, path);"
	for way, code := range map[string]string{
		"by its name":               "void AcmeTrack(NSString *name) { install(NSClassFromString(name)); }",
		"of a view that is given":   "void AcmeTrack(UITableView *view) { install([view.delegate class]); }",
		"of the receiver of a hook": inHook("reloadData", "- (void)acme_reloadData", "[self acme_reloadData]; install([self.delegate class]);"),
		"once the SDK is enabled": "static BOOL isOn;\nvoid AcmeEnable(void) { isOn = YES; }\n" +
			inHook("setDelegate:", "- (void)acme_setDelegate:(id)d", "[self acme_setDelegate:d]; if (isOn) install([d class]);"),
		"of a notification's object": `@implementation Acme : NSObject
+ (void)load {
    [[NSNotificationCenter defaultCenter] addObserverForName:UIApplicationDidFinishLaunchingNotification object:nil queue:nil
                                                  usingBlock:^(NSNotification *note) { install([[note.object delegate] class]); }];
}
@end`,
	} {
		t.Run(way, func(t *testing.T) {
			sound := prelude + `static void (*saved)(id, SEL, id, id);
static void selected(id self, SEL _cmd, id view, id path) { ` + callsOn + ` }
static void install(Class c) {
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        SEL sel = @selector(tableView:didSelectRowAtIndexPath:);
        saved = (void *)method_getImplementation(class_getInstanceMethod(c, sel));
        class_replaceMethod(c, sel, (IMP)selected, "v@:@@");
    });
}
` + code
			const death = "meets a null implementation"
			assert.NotContains(t, audited(t, parsed(t, sound), Options{}).String(), death)
			r := audited(t, parsed(t, strings.Replace(sound, "if (saved) ", "", 1)), Options{})
			assert.Contains(t, r.String(), death)
			assert.Equal(t, way == "by its name", len(r.Findings) == 0, r)
		})
	}
}

func TestAHookMayNotReplaceTheAppsHandler(t *testing.T) {
	r := audited(t, parsed(t, prelude+`static void gotToken(id self, SEL _cmd, id app, id token) { keep(token); }
void AcmeStart(id delegate) {
    class_replaceMethod([delegate class], @selector(application:didRegisterForRemoteNotificationsWithDeviceToken:), (IMP)gotToken, "v@:@@");
}`), Options{})
	assert.Equal(t, []report.Kind{report.HookSkipsOriginal}, kinds(r.Findings), r)
}

func TestAHookOnTheDeallocOfAnyObjectMayNotLandInNSObject(t *testing.T) {
	watch := func(install string) string {
		return prelude + `void AcmeWatch(id object) {
    Class c = [object class];
    SEL sel = sel_registerName("dealloc");
    if (objc_getAssociatedObject(c, sel)) return;
    objc_setAssociatedObject(c, sel, @YES, OBJC_ASSOCIATION_RETAIN);
    Method m = class_getInstanceMethod(c, sel);
    void (*original)(__unsafe_unretained id, SEL) = (void *)method_getImplementation(m);
    IMP hook = imp_implementationWithBlock(^(__unsafe_unretained id dying) { original(dying, sel); });
    ` + install + `
}`
	}
	assertVerdicts(t, map[string]verdict{
		"changed in place": {watch("method_setImplementation(m, hook);"), []report.Kind{report.HookLeaks}, "runs for every object"},
		"added":            {source: watch(`class_replaceMethod(c, sel, hook, "v@:");`)},
	})
}
