package audit

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/audit/report"
)

func faultText(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/faults/" + name + ".m")
	require.NoError(t, err)
	return string(text)
}

// Each pair is reduced from a public bug report.
func TestBrokenProgramsFailAndFixedOnesPass(t *testing.T) {
	for name, want := range map[string]report.Kind{
		"added-loadview-stops-nib":                report.HookSkipsOriginal,
		"background-scan-initializes-controllers": report.Crash,
		"delegate-set-before-push-hook":           report.OrderDependent,
		"dispose-class-with-subclass":             report.Crash,
		"hook-on-kvo-class-is-lost":               report.HookNeverRuns,
		"initialize-assumes-main-thread":          report.OrderDependent,
		"kvo-setter-called-by-alias":              report.Crash,
		"load-starts-thread-that-races":           report.LoadStartsThread,
		"once-hooks-first-receivers-class":        report.HookNeverRuns,
		"once-waits-for-main":                     report.Crash,
		"scan-initializes-every-class":            report.Crash,
		"token-method-added-to-wrapper":           report.HookSkipsOriginal,
		"touches-exchanged":                       report.Crash,
		"two-delegate-wrappers-in-a-ring":         report.Crash,
	} {
		t.Run(name, func(t *testing.T) {
			broken := audited(t, parsed(t, faultText(t, "reports/"+name+".broken")), Options{})
			shown := broken.Findings
			if want == report.LoadStartsThread {
				shown = broken.Warnings
			}
			assert.Equal(t, []report.Kind{want}, kinds(shown), broken.String())
			fixed := audited(t, parsed(t, faultText(t, "reports/"+name+".fixed")), Options{})
			assert.Empty(t, fixed.Findings, fixed.String())
			assert.Empty(t, fixed.Unchecked, fixed.String())
			assert.NotContains(t, kinds(fixed.Warnings), want, fixed.String())
		})
	}
}

// Each is reduced from a real library. Most were once given a finding that rested on a guess.
func TestFindingsRestOnFacts(t *testing.T) {
	for name, want := range map[string]struct {
		finding report.Kind
		text    string
	}{
		"abort-returns":                      {},
		"bounds-guard-skips.a":               {text: "does not always call the original"},
		"calls-own-selector.a":               {report.Crash, "call the original by sending gate_viewDidAppear: to self"},
		"category-name":                      {text: "adds -snapshot without a prefix"},
		"class-cluster.a":                    {},
		"data-recursion.a":                   {},
		"deadlock-behind-dispatch-async":     {report.Crash, "entered from inside itself"},
		"dealloc-assumed-inherited.a":        {},
		"finding-contradicts-its-trace":      {report.Crash, "runaway recursion"},
		"forced-assert-deadlock":             {},
		"private-class-ancestry.a":           {},
		"private-class-ancestry.c":           {},
		"private-trigger-twice":              {},
		"protocol-forwarding.a":              {},
		"recursion-cut-by-unknown-condition": {report.Crash, "runaway recursion"},
		"result-dropped.a":                   {report.WrongSignature, "returns nothing"},
		"runtime-subclass-forwarding":        {},
		"same-static-name":                   {report.HookSkipsOriginal, "hook() of Acme.m does not run for -[UIViewController viewDidLoad]: hook() of Beacon.m comes first"},
		"selector-without-colon":             {report.HookNeverRuns, "has no method -viewWillAppear, only -viewWillAppear:"},
		"system-method-denied.a":             {},
		"system-method-denied.c":             {},
		"system-method-denied.d":             {},
		"unknown-class-unaudited.a":          {report.Crash, "runaway recursion"},
	} {
		t.Run(name, func(t *testing.T) {
			r := audited(t, parsed(t, faultText(t, "libraries/"+name)), Options{})
			assert.Equal(t, fmt.Sprintf("[%s]", want.finding), fmt.Sprint(kinds(r.Findings)), r.String())
			assert.Contains(t, r.String(), want.text)
			for _, w := range r.Warnings {
				assert.True(t, w.Kind != report.Crash || strings.HasPrefix(w.Message, "if "), w.Message)
			}
		})
	}
}

