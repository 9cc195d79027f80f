package audit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/audit/report"
)

func TestTheSlipsOfCopiedHooksAreFound(t *testing.T) {
	twoHooks := func(second string) string {
		return addOrExchange + `@implementation UIViewController (Acme)
+ (void)load {
    hook(self, @selector(viewWillAppear:), @selector(acme_viewWillAppear:));
    hook(self, @selector(viewDidAppear:), @selector(acme_viewDidAppear:));
}
- (void)acme_viewWillAppear:(BOOL)animated { [self acme_viewWillAppear:animated]; }
- (void)acme_viewDidAppear:(BOOL)animated { ` + second + ` }
@end`
	}
	twoArguments := func(first, second string) string {
		return addOrExchange + `@implementation UIView (Acme)
+ (void)load { hook(self, @selector(insertSubview:aboveSubview:), @selector(acme_insert:above:)); }
- (void)acme_insert:(id)view above:(id)other { [self acme_insert:` + first + ` above:` + second + `]; }
@end`
	}
	withCmd := func(sel string) string {
		return prelude + `@implementation UIView (Acme)
+ (void)load {
    Method m = class_getInstanceMethod(self, @selector(addSubview:));
    void (*original)(id, SEL, id) = (void *)method_getImplementation(m);
    method_setImplementation(m, imp_implementationWithBlock(^(id me, id view) { original(me, @selector(` + sel + `), view); }));
}
@end`
	}
	underOnce := func(first, second string) string {
		return addOrExchange + `static void hookOnce(SEL a, SEL b) { static dispatch_once_t once; dispatch_once(&once, ^{ hook([UIView class], a, b); }); }
@implementation UIView (Acme)
+ (void)load { hookOnce(@selector(` + first + `), @selector(acme_` + first + `)); hookOnce(@selector(` + second + `), @selector(acme_` + second + `)); }
- (void)acme_layoutSubviews { [self acme_layoutSubviews]; }
- (void)acme_sizeToFit { [self acme_sizeToFit]; }
@end`
	}
	assertVerdicts(t, map[string]verdict{
		"its own original":        {source: twoHooks("[self acme_viewDidAppear:animated];")},
		"another hook's original": {twoHooks("[self acme_viewWillAppear:animated];"), []report.Kind{report.HookSkipsOriginal}, "but that of -viewWillAppear:"},
		"either, by a condition":  {source: twoHooks("if (animated) [self acme_viewWillAppear:animated]; else [self acme_viewDidAppear:animated];")},

		"an argument twice":     {twoArguments("view", "view"), []report.Kind{report.WrongSignature}, "argument 1 twice, and never argument 2"},
		"the arguments swapped": {source: twoArguments("other", "view")},

		"its own selector":          {source: withCmd("addSubview:")},
		"another method's selector": {withCmd("bringSubviewToFront:"), []report.Kind{report.ChangedCmd}, "gets _cmd bringSubviewToFront:"},

		"one dispatch_once for two hooks": {underOnce("layoutSubviews", "sizeToFit"), []report.Kind{report.HookNeverRuns}, "so sizeToFit is not hooked"},
		"one hook asked for twice":        {source: underOnce("layoutSubviews", "layoutSubviews")},

		"an instance method sought in the metaclass": {addOrExchange + `@implementation UIView (Acme)
+ (void)load { hook(object_getClass(self), @selector(layoutSubviews), @selector(acme_nothing)); }
+ (void)acme_nothing {}
@end`, []report.Kind{report.HookNeverRuns}, "has no method +layoutSubviews, only -layoutSubviews"},
	})
}

