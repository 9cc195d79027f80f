package audit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/audit/report"
)

func listedMethods(t *testing.T, source string) []string {
	t.Helper()
	hooks, err := Hooks(t.Context(), parsed(t, source), Options{})
	require.NoError(t, err)
	return hookedMethods(Report{Chains: hooks.Chains})
}

func TestAPlaceThatChangesNothingIsNotChecked(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		reason report.Reason
	}{
		"a helper that looks and gives up": {`static void hook(Class c, SEL sel, IMP imp) {
	Method m = class_getInstanceMethod(c, sel);
	if (m && method_getNumberOfArguments(m) == 2) method_setImplementation(m, imp);
}
static void plain(id me, SEL s) {}
@implementation SDK + (void)load { hook([UIView class], @selector(updateConstraints), (IMP)plain); }
+ (void)start { hook(class_getSuperclass([NSObject class]), @selector(setFrame:), (IMP)plain); } @end`, report.ChangedNothing},
		"a hook under a name that is not known": {`static void plain(id me, SEL s) {}
@implementation SDK + (void)load { class_addMethod([UIView class], NSSelectorFromString(decode(@"c2V0")), (IMP)plain, "v@:"); } @end`, report.UnknownArguments},
		"a pointer that nobody calls": {`void *exchange; @implementation SDK + (void)load { exchange = dlsym(RTLD_DEFAULT, "method_exchangeImplementations"); } @end`, report.NotReached},
	} {
		r := audited(t, parsed(t, c.source), Options{})
		require.Len(t, r.Unchecked, 1, "%s\n%s", name, r)
		assert.Equal(t, c.reason, r.Unchecked[0].Reason, name)
	}
}

func TestASwizzleThroughAPointerIsJudged(t *testing.T) {
	for _, pointer := range []string{`dlsym(RTLD_DEFAULT, "method_exchangeImplementations")`, `method_exchangeImplementations`} {
		r := audited(t, parsed(t, `@implementation UIView (Acme)
+ (void)load { void (*exchange)(Method, Method) = `+pointer+`;
	exchange(class_getInstanceMethod(self, @selector(layoutSubviews)), class_getInstanceMethod(self, @selector(acme_layout))); }
- (void)acme_layout { [self layoutSubviews]; }
@end`), Options{})
		assert.Equal(t, []report.Kind{report.Crash}, kinds(r.Findings), pointer)
		assert.Len(t, r.Checked, 1, pointer)
	}
}

func TestTheAuditGetsPastWhatAnAppWouldSetUp(t *testing.T) {
	const rootsHelper = `@implementation NSObject (Acme) - (void)acme_swap:(SEL)a with:(SEL)b { swap([self class], a, b); }
- (void)acme_addObject:(id)o { [self acme_addObject:o]; } @end `
	for name, c := range map[string]struct{ source, method string }{
		"a receiver that is not known": {swapHelper + rootsHelper + `@implementation SDK + (void)load { [someSet() acme_swap:@selector(addObject:) with:@selector(acme_addObject:)]; } @end`, "-[? addObject:]"},
		"a swizzler that is handed over": {screens(`@implementation Swizzler + (void)exchange:(SEL)a with:(SEL)b { swap([UIViewController class], a, b); } @end
			static Class given; @implementation SDK + (void)start { [given exchange:@selector(viewDidLoad) with:@selector(acme_viewDidLoad)]; } @end`), "-[UIViewController viewDidLoad]"},
		"a method that is sought in a list": {`static IMP old; static void traced(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
			static void hook(Class c, SEL sel) { unsigned n; Method found = NULL, *methods = class_copyMethodList(c, &n);
				for (unsigned i = 0; i < n; i++) if (method_getName(methods[i]) == sel) { found = methods[i]; break; }
				if (found) old = method_setImplementation(found, (IMP)traced); }
			@implementation SDK + (void)trace:(Class)c { hook(c, @selector(resume)); } @end`, "-[? resume]"},
		"an assertion":                 {screens(`static id key; @implementation SDK + (void)start { NSAssert(key, @"no key"); INSTALL; } @end`), "-[UIViewController viewDidLoad]"},
		"a call that throws":           {screens(`@implementation SDK + (void)check { @throw @"no"; } + (void)start { [self check]; INSTALL; } @end`), "-[UIViewController viewDidLoad]"},
		"an -init that is unavailable": {screens(`@implementation SDK - (id)init { @throw @"no"; } - (void)start { INSTALL; } @end`), "-[UIViewController viewDidLoad]"},
	} {
		r := audited(t, parsed(t, c.source), Options{})
		assert.Equal(t, []string{c.method}, hookedMethods(r), "%s\n%s", name, r)
		assert.Empty(t, r.Unchecked, name)
		assert.Empty(t, r.Findings, name)
	}
}

func TestAHookIsTakenOutOnlyAfterItWasPutIn(t *testing.T) {
	r := audited(t, parsed(t, `static NSMutableDictionary *saved;
static void quiet(id me, SEL s) {}
@implementation Muter
+ (void)mute:(SEL)sel in:(Class)c {
	saved = [NSMutableDictionary dictionary];
	saved[NSStringFromSelector(sel)] = [NSValue valueWithPointer:method_setImplementation(class_getInstanceMethod(c, sel), (IMP)quiet)];
}
+ (void)restore:(SEL)sel in:(Class)c { method_setImplementation(class_getInstanceMethod(c, sel), [saved[NSStringFromSelector(sel)] pointerValue]); }
@end`), Options{})
	assert.Len(t, r.Checked, 2, r.String())
}