func TestASwizzleWithAMissingHookInstallsNull(t *testing.T) {
	r := audited(t, parsed(t, prelude+starting("SDK", `+ (void)load {
    Method m = class_getInstanceMethod([UITableView class], @selector(didMoveToWindow)), hook = class_getInstanceMethod([UITableView class], @selector(sdk_missing));
    if (class_addMethod([UITableView class], @selector(didMoveToWindow), method_getImplementation(hook), "v@:"))
        class_replaceMethod([UITableView class], @selector(sdk_missing), method_getImplementation(m), "v@:");
}`)), Options{})
	require.Len(t, r.Findings, 1, r.String())
	assert.Contains(t, r.Findings[0].Message, "null implementation")
}

func TestTheAuditsCallIsNotAtFaultWhereTheLibraryMakesItToo(t *testing.T) {
	r := audited(t, parsed(t, "\n-- Hooks.m --\n"+prelude+category("UIViewController", "sdk", "install", "[NSClassFromString(@\"Settings\") shared]; "+callsOn)+
		"-- Settings.m --\n"+prelude+starting("Settings", "+ (void)shared { static BOOL done; if (!done) { done = YES; [UIViewController install]; } }")), Options{})
	assert.Empty(t, r.Findings, r.String())
	assert.Len(t, r.Checked, 1, r.String())
}

func TestAHookThatIsChosenByUnknownTypesIsNotHeldToOne(t *testing.T) {
	r := audited(t, parsed(t, prelude+`static IMP saved;
static void forFlag(id self, SEL _cmd, BOOL flag) { ((void (*)(id, SEL, BOOL))saved)(self, _cmd, flag); }
`+starting("SDK", `+ (void)load {
    Method m = class_getClassMethod([UIImage class], @selector(imageNamed:));
    if (isFlag(method_copyArgumentType(m, 2))) saved = class_replaceMethod(object_getClass([UIImage class]), @selector(imageNamed:), (IMP)forFlag, method_getTypeEncoding(m));
}`)), Options{})
	assert.Len(t, r.Chains, 1)
	assert.Empty(t, r.Findings, r.String())
}

func TestAnIDOutlivesAnUnrelatedBlock(t *testing.T) {
	before := faultText(t, "libraries/baseline-block")
	ids := func(text string) []string { return allIDs(audited(t, parsed(t, text), Options{})) }
	require.NotEmpty(t, ids(before))
	assert.Equal(t, ids(before), ids(strings.Replace(before, "// dispatch_async", "dispatch_async", 1)))
}

func TestHooksOnExclusiveBranchesAreAlternatives(t *testing.T) {
	hooks, err := Hooks(t.Context(), parsed(t, faultText(t, "libraries/either-branch")), Options{})
	require.NoError(t, err)
	require.Len(t, hooks.All(), 2)
	assert.Equal(t, []string{hooks.All()[1].Name}, hooks.All()[0].Alternatives)
	assert.Contains(t, hooks.String(), "\n  or -[UIViewController(Either) ")
}

func TestStaticFunctionsOfOneNameAreToldApart(t *testing.T) {
	hooks, err := Hooks(t.Context(), parsed(t, faultText(t, "libraries/same-static-name")), Options{})
	require.NoError(t, err)
	calls := map[string]report.CallsOriginal{}
	for _, h := range hooks.All() {
		calls[h.Image] = h.CallsOriginal
	}
	assert.Equal(t, map[string]report.CallsOriginal{"Acme": report.Always, "Beacon": report.Never}, calls)
}

func TestEachCallerOfAWrappingHelperHasAHookOfItsOwn(t *testing.T) {
	hooks, err := Hooks(t.Context(), parsed(t, prelude+`static void after(Class cls, SEL sel, void (^work)(void)) {
    Method m = class_getInstanceMethod(cls, sel);
    IMP original = method_getImplementation(m);
    method_setImplementation(m, imp_implementationWithBlock(^(id me) { ((void (*)(id, SEL))original)(me, sel); work(); }));
}
`+starting("SDK", "+ (void)load {\nafter([UIView class], @selector(layoutSubviews), ^{});\nafter([UIView class], @selector(layoutSubviews), ^{});\n}")), Options{})
	require.NoError(t, err)
	require.Len(t, hooks.All(), 2)
	assert.Equal(t, hooks.All()[1].Line+1, hooks.All()[0].Line)
}