func TestSetUpThatAnAppRepeatsIsFound(t *testing.T) {
	inInitializer := func(super string) string {
		return addOrExchange + `@implementation UIWindow (Acme)
- (void)acme_sendEvent:(id)event { [self acme_sendEvent:event]; }
@end
@implementation Panel : ` + super + `
- (id)initWithTitle:(id)title { hook([UIWindow class], @selector(sendEvent:), @selector(acme_sendEvent:)); return [super init]; }
@end`
	}
	assertVerdicts(t, map[string]verdict{
		"each view exchanges":          {inInitializer("UIView"), []report.Kind{report.HookNeverRuns}, "-[Panel initWithTitle:] a second time"},
		"another object may be single": {source: inInitializer("NSObject"), text: "warning: hook-never-runs: if the app calls"},
		"each subclass hooks the inherited method": {prelude + `static IMP saved;
static void hooked(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }
@implementation KitPlugin : NSObject
+ (void)initialize {
    if (![NSStringFromClass(self) hasPrefix:@"Kit"]) saved = method_setImplementation(class_getInstanceMethod(self, @selector(start)), (IMP)hooked);
}
- (void)start {}
@end`, []report.Kind{report.Crash}, "hooked() calls itself"},
	})
}

func TestACategoryHidesAnOverrideThatDevicesShow(t *testing.T) {
	category := func(method string) string {
		return prelude + "@implementation UINavigationController (Acme)\n" + method + "\n@end"
	}
	assertVerdicts(t, map[string]verdict{
		"whose work is lost":       {category("- (void)viewDidAppear:(BOOL)animated {}"), []report.Kind{report.HiddenMethod}, "has its own -viewDidAppear: on devices"},
		"whose answer is replaced": {source: category("- (NSUInteger)supportedInterfaceOrientations { return 2; }"), text: "warning: hidden-method"},
	})
}

func TestAnAccessThroughNullIsToldFromANullImplementation(t *testing.T) {
	inLoad := func(body string) string {
		return prelude + "struct Info { int seconds; };\n@implementation Gauge : NSObject\n+ (void)load { " + body + " }\n@end"
	}
	assertVerdicts(t, map[string]verdict{
		"a null pointer":                    {inLoad("struct Info *info = NULL; info->seconds = 1;"), []report.Kind{report.Crash}, "reads or writes through a null pointer"},
		"a buffer of a type that is unseen": {source: inLoad("task_info_data_t buffer; ((struct Info *)buffer)->seconds = 1;")},
	})
}

func TestNoReceiverHelpsAHookOnTheWrongSideOfNSObject(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"+alloc": {prelude + `@implementation NSObject (Acme)
+ (id)acme_alloc { return [self acme_alloc]; }
+ (void)acme_start {
    Method original = class_getClassMethod(self, @selector(alloc)), hook = class_getClassMethod(self, @selector(acme_alloc));
    if (class_addMethod(self, @selector(alloc), method_getImplementation(hook), method_getTypeEncoding(hook)))
        class_replaceMethod(self, @selector(acme_alloc), method_getImplementation(original), method_getTypeEncoding(original));
    else
        method_exchangeImplementations(original, hook);
}
@end`, []report.Kind{report.HookNeverRuns}, "it was added as an instance method"},
	})
}

func TestTheAuditsOwnChoicesAreNoFindings(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"it sends a category's method to NSObject": {source: addOrExchange + `@implementation NSObject (Acme)
+ (void)acme_hookDelegate { hook(self, @selector(application:openURL:options:), @selector(acme_application:openURL:options:)); }
- (BOOL)acme_application:(id)app openURL:(id)url options:(id)options { return [self acme_application:app openURL:url options:options]; }
@end`, text: "if the app sends +acme_hookDelegate to NSObject itself"},

		"it answers for an unknown object": {source: addOrExchange + `@implementation Host : NSObject
+ (void)load { if ([unknownDelegate() respondsToSelector:@selector(finish)]) hook(self, @selector(finish), @selector(acme_finish)); }
- (void)acme_finish { [self acme_finish]; }
@end`, text: "if the test for -finish"},

		"it would call a hook that a class only lends": {source: prelude + `@implementation Hooks : NSObject
+ (void)load { class_addMethod([UIView class], @selector(acme_finish), class_getMethodImplementation(self, @selector(acme_finish)), "v@:"); }
- (void)acme_finish { ((void (*)(id, SEL))[self methodForSelector:@selector(acme_finish)])(self, _cmd); }
@end`},

		"it would make a second of the one object that swizzles": {source: addOrExchange + `@implementation Base : NSObject
- (void)start {}
- (void)acme_start { [self acme_start]; }
@end
@implementation Manager : Base
+ (void)load { [[self new] start]; }
- (void)start { hook([Base class], @selector(start), @selector(acme_start)); [super start]; }
@end`},

		"it guesses on the way to adding the method": {source: prelude + `static void added(id self, SEL _cmd) {}
@implementation Thing : NSObject
+ (void)load { for (int i = unknownCount(); i < 0; i++) class_addMethod(self, unknownSelector(i), (IMP)added, "v@:"); }
@end
int main(void) { [[Thing new] work]; }`, text: "warning: crash: if"},

		"it frees a placeholder": {source: addOrExchange + `@implementation NSObject (Acme)
+ (void)load { hook(self, sel_getUid("dealloc"), @selector(acme_dealloc)); [Thing new]; }
- (void)acme_dealloc { if ([self isKindOfClass:[Thing class]] || [self isKindOfClass:objc_getClass("NSPlaceholderString")]) [NSString stringWithFormat:@"%d", 1]; [self acme_dealloc]; }
@end
@implementation Thing : NSObject
@end`},
	})
}