func TestStaticFunctionsOfOneNameAreEachReached(t *testing.T) {
	file := func(name string) string {
		return "-- " + name + `.m --
static IMP old; static void *kept;
static void traced(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
static void install(void) { old = method_setImplementation(class_getInstanceMethod([UIView class], @selector(` + name + `)), (IMP)traced); }
void keep_` + name + "(void) { kept = install; }\n"
	}
	r := audited(t, parsed(t, "executable app\n"+file("layoutSubviews")+file("updateConstraints")), Options{})
	assert.Len(t, r.Checked, 2, r.String())
}

func TestTheHooksOfAGeneralAPIAreListed(t *testing.T) {
	const source = `@implementation NSObject (Tap)
+ (void)tap:(SEL)sel withBlock:(void (^)(void))block {
	IMP old = class_getMethodImplementation(self, sel);
	class_replaceMethod(self, sel, imp_implementationWithBlock(^(id me) { block(); ((void (*)(id, SEL))old)(me, sel); }), "v@:");
}
@end`
	assert.Equal(t, []string{"-[? ?]"}, listedMethods(t, source))
	assert.Equal(t, []string{"-[? ?]"}, hookedMethods(audited(t, parsed(t, source), Options{})))
}

func TestHooksThatAreAskedOfAbsentCodeAreListedAndStayUnchecked(t *testing.T) {
	r := audited(t, parsed(t, tracking(`swizzle(self, @selector(viewWillAppear:), @selector(acme_viewWillAppear:));
		[Kit hook:@selector(tableView:didSelectRowAtIndexPath:) of:someClass() with:^{}];`)), Options{})
	assert.Equal(t, []string{"-[UITableViewController viewWillAppear:]", "-[? tableView:didSelectRowAtIndexPath:]"}, hookedMethods(r))
	assert.Contains(t, r.Chains[0].Hooks[0].Trigger, "if that swizzles")
	assert.Len(t, r.Unchecked, 2)
}

func TestAScanGivesOneHookOnAnUnknownClass(t *testing.T) {
	const scan = `static void seen(id me, SEL s, id connection) { NSLog(@"done"); }
@implementation Sniffer + (void)start {
	[NSURLConnection class]; [UIView class]; [NSData class];
	unsigned count; Class *all = objc_copyClassList(&count);
	for (unsigned i = 0; i < count; i++) { BODY }
} @end`
	const hook = `class_replaceMethod(all[i], @selector(connectionDidFinishLoading:), (IMP)seen, "v@:@");`
	byList := `unsigned n; Method *methods = class_copyMethodList(all[i], &n);
		for (unsigned m = 0; m < n; m++) if (method_getName(methods[m]) == @selector(connectionDidFinishLoading:)) { ` + hook + ` }`
	assert.Equal(t, []string{"-[? connectionDidFinishLoading:]"}, listedMethods(t, strings.Replace(scan, "BODY", byList, 1)))

	byTest := strings.NewReplacer("BODY", `if (all[i] != self && isDelegate(all[i])) `+hook, "[NSURLConnection class]; [UIView class]; [NSData class];", "").Replace(scan)
	assert.Equal(t, []string{"-[? connectionDidFinishLoading:]"}, listedMethods(t, byTest+` void use(void) { [UIView class]; [NSData class]; }`))
}

func TestEachSelectorThatASwizzlerKeepsIsAPlace(t *testing.T) {
	r := audited(t, parsed(t, `static IMP old;
static void traced(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
@interface Swizzler : NSObject { SEL kept; } @end
@implementation Swizzler
- (id)initWithHooked:(SEL)sel { kept = sel; return self; }
- (void)activate { old = method_setImplementation(class_getInstanceMethod([UIView class], kept), (IMP)traced); }
@end
static id later;
@implementation SDK
+ (void)load {
	[[[Swizzler alloc] initWithHooked:@selector(layoutSubviews)] activate];
	later = [[Swizzler alloc] initWithHooked:@selector(updateConstraints)];
}
@end`), Options{})
	assert.Len(t, r.Checked, 2, r.String())
	require.Len(t, r.Unchecked, 1)
	assert.Contains(t, r.Unchecked[0].Message, "updateConstraints")
}

func TestAHelperThatPicksItsMethodFromAListHasPlaces(t *testing.T) {
	r := audited(t, parsed(t, `static IMP old;
static void traced(id me, SEL s) { ((void (*)(id, SEL))old)(me, s); }
static void hook(Class c, SEL sel) {
	unsigned n; Method *methods = class_copyMethodList(c, &n);
	for (unsigned i = 0; i < n; i++) if (method_getName(methods[i]) == sel) old = method_setImplementation(methods[i], (IMP)traced);
}
@implementation Task - (void)start {} - (void)stop {}
+ (void)load { hook(self, @selector(start)); if (0) hook(self, @selector(stop)); }
@end`), Options{})
	require.Len(t, r.Unchecked, 1, r.String())
	assert.Contains(t, r.Unchecked[0].Message, "for stop")
}
