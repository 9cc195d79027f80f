package audit

import (
	"strings"
	"testing"

	"github.com/objcspec/objcspec/props/audit/report"
)

// Each case is a sound library with one line changed, or one that only looks so.

func TestASwizzleThatStandsTwiceIsFound(t *testing.T) {
	const swizzle = "hook([UIView class], @selector(layoutSubviews), @selector(acme_layoutSubviews));"
	in := func(method, body string) string {
		return addOrExchange + `@implementation UIView (Acme)
+ (void)` + method + ` { ` + body + ` }
- (void)acme_layoutSubviews { [self acme_layoutSubviews]; }
- (void)acme_sizeToFit { [self acme_sizeToFit]; }
@end`
	}
	assertVerdicts(t, map[string]verdict{
		"in a +load":                {in("load", swizzle+"\nhook(self, @selector(sizeToFit), @selector(acme_sizeToFit));\n"+swizzle), neverRuns, "it is exchanged twice"},
		"in a +start":               {in("acme_start", swizzle+"\n"+swizzle), neverRuns, "it is exchanged twice"},
		"around the work it is for": {source: in("load", swizzle+"\nwarmUp();\n"+swizzle)},
	})
}

func TestAHooksCallOfTheOriginalIsRead(t *testing.T) {
	withBody := func(body string) string {
		return addOrExchange + `static BOOL isMocking = YES;
@implementation UIView (Acme)
+ (void)load { hook(self, @selector(addSubview:), @selector(acme_addSubview:)); }
- (void)acme_addSubview:(id)view { ` + body + ` }
@end`
	}
	const callsOn = "[self acme_addSubview:view];\n"
	saving := func(variable string) string {
		return prelude + `static IMP savedLayout = NULL, savedSize;
static void layout(id self, SEL _cmd) { ((void (*)(id, SEL))savedLayout)(self, _cmd); }
@implementation UIView (Acme)
+ (void)load { ` + variable + ` = method_setImplementation(class_getInstanceMethod(self, @selector(layoutSubviews)), (IMP)layout); }
@end`
	}
	crash := []report.Kind{report.Crash}
	assertVerdicts(t, map[string]verdict{
		"it stands twice":          {withBody(callsOn + "track(view);\n" + callsOn), []report.Kind{report.HookRunsTwice}, "calls the original -addSubview: twice"},
		"twice, under a condition": {source: withBody("if (isEarly()) " + callsOn + callsOn), text: "warning: hook-runs-twice: if"},
		"again, for another view":  {source: withBody(callsOn + "[self acme_addSubview:badge()];")},

		"the hooked selector, on a branch that no run takes": {withBody("if (!isMocking) [self addSubview:view];"), crash, "calls itself"},
		"the hooked selector, for another view":              {source: withBody("if (!isMocking) [self addSubview:badge()];")},

		"through the variable that was set": {source: saving("savedLayout")},
		"through a copy of one that nothing sets, if it is set": {
			strings.Replace(saving("savedSize"), "((void (*)(id, SEL))savedLayout)(self, _cmd);", "if (savedLayout) { void (*next)(id, SEL) = (void *)savedLayout; next(self, _cmd); }", 1),
			[]report.Kind{report.HookSkipsOriginal}, "never calls the original",
		},
		"through one that nothing sets": {saving("savedSize"), crash, "meets a null implementation"},
	})
}

func TestASlipIsFoundInAClassThatIsNotThere(t *testing.T) {
	const launching = "application:didFinishLaunchingWithOptions:"
	plugin := func(hooked, hook, declaration string) string {
		return prelude + `@implementation AppDelegate (Acme)
+ (void)load { ` + exchange("self", hooked, hook) + ` }
` + declaration + `:(id)app didFinishLaunchingWithOptions:(id)options { return [(id)self pushApplication:app didFinishLaunchingWithOptions:options]; }
@end`
	}
	const hook, sound = "pushApplication:didFinishLaunchingWithOptions:", "- (BOOL)pushApplication"
	assertVerdicts(t, map[string]verdict{
		"none":                          {source: plugin(launching, hook, sound), text: "It checked 1 place"},
		"a misspelt hook":               {plugin(launching, "pushApplicaton:didFinishLaunchingWithOptions:", sound), neverRuns, "spell the selector as " + hook},
		"a misspelt method":             {plugin("application:didFinishLaunchingWithOption:", hook, sound), neverRuns, "spell the selector as " + launching},
		"a hook without a result":       {plugin(launching, hook, "- (void)pushApplication"), []report.Kind{report.WrongSignature}, "returns nothing"},
		"a hook that is a class method": {plugin(launching, hook, "+ (BOOL)pushApplication"), neverRuns, "only +pushApplication"},
		"a hook that is not there":      {source: plugin(launching, "vendorLaunching:", sound), text: "the input has no code for either method"},
	})
}

func TestASelectorThatCannotBeWrittenIsSentToo(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"<<": {source: prelude + `static void append(id self, SEL _cmd) {}
@implementation Pipe : NSObject
+ (void)load { class_addMethod(self, sel_registerName("<<"), (IMP)append, "v@:"); }
@end`, text: "It checked 1 place"},
	})
}

func TestAMethodIsNamedByTheDescriptionOfASystemProtocol(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"found by its name": {source: prelude + `static void active(id self, SEL _cmd, id app) {}
@implementation Delegate : NSObject
+ (void)load {
    struct objc_method_description d = protocol_getMethodDescription(objc_getProtocol("UIApplicationDelegate"), @selector(applicationDidBecomeActive:), NO, YES);
    class_replaceMethod(self, d.name, (IMP)active, d.types);
}
@end`, text: "No findings. "},
	})
}

func TestNoOverloadRunsInPlaceOfAnother(t *testing.T) {
	assertVerdicts(t, map[string]verdict{
		"the first calls the second": {source: prelude + `__attribute__((overloadable)) void note(int level, int code);
__attribute__((overloadable)) void note(int level) { note(level, 0); }
__attribute__((overloadable)) void note(int level, int code) { method_setImplementation(methodFor(code), NULL); }
int main(void) { note(1); }`, text: "unchecked: the call of method_setImplementation in note()"},
	})
}