func TestWhatAnAuthorMeansIsNoFinding(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"an empty method holds the place of the original": {source: prelude + `@implementation UIView (Acme)
+ (void)load {
    ` + exchange("self", "layoutSubviews", "acme_original") + `
    method_setImplementation(class_getInstanceMethod(self, @selector(layoutSubviews)), class_getMethodImplementation(self, @selector(acme_hook)));
}
- (void)acme_original { return; }
- (void)acme_hook { [self acme_original]; }
@end`},

		"two mocks of one file replace a method": {source: addOrExchange + `@implementation UIView (Acme)
+ (void)load { hook(self, @selector(layoutSubviews), @selector(acme_first)); hook(self, @selector(layoutSubviews), @selector(acme_second)); }
- (void)acme_first { NSLog(@"first"); }
- (void)acme_second { NSLog(@"second"); }
@end`, text: "warning: hook-skips-original"},

		"class_getClassMethod finds NSObject's instance methods": {source: prelude + `@implementation NSObject (Acme)
+ (void)load { method_exchangeImplementations(class_getClassMethod(self, @selector(valueForKey:)), class_getClassMethod(self, @selector(acme_valueForKey:))); }
- (id)acme_valueForKey:(id)key { return [self acme_valueForKey:key]; }
@end`},

		"a hook may or may not see another +load's array": {source: "\n-- SDK.m --\n" + addOrExchange + `@implementation NSMutableArray (Acme)
+ (void)load { hook(objc_getClass("__NSArrayM"), @selector(addObject:), @selector(acme_addObject:)); }
- (void)acme_addObject:(id)object { [self acme_addObject:object]; }
@end
-- Other.m --
@implementation NSString (Other)
+ (void)load { [[NSMutableArray new] addObject:@"a"]; }
@end`},

		"a hook that only raises returns nothing": {source: prelude + `@implementation UIView (Acme)
+ (void)load {
    method_setImplementation(class_getInstanceMethod(self, @selector(superview)), imp_implementationWithBlock(^(id me) { [NSException raise:@"No" format:@"never"]; }));
}
@end`},

		"each +load adds an observer": {source: prelude + `@implementation Early : NSObject
+ (void)load { [Late observe:@"A"]; }
@end
@implementation Late : NSObject
+ (void)load { [self observe:@"B"]; }
+ (void)observe:(id)name { [[NSNotificationCenter defaultCenter] addObserver:self selector:@selector(observe:) name:name object:nil]; }
@end`, text: "if the message needs what that +load sets up"},
	})
}

func TestARivalMayHaveTheSameCommonName(t *testing.T) {
	isOfCopy := func(f Finding) bool { return f.Rival != nil && f.Rival.Place == gen.SecondCopy }
	for prefix, clashes := range map[string]bool{"swizzled": true, "acme": false} {
		r := audited(t, parsed(t, addOrExchange+hooking("UIView", prefix, "layoutSubviews", "")), Options{Rivals: true})
		assert.Equal(t, clashes, slices.ContainsFunc(r.Findings, isOfCopy), r.String())
	}
}