func TestOneCauseIsOneFinding(t *testing.T) {
	var routed, helped, first, second strings.Builder
	for i := range 30 {
		fmt.Fprint(&routed, starting(fmt.Sprint("Screen", i), `+ (void)load { [NSClassFromString(@"Router") add:self]; }`))
		fmt.Fprintf(&first, "- (int)size%d { return 1; }\n", i)
		fmt.Fprintf(&second, "- (int)size%d { return 2; }\n", i)
	}
	for _, sel := range []string{"viewDidLoad", "viewDidLayoutSubviews", "didReceiveMemoryWarning"} {
		fmt.Fprintf(&helped, "@implementation UITableViewController (%[1]s)\n+ (void)load { swap(self, @selector(%[1]s), @selector(sdk_%[1]s)); }\n- (void)sdk_%[1]s { [self sdk_%[1]s]; }\n@end\n", sel)
	}
	for name, text := range map[string]string{
		"classes that register with one router": routed.String() + starting("Router", "+ (void)load {}\n+ (void)add:(Class)screen {}"),
		"two categories with the same methods":  "@implementation UIView (One)\n" + first.String() + "@end\n@implementation UIView (Two)\n" + second.String() + "@end",
		"one helper that changes what is inherited": "static void swap(Class c, SEL a, SEL b) { method_exchangeImplementations(class_getInstanceMethod(c, a), class_getInstanceMethod(c, b)); }\n" +
			helped.String(),
	} {
		r := audited(t, parsed(t, prelude+text), Options{})
		require.Len(t, r.Findings, 1, name)
		assert.GreaterOrEqual(t, len(r.Findings[0].Also), 3, name)
	}
}

// tableSDK hooks the class of each table's delegate, once for each class.
const tableSDK = prelude + `
static void hookClass(Class cls) {
    SEL sel = @selector(tableView:didSelectRowAtIndexPath:), alias = @selector(sdk_tableView:didSelectRowAtIndexPath:);
    Method method = class_getInstanceMethod(cls, sel);
    if (!method) return;
    INSTALL
}
@implementation UITableView (SDK)
+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(setDelegate:)), class_getInstanceMethod(self, @selector(sdk_setDelegate:))); }
- (void)sdk_setDelegate:(id)delegate {
    static NSMutableSet *hooked;
    if (!hooked) hooked = [NSMutableSet new];
    if ([delegate isKindOfClass:[UIViewController class]] && [delegate conformsToProtocol:@protocol(UITableViewDelegate)] && ![hooked containsObject:[delegate class]]) {
        [hooked addObject:[delegate class]];
        hookClass([delegate class]);
    }
    [self sdk_setDelegate:delegate];
}
- (void)sdk_tableView:(id)table didSelectRowAtIndexPath:(id)path { [self sdk_tableView:table didSelectRowAtIndexPath:path]; }
@end`

func TestADelegateAndItsSuperclassAreBothHooked(t *testing.T) {
	with := func(install string) Report {
		return audited(t, parsed(t, strings.Replace(tableSDK, "INSTALL", install, 1)), Options{})
	}
	byAlias := with(`class_addMethod(cls, sel, method_getImplementation(method), "v@:@@");
    class_addMethod(cls, alias, class_getMethodImplementation([UITableView class], alias), "v@:@@");
    method_exchangeImplementations(class_getInstanceMethod(cls, sel), class_getInstanceMethod(cls, alias));`)
	require.NotEmpty(t, byAlias.Findings)
	assert.Equal(t, report.Crash, byAlias.Findings[0].Kind)
	assert.Contains(t, byAlias.Findings[0].When(), "a subclass")
	byBlock := with(`IMP original = method_getImplementation(method);
    class_replaceMethod(cls, sel, imp_implementationWithBlock(^(id me, id table, id path) { ((void (*)(id, SEL, id, id))original)(me, sel, table, path); }), "v@:@@");`)
	assert.False(t, slices.Contains(kinds(byBlock.Findings), report.Crash), byBlock.String())
}
