package audit

import (
	"strings"
	"testing"

	"github.com/objcspec/objcspec/props/audit/report"
)

var neverRuns = []report.Kind{report.HookNeverRuns}

func TestAHelperThatGivesUpQuietlyHidesNoSlip(t *testing.T) {
	inLoad := func(calls string) string {
		return prelude + `static BOOL swap(Method a, Method b) { if (!a || !b) return NO; method_exchangeImplementations(a, b); return YES; }
static BOOL hook(Class c, SEL a, SEL b) { return swap(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b)); }
@implementation Store : NSObject
- (void)acme_save { [self acme_save]; }
@end
@implementation UIButton (Acme)
- (void)acme_setEnabled:(BOOL)on { [self acme_setEnabled:on]; }
@end
@implementation UIView (Acme)
+ (void)load { hook(self, @selector(sizeToFit), @selector(acme_sizeToFit)); ` + calls + ` }
- (void)acme_sizeToFit { [self acme_sizeToFit]; }
- (void)acme_layoutSubviews { [self acme_layoutSubviews]; }
+ (void)acme_setAnimationsEnabled:(BOOL)on { [self acme_setAnimationsEnabled:on]; }
@end`
	}
	const classMethod = ", @selector(setAnimationsEnabled:), @selector(acme_setAnimationsEnabled:))"
	assertVerdicts(t, map[string]verdict{
		"a misspelt hook":      {inLoad("hook(self, @selector(layoutSubviews), @selector(acme_layoutSubview));"), neverRuns, "has no method -acme_layoutSubview"},
		"a hook in a subclass": {inLoad("hook([UIControl class], @selector(setEnabled:), @selector(acme_setEnabled:));"), neverRuns, "UIControl has no method -acme_setEnabled:"},
		"the wrong side":       {inLoad("hook(self" + classMethod + ";"), neverRuns, "only +setAnimationsEnabled:"},

		"each side in turn":                     {source: inLoad("if (!hook(self" + classMethod + ") hook(object_getClass(self)" + classMethod + ";")},
		"a method that only some versions have": {source: inLoad("hook([Store class], @selector(save), @selector(acme_save));")},
	})
}

func TestASwizzleThatFindsNoMethodIsFoundInAnyClass(t *testing.T) {
	inWebView := func(hook string) string {
		return prelude + `@implementation VendorWeb (Acme)
+ (void)load { ` + exchange("self", "loadURL:", hook) + ` }
- (void)acme_loadURL:(id)url { [self acme_loadURL:url]; }
@end`
	}
	onDelegate := func(install string) string {
		return prelude + `static IMP saved;
static void gotToken(id self, SEL _cmd, id app, id token) { if (saved) ((void (*)(id, SEL, id, id))saved)(self, _cmd, app, token); }
void AcmeStart(void) {
    Class c = [[UIApplication sharedApplication].delegate class];
    SEL sel = @selector(application:didRegisterForRemoteNotificationsWithDeviceToken:);
    Method m = class_getInstanceMethod(c, sel);
    ` + install + `
}`
	}
	const sets = "saved = method_setImplementation(m, (IMP)gotToken);"
	assertVerdicts(t, map[string]verdict{
		"a typo, in a class that is not there": {inWebView("acme_lodaURL:"), neverRuns, "has no method -acme_lodaURL:"},
		"a name that such a class may have":    {source: inWebView("vendorsOwnLoad:")},

		"a method that the app's delegate may lack": {onDelegate(sets), neverRuns, "add the method with class_addMethod"},
		"the one that every app has":                {source: strings.ReplaceAll(onDelegate(sets), "didRegisterForRemoteNotificationsWithDeviceToken", "didFinishLaunchingWithOptions"), findings: []report.Kind{report.WrongSignature}},
		"that method, added if it is lacking":       {source: onDelegate(`if (m) ` + sets + ` else class_addMethod(c, sel, (IMP)gotToken, "v@:@@");`)},
	})
}

func TestAHookThatKeepsTheNameOfADelegatesMethodIsJudged(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"its original may be NULL": {prelude + `static void (*saved)(id, SEL, id);
@implementation Hooks : NSObject
- (void)applicationDidBecomeActive:(id)app { saved(self, @selector(applicationDidBecomeActive:), app); }
@end
void AcmePlant(Class delegate) {
    SEL sel = @selector(applicationDidBecomeActive:);
    saved = (void *)class_replaceMethod(delegate, sel, class_getMethodImplementation([Hooks class], sel), "v@:@");
}`, []report.Kind{report.Crash}, "meets a null implementation"},
	})
}

func TestAStrayInstanceMethodDoesNotHideThatAClassMethodIsHooked(t *testing.T) {
	const helper = prelude + `void AcmeSwizzle(Class c, SEL a, SEL b) {
    Method original = class_getClassMethod(c, a), hook = class_getClassMethod(c, b);
    class_addMethod(c, a, method_getImplementation(hook), "v@:");
    method_exchangeImplementations(original, hook);
}
`
	assertVerdicts(t, map[string]verdict{
		"by a helper that nothing calls": {source: helper},
		"by one that is called": {source: helper + `@implementation UIView (Acme)
+ (void)load { AcmeSwizzle(self, @selector(setAnimationsEnabled:), @selector(acme_setAnimationsEnabled:)); }
+ (void)acme_setAnimationsEnabled:(BOOL)on { [self acme_setAnimationsEnabled:on]; }
@end`},
	})
}