func TestARivalMayHaveTheLoadThatSuperFinds(t *testing.T) {
	p := parsed(t, prelude+starting("SDK", "+ (void)load { [super load]; }"))
	assert.Empty(t, audited(t, p, Options{}).Findings)
	r := audited(t, p, Options{Rivals: true})
	assert.Equal(t, []report.Kind{report.LoadRunsTwice}, kinds(r.Findings), r.String())
	assert.Contains(t, r.String(), "if another library has a +load")
}

func TestAHookMayBeInAFileThatWasLeftOut(t *testing.T) {
	audit := func(hook string) Report {
		folder := t.TempDir()
		text := prelude + "@implementation UIView (Acme)\n+ (void)load { " + exchange("self", "setHidden:", hook) + " }\n- (void)acme_setHidden:(BOOL)b { [self acme_setHidden:b]; }\n@end"
		require.NoError(t, os.WriteFile(filepath.Join(folder, "Acme.m"), []byte(text), 0o644))
		builds, err := new(source.Reader).ReadBuilds(t.Context(), folder)
		require.NoError(t, err)
		return audited(t, builds[0].Program, Options{Source: builds[0].Survey})
	}
	assert.Equal(t, []report.Kind{report.HookNeverRuns}, kinds(audit("acme_setHidden").Findings), "a likely typo")
	r := audit("acme_conceal:")
	assert.Empty(t, r.Findings)
	assert.Contains(t, r.String(), "if no file that was left out has -[UIView acme_conceal:]")
}

func TestClassesThatTheSameImagesShareAreOneFinding(t *testing.T) {
	duplicates := []Duplicate{{Class: "A", Images: []string{"app", "libKit.a"}}, {Class: "B", Images: []string{"app", "libKit.a"}}, {Class: "C", Images: []string{"app", "Other"}}}
	findings := duplicateFindings(duplicates, source.Survey{})
	require.Len(t, findings, 2)
	assert.Equal(t, 1, len(findings[0].Also)+len(findings[1].Also))

	var inFolder Report
	inFolder.Add(duplicateFindings(duplicates, source.Survey{Binaries: []string{"build/libKit.a"}})...)
	assert.Len(t, inFolder.Findings, 1)
	assert.Contains(t, inFolder.String(), "if libKit.a is linked with the rest of its folder")
}

func TestABuildWithoutCodeIsNoGapBesideOneWithCode(t *testing.T) {
	empty, full := audited(t, parsed(t, prelude), Options{}), audited(t, parsed(t, addOrExchange+hooking("UIView", "acme", "layoutSubviews", "")), Options{})
	require.NotEmpty(t, empty.Unchecked)
	both := empty
	both.AddBuild("DEBUG is defined", audited(t, parsed(t, prelude), Options{}))
	assert.NotEmpty(t, both.Unchecked)
	both.AddBuild("TRACE is defined", full)
	assert.Empty(t, both.Unchecked)
}

func TestAPublicHelperIsTriedOnAnInheritedMethod(t *testing.T) {
	helper := func(ifAdded, otherwise string) string {
		return prelude + `void AcmeSwizzle(Class c, SEL a, SEL b) {
    Method original = class_getInstanceMethod(c, a), hook = class_getInstanceMethod(c, b);
    if (class_addMethod(c, a, method_getImplementation(hook), method_getTypeEncoding(hook))) { ` + ifAdded + ` }
    else { ` + otherwise + ` }
}`
	}
	const exchanges = "method_exchangeImplementations(original, hook);"
	keeps := func(method string) string {
		return "class_replaceMethod(c, b, method_getImplementation(" + method + `), "v@:");`
	}
	assertVerdicts(t, map[string]verdict{
		"it keeps the hook for the original": {helper(keeps("hook"), exchanges), []report.Kind{report.Crash}, "a method that the class only inherits"},
		"it keeps nothing":                   {helper("", exchanges), []report.Kind{report.Crash}, "a method that the class only inherits"},
		"it keeps the original":              {source: helper(keeps("original"), exchanges)},
		"it adds to the wrong side":          {strings.ReplaceAll(helper(keeps("original"), exchanges), "getInstanceMethod", "getClassMethod"), []report.Kind{report.HookNeverRuns}, "added as an instance method"},
		"it never keeps one":                 {source: helper("", "method_setImplementation(original, method_getImplementation(hook));")},
	})
}

