package audit

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func exchange(class, sel, hook string) string {
	return "method_exchangeImplementations(class_getInstanceMethod(" + class + ", @selector(" + sel + ")), class_getInstanceMethod(" + class + ", @selector(" + hook + ")));"
}

// hookedBy is a program whose +load has some code, beside a saved implementation and some more.
func hookedBy(load, more string) string {
	return "static IMP saved;\n" + more + "\n" + starting("SDK", "+ (void)load {\n"+load+"\n}")
}

// The examples of the kinds follow the commonest advice. These follow the rest.
func TestFollowingTheAdviceEndsTheFinding(t *testing.T) {
	const (
		callsSaved = "static void hook(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }"
		replace    = `saved = class_replaceMethod([Store class], @selector(save), (IMP)hook, "v@:");`
		store      = "@implementation Store : NSObject\n- (void)save {}\n@end\n"
		heir       = "@implementation Base : NSObject\n- (void)save {}\n@end\n@implementation Store : Base\n@end\n"
		bare       = "@implementation Store : NSObject\n@end\n"
		aliased    = "@implementation Store (SDK)\n- (void)sdk_save { [self sdk_save]; }\n@end\n"
		sized      = `Method m = class_getInstanceMethod([UIView class], @selector(setHidden:)); saved = method_getImplementation(m); method_setImplementation(m, `
	)
	again := strings.Replace(aliased, "SDK", "Again", 1) + "static void hookStore(void) { " + exchange("[Store class]", "save", "sdk_save") + " }"
	for name, c := range map[string]struct{ source, advice, old, new string }{
		"a hook in another class sends its own name": {
			hookedBy(`saved = method_setImplementation(class_getInstanceMethod([Store class], @selector(save)), class_getMethodImplementation([Hooks class], @selector(sdk_save)));`,
				store+starting("Hooks", "- (void)sdk_save { [self sdk_save]; }")),
			"call the saved implementation", "[self sdk_save];", "((void (*)(id, SEL))saved)(self, _cmd);",
		},
		"the saved original is null, as it was inherited": {
			hookedBy(replace, heir+callsSaved), "call the superclass's", "))saved)", "))(saved ?: class_getMethodImplementation([Base class], _cmd)))",
		},
		"the saved original is null, as there was none": {hookedBy(replace, bare+callsSaved), "only if it is not NULL", "{ ((void", "{ if (saved) ((void"},
		"an exchange runs twice": {
			hookedBy("for (int i = 0; i < 2; i++) install();", store+aliased+"static void install(void) { "+exchange("[Store class]", "save", "sdk_save")+" }"),
			"under dispatch_once", exchange("[Store class]", "save", "sdk_save"), "static dispatch_once_t once; dispatch_once(&once, ^{ " + exchange("[Store class]", "save", "sdk_save") + " });",
		},
		"a subclass is hooked again by the same name": {
			hookedBy(exchange("[Base class]", "save", "sdk_save")+"\nhookStore();", strings.Replace(heir, "Store : Base\n", "Store : Base\n- (void)save { [super save]; }\n", 1)+
				strings.Replace(aliased, "Store", "Base", 1)+again),
			"remove the second swizzle and its hook", again, "static void hookStore(void) {}",
		},
		"the hook is misspelt": {hookedBy(exchange("[Store class]", "save", "sdk_sav"), store+aliased), "spelling", "sdk_sav)", "sdk_save)"},
		"the hook of a system class is misspelt, and has no underscore": {
			hookedBy(exchange("[UIViewController class]", "viewDidLoad", "sdkViewDidLod"), "@implementation UIViewController (SDK)\n- (void)sdkViewDidLoad { [self sdkViewDidLoad]; }\n@end"),
			"spell", "sdkViewDidLod)", "sdkViewDidLoad)",
		},
		"the hooked selector is misspelt": {
			hookedBy(exchange("[UIViewController class]", "viewDidLod", "sdk_viewDidLoad"), "@implementation UIViewController (SDK)\n- (void)sdk_viewDidLoad { [self sdk_viewDidLoad]; }\n@end"),
			"spell the selector as viewDidLoad", "(viewDidLod)", "(viewDidLoad)",
		},
		"the hook is on the abstract class of a cluster": {
			hookedBy(exchange("[NSMutableArray class]", "addObject:", "sdk_add:"), "@implementation NSMutableArray (SDK)\n- (void)sdk_add:(id)item { [self sdk_add:item]; }\n@end"),
			"object_getClass", "[NSMutableArray class]", "object_getClass([NSMutableArray new])",
		},
		"the hook of a class method is added to the class": {
			hookedBy(`Class cls = [Store class]; Method m = class_getClassMethod([Store class], @selector(save)), hook = class_getClassMethod([Store class], @selector(sdk_save));
if (class_addMethod(cls, @selector(save), method_getImplementation(hook), "v@:")) class_replaceMethod(cls, @selector(sdk_save), method_getImplementation(m), "v@:");
else method_exchangeImplementations(m, hook);`, strings.ReplaceAll(store+aliased, "- (", "+ (")),
			"the metaclass", "cls = [Store class]", "cls = object_getClass([Store class])",
		},
		"a class that was not given may only inherit -init": {
			hookedBy("/* own */"+exchange("[AppDelegate class]", "init", "sdk_init"), "@implementation AppDelegate (SDK)\n- (id)sdk_init { return [self sdk_init]; }\n@end"),
			"a method of its own first", "/* own */", `class_addMethod([AppDelegate class], @selector(init), class_getMethodImplementation([AppDelegate class], @selector(init)), "@@:");`,
		},
		"a block takes _cmd": {
			hookedBy(sized+"imp_implementationWithBlock(^(id me, SEL sel, BOOL hidden) { ((void (*)(id, SEL, BOOL))saved)(me, @selector(setHidden:), hidden); }));", ""),
			"remove the SEL parameter", "SEL sel, ", "",
		},
		"a function takes no _cmd": {
			hookedBy(sized+"(IMP)hook);", "static void hook(id self, BOOL hidden) { ((void (*)(id, SEL, BOOL))saved)(self, @selector(setHidden:), hidden); }"),
			"add the parameter SEL _cmd", "id self, BOOL", "id self, SEL _cmd, BOOL",
		},
		"a hook takes another type": {
			hookedBy(sized+"(IMP)hook);", "static void hook(id self, SEL _cmd, double hidden) { ((void (*)(id, SEL, BOOL))saved)(self, _cmd, hidden); }"),
			"the method's parameter types", "double hidden", "BOOL hidden",
		},
		"a hook passes on too little": {
			hookedBy(sized+"(IMP)hook);", callsSaved), "pass each on", callsSaved, "static void hook(id self, SEL _cmd, BOOL hidden) { ((void (*)(id, SEL, BOOL))saved)(self, _cmd, hidden); }",
		},
		"a category has the app delegate's method": {
			"@implementation AppDelegate (SDK)\n- (void)applicationDidBecomeActive:(id)app {}\n@end", "hook the method",
			"- (void)applicationDidBecomeActive:(id)app {}",
			`+ (void)load { class_addMethod(self, @selector(applicationDidBecomeActive:), imp_implementationWithBlock(^(id me, id app) {}), "v@:@"); ` + exchange("self", "applicationDidBecomeActive:", "sdk_active:") + " }\n- (void)sdk_active:(id)app { [self sdk_active:app]; }",
		},
		"a hook has a common name": {
			hookedBy(exchange("[UIView class]", "layoutSubviews", "swizzled_layout"), "@implementation UIView (SDK)\n- (void)swizzled_layout { [self swizzled_layout]; }\n@end"),
			"a prefix of your own", "swizzled_", "sdk_",
		},
		"an inherited +initialize exchanges": {
			strings.Replace(store, "- (void)save", "+ (void)initialize { "+exchange("[Store class]", "save", "sdk_save")+" }\n- (void)save", 1) + aliased,
			"only if self == [Store class]", "initialize { ", "initialize { if (self == [Store class]) ",
		},
		"a +initialize keeps its thread": {
			"static pthread_t mainThread;\n" + starting("SDK", "+ (void)initialize { if (self == [SDK class]) mainThread = pthread_self(); }"), "in +load", "initialize", "load",
		},
		"a +initialize waits for the main thread": {
			starting("SDK", "+ (void)initialize { if (![NSThread isMainThread]) dispatch_sync(dispatch_get_main_queue(), ^{}); }"), "dispatch_async", "dispatch_sync", "dispatch_async",
		},
		"a +load sends load to super": {"@implementation UILabel (SDK)\n+ (void)load { [super load]; }\n@end", "remove [super load]", "[super load];", ""},
	} {
		t.Run(name, func(t *testing.T) {
			wrong := audited(t, parsed(t, prelude+c.source), Options{})
			shown := slices.Concat(wrong.Findings, wrong.Warnings)
			require.Len(t, shown, 1, wrong.String())
			assert.Contains(t, shown[0].Fix, c.advice, wrong.String())
			require.Contains(t, c.source, c.old)
			right := audited(t, parsed(t, prelude+strings.ReplaceAll(c.source, c.old, c.new)), Options{})
			assert.Empty(t, slices.Concat(right.Findings, right.Warnings), right.String())
		})
	}
}