func TestWhatAnAppMayDoTwiceIsDoneTwice(t *testing.T) {
	withSwitch := func(body string) string {
		return addOrExchange + `@implementation UIView (Acme)
- (void)acme_layoutSubviews { [self acme_layoutSubviews]; }
@end
static BOOL isOn;
@implementation Tracker : NSObject
+ (void)setEnabled:(BOOL)on { ` + body + ` hook([UIView class], @selector(layoutSubviews), @selector(acme_layoutSubviews)); }
@end`
	}
	subclassing := func(guard string) string {
		return prelude + `static void reload(id self, SEL _cmd) { ((void (*)(id, SEL))class_getMethodImplementation([[self class] superclass], _cmd))(self, _cmd); }
static BOOL isWatched(id self, SEL _cmd) { return YES; }
void AcmeWatch(id object) {
    Class base = object_getClass(object);
    if (!class_getInstanceMethod(base, @selector(reloadData))` + guard + `) return;
    NSString *name = [NSStringFromClass(base) stringByAppendingString:@"_Acme"];
    Class made = NSClassFromString(name);
    if (!made) {
        made = objc_allocateClassPair(base, name.UTF8String, 0);
        class_addMethod(made, @selector(reloadData), (IMP)reload, "v@:");
        class_addMethod(made, @selector(acme_isWatched), (IMP)isWatched, "B@:");
        objc_registerClassPair(made);
    }
    object_setClass(object, made);
}`
	}
	assertVerdicts(t, map[string]verdict{
		"a switch that is on already": {withSwitch("if (!on) return;"), neverRuns, "+[Tracker setEnabled:] a second time"},
		"a switch that remembers":     {source: withSwitch("if (on == isOn) return; isOn = on;")},

		"a +initialize that is sent by hand": {prelude + `static id cache;
@implementation Cache : NSObject
+ (void)initialize { cache = [NSMutableArray new]; }
@end
int main(void) { [Cache initialize]; }`, []report.Kind{report.InitializeRunsTwice}, "send +class in its place"},
	})
	const twice = "the app brings one object twice"
	assert.Contains(t, audited(t, parsed(t, subclassing("")), Options{}).String(), twice)
	assert.NotContains(t, audited(t, parsed(t, subclassing(" || [object respondsToSelector:@selector(acme_isWatched)]")), Options{}).String(), twice)
}

func TestAWrongSignatureIsAFactHoweverTheSwizzleIsReached(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"behind a condition that is false": {addOrExchange + `@implementation UITextField (Acme)
+ (void)load { if ([self respondsToSelector:@selector(acme_isDebugBuild)] && NSClassFromString(nil)) hook(self, @selector(becomeFirstResponder), @selector(acme_becomeFirstResponder)); }
- (void)acme_becomeFirstResponder { [self acme_becomeFirstResponder]; }
@end`, []report.Kind{report.WrongSignature}, "returns nothing"},
	})
}

func TestCategoriesWithTheSameCodeOnlyGetAWarning(t *testing.T) {
	twice := func(first, second string) string {
		file := func(name, code string) string {
			return "\n-- " + name + ".m --\n" + prelude + "static char key;\n@implementation UIView (" + name + ")\n" + code + "\n@end\n"
		}
		return file("One", first) + file("Two", second)
	}
	const keeps = "- (id)acme_note { return objc_getAssociatedObject(self, &key); }"
	conflict := []report.Kind{report.CategoryConflict}
	assertVerdicts(t, map[string]verdict{
		"but for a name":        {source: twice("- (int)acme_half:(int)n { return n / 2; }", "- (int)acme_half:(int)x { return x / 2; }"), text: "the same today"},
		"but for a number":      {source: twice("- (int)acme_half:(int)n { return n / 2; }", "- (int)acme_half:(int)n { return n / 3; }"), findings: conflict},
		"with a static of each": {source: twice(keeps, keeps), findings: conflict},
	})
}
