package source_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

// read returns the program of a text, and the reader's notes on it.
func read(t testing.TB, text string, defines ...string) (model.Program, string) {
	t.Helper()
	r := source.Reader{Defines: defines}
	read, err := r.Read("t.m", strings.NewReader(text))
	require.NoError(t, err)
	return read[0].Program, notesOf(r)
}

func notesOf(r source.Reader) string {
	var lines []string
	for _, note := range r.Notes {
		lines = append(lines, note.String())
	}
	return strings.Join(lines, "\n")
}

// logs runs a program that must not die, and joins what it logs with |.
func logs(t testing.TB, p model.Program) string {
	t.Helper()
	trace, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	require.False(t, trace.Died(), "%v", trace.Lines())
	return strings.Join(trace.Logs(), "|")
}

func opaqueIn(p model.Program) []string {
	var texts []string
	for s := range p.Statements() {
		if opaque, ok := s.(model.Opaque); ok {
			texts = append(texts, opaque.Text)
		}
	}
	return texts
}

type logCase struct{ name, text, logs string }

// checkLogs also prints each program and reads it back.
func checkLogs(t *testing.T, cases []logCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			p, _ := read(t, c.text)
			assert.Empty(t, opaqueIn(p))
			assert.Equal(t, c.logs, logs(t, p))
			again, _ := read(t, p.Source())
			assert.Equal(t, c.logs, logs(t, again), "printed as:\n%s", p.Source())
		})
	}
}

var statementCases = []logCase{
	{"for", `for (int i = 0; i < 5; i++) { if (i == 1) continue; if (i == 3) break; NSLog(@"%d", i); }`, "0|2"},
	{"do", `int main() { int i = 0; do { if (++i == 2) continue; NSLog(@"%d", i); } while (i < 3); do NSLog(@"once"); while (0); }`, "1|3|once"},
	{"break in a do that runs once", `int main() { do { NSLog(@"a"); break; NSLog(@"b"); } while (0); NSLog(@"c"); }`, "a|c"},
	{"for in", `int main() { id last; for (NSString *s in @[@"a", @"b"]) NSLog(@"%@", s); for (last in @[@"c"]) { NSLog(@"%@", last); } }`, "a|b|c"},
	{"switch", `enum { A, B = 4, C };
		int main() { for (int i = 0; i < 8; i++) switch (i) {
			case A: NSLog(@"a"); case B: { NSLog(@"b"); break; }
			default: continue;
			case C ... 6: NSLog(@"c"); } }`, "a|b|b|c|c"},
	{"goto", `int main() { int n = 0; again: if (++n < 3) goto again; if (n) { goto out; } n = 9; out: NSLog(@"%d", n); }`, "3"},
	{"try", `int main() { @try { NSLog(@"try"); } @catch (NSException *e) { NSLog(@"catch"); } @finally { NSLog(@"finally"); } }`, "try|finally"},
	{"throw", `int main() { @try { @throw @"x"; NSLog(@"no"); } @catch (id e) { NSLog(@"%@", e); } @catch (...) { NSLog(@"no"); } }`, "x"},
	{"return through finally", `int f(void) { @try { @try { return 7; } @finally { NSLog(@"inner"); } } @finally { NSLog(@"outer"); } return 0; }
		int main() { NSLog(@"%d", f()); }`, "inner|outer|7"},
	{"synchronized", `int main() { @synchronized ([NSObject class]) { NSLog(@"in"); } }`, "in"},
	{"statics", `int next(void) { static int n = 5; return n++; } int other(void) { static int n; return ++n; }
		int main() { next(); other(); NSLog(@"%d %d", next(), other()); }`, "6 2"},
	{"shadowing", `int x = 1; int main() { NSLog(@"%d", x); int x = 2; { static int x = 3; NSLog(@"%d", x); } NSLog(@"%d", x); }`, "1|3|2"},
	{"constructors", `__attribute__((constructor)) static void c(void) { NSLog(@"c"); }
		static void b(void) __attribute__((constructor(102)));
		static void b(void) { NSLog(@"b"); }
		static __attribute__((destructor)) void z(void) { NSLog(@"z"); }
		void __attribute__((constructor(101))) a(void) { NSLog(@"a"); }
		int main() { NSLog(@"main"); c(); }`, "a|b|c|main|c|z"},
}

func TestStatements(t *testing.T) { checkLogs(t, statementCases) }

var expressionCases = []logCase{
	{"precedence", `int two = 2; NSLog(@"%d %d %d", 1 + two * 3 << 1, -two & ~1 | 1, !two || two > 1 && two != 3);`, "14 -1 1"},
	{"literals", `NSLog(@"%d %d %d %d %s" @"!", 0x1F, 010, 'a', 3UL, "a\tb\x41\101\u00e9" "c");`, "31 8 97 3 a\tbAAéc!"},
	{"the names of functions", `static NSString *f(void) { NSLog(@"%s", __PRETTY_FUNCTION__); }
		int main(int argc, const char * argv[]) { NSLog(@"%s: %s", __func__, __PRETTY_FUNCTION__); f(); }`, "main: int main(int, const char **)|NSString *f(void)"},
	{"updates", `int main() { int a = 1, b = a++, c = ++a; a *= 2; NSLog(@"%d %d %d %d", a, b, c, (a--, a)); }`, "6 1 3 5"},
	{"choices", `id none = nil; NSLog(@"%@ %@", none ?: @"a", none ? @"b" : @"c");`, "a c"},
	{"subscripts", `int main() { NSArray<NSString *> *a = @[@"x", @"y"]; NSDictionary *d = @{@"k": @"v"}; int i = 1; NSLog(@"%@ %@ %@", a[0], a[i], d[@"k"]); }`, "x y v"},
	{"arrays", `int main() { SEL sels[] = {@selector(a), @selector(b:c:)}; int zeros[2]; zeros[1] = 4;
		for (NSUInteger i = 0; i < sizeof(sels) / sizeof(SEL); ++i) NSLog(@"%s %d", sel_getName(sels[i]), zeros[1]); }`, "a 4|b:c: 4"},
	{"structs", `typedef struct { int a; const char *b; } Pair; static Pair pairs[] = {{1, "x"}, {.b = "y"}};
		void set(Pair *p) { p->a = 9; }
		int main() { Pair p; set(&p); NSLog(@"%d %d %s", p.a, pairs[1].a, pairs[1].b); }`, "9 0 y"},
	{"pointers", `void set(int *p) { *p = 3; } int twice(int n) { return 2 * n; }
		int main() { int n; set(&n); int (*f)(int) = &twice; NSLog(@"%d %d", (*f)(n), f(1)); }`, "6 2"},
	{"blocks", `typedef int (^Counter)(void);
		int main() { __block int n = 0; int copied = 1; Counter c = ^int { return n += copied; }; copied = 5; c();
			void (^show)(int) = ^(int x) { NSLog(@"%d %s", x, __func__); }; show(c()); }`, "2 main_block_invoke_2"},
	{"a block that names itself", `int main() { __block void (^f)(int) = ^(int n) { NSLog(@"%d", n); if (n) f(n - 1); }; f(1); }`, "1|0"},
	{"statement expressions", `int main() { int n = 0; int a = ({ n = 2; n + 1; }); int b = n > 5 ? ({ NSLog(@"no"); 1; }) : ({ n * 2; }); NSLog(@"%d %d %d", n, a, b); }`, "2 3 4"},
	{"unknown values still evaluate their operands", `int f(int n) { NSLog(@"%d", n); return n; }
		int main() { CGRect r = CGRectMake(f(1) * 0.5, 0, 0, 0); r.size.width = f(2); CGPoint p = (CGPoint){f(3), 0}; va_arg(list, NSString *); }`, "1|2|3"},
	{"parentheses around an unknown name are no cast", `@implementation A + (void)set:(id)a and:(id)b { NSLog(@"%s", __func__); } @end
		[A set:(Thing) and:(Kind)nil]; [(thing) run];`, "+[A set:and:]"},
	{"objc_super", `@implementation A : NSObject - (void)run { NSLog(@"A"); } @end
		@implementation B : A - (void)run { struct objc_super s = {.super_class = [A class], .receiver = self};
			((void (*)(struct objc_super *, SEL))objc_msgSendSuper)(&s, _cmd); } @end
		[[B new] run];`, "A"},
}

func TestExpressions(t *testing.T) { checkLogs(t, expressionCases) }

var classCases = []logCase{
	{"properties", `@interface A : NSObject
		@property (nonatomic, getter=isOn, setter=turn:) BOOL on;
		@property (nonatomic, copy, nullable) NSString *first, *last NS_AVAILABLE_IOS(8_0);
		@property (readonly) int count;
		@property void (^done)(void);
		@end
		@interface A () @property (readwrite) int count; @end
		@implementation A
		@synthesize last = family;
		- (void)show { NSLog(@"%@ %@ %d %d", _first, family, self->_count, [self isOn]); }
		@end
		int main() { A *a = [A new]; a.first = a.last = @"x"; a.count++; a.count += 2; a.on = YES; [a show]; [a turn:NO];
			a.done = ^{ NSLog(@"%d", a.on); }; a.done(); }`, "x x 3 1|0"},
	{"an update evaluates its receiver once", `@interface A : NSObject @property int n; @end
		@implementation A + (A *)shared { static A *a; NSLog(@"shared"); return a = a ?: [A new]; } @end
		A.shared.n += 2; NSLog(@"%d", A.shared.n);`, "shared|shared|2"},
	{"dynamic properties, and those of protocols and categories, have no accessors", `@protocol P <NSObject> @optional @property int p, q; @end
		@interface A : NSObject <P> @property int d; @property (class) int c; @end
		@interface A (More) @property int m; @end
		@implementation A @dynamic d; @synthesize q; @end
		for (NSString *s in @[@"p", @"q", @"d", @"c", @"m"]) NSLog(@"%d", [A instancesRespondToSelector:NSSelectorFromString(s)]);`, "0|1|0|0|0"},
	{"instance variables are inherited", `@interface A<T> : NSObject { @protected int n; } @end @implementation A @end
		@interface B : A<id> @end @implementation B { int m; } - (void)run { n = 1; m = 2; int m = 5; NSLog(@"%d %d %d", n, m, self->m); } @end
		[[B new] run];`, "1 5 2"},
	{"super and dots", `@implementation A : NSObject - (id)name { return @"a"; } @end
		@implementation B : A - (id)name { return [super.name stringByAppendingString:@"b"]; } @end
		NSLog(@"%@", B.new.name);`, "ab"},
	{"selectors with empty parts", `@implementation A + (void)add:(int)a :(int)b, ...; { NSLog(@"%d %s", a + b, __PRETTY_FUNCTION__); } @end [A add:1 :2, nil];`, "3 +[A add::]"},
	{"weakify", `#define weakify(x) try {} @finally {} __weak typeof(x) weak_##x = x;
		@implementation A - (void)run { @weakify(self) __weak __typeof__(self) weakSelf = self;
			^{ @strongify(self); NSLog(@"%d", self == weakSelf); }(); } @end [[A new] run];`, "1"},
	{"a macro that defines a method", `@implementation A RCT_EXPORT_METHOD(show:(NSString *)text) { NSLog(@"%@", text); }
		RCT_REMAP_METHOD(js, hide:(id)a and:(id)b) { NSLog(@"%s", __func__); } @end [[A new] show:@"x"]; [[A new] hide:nil and:nil];`, "x|-[A hide:and:]"},
	{"annotations", `NS_ASSUME_NONNULL_BEGIN
		typedef NS_ENUM(NSInteger, Mode) { ModeA = 1 << 2, ModeB API_AVAILABLE(ios(13.0)), } NS_SWIFT_NAME(M);
		FOUNDATION_EXPORT NSString *_Nonnull const Key;
		ACME_EXTERN void run(Mode mode) ACME_DEPRECATED("no");
		API_AVAILABLE(ios(13.0)) __attribute__((visibility("default")))
		@interface A : NSObject - (instancetype)init NS_DESIGNATED_INITIALIZER; @end
		NS_ASSUME_NONNULL_END
		NSString *const Key = @"key";
		void run(Mode mode) { if (@available(iOS 13, *)) NSLog(@"%@ %d", Key, (int)mode); }
		int main() { run(ModeB); }`, "key 5"},
}

func TestClasses(t *testing.T) { checkLogs(t, classCases) }

var macroCases = []logCase{
	{"arguments", "#define TWICE(x) x; x\n#define LOG(format, ...) NSLog(@format, ##__VA_ARGS__)\nTWICE(LOG(\"a\")); LOG(\"%d%d\", 1, (2, 3));", "a|a|13"},
	{"strings and pasting", "#define S(x) #x\n#define X(x) S(x)\n#define CAT(a, b) a##b\n#define N 4\nNSLog(@\"%s %s %d %s\", S(N + \"q\"), X(N), CAT(1, 2), X(CAT(, N)));", `N + "q" 4 12 4`},
	{"a macro does not expand inside itself", "int a = 1, f = 3;\n#define a (a + 1)\n#define f(x) x\nNSLog(@\"%d %d\", a, f);", "2 3"},
	{"a macro over several lines defines a class", "#define CLASS(name) \\\n@implementation name \\  \n+ (void)load { NSLog(@#name); } \\\n@end\nCLASS(A) CLASS(B)", "A|B"},
	{"an argument is expanded once", "#define TWICE(n) NSLog(@\"%d\", n - n)\nTWICE(__COUNTER__);", "0"},
	{"optional arguments", "#define LOG(f, ...) NSLog(f __VA_OPT__(,) __VA_ARGS__)\n#define ALL(rest...) LOG(rest)\nALL(@\"a\"); ALL(@\"%d\", __LINE__);", "a|3"},
	{"conditions", `#define LEVEL 2
		#if LEVEL > 2 || defined(NONE)
		it's "not code {
		#if 1
		#else
		#endif
		#elif !defined NONE && TARGET_OS_IOS && __IPHONE_OS_VERSION_MAX_ALLOWED >= __IPHONE_13_0 && __has_include(<UIKit/UIKit.h>) && !__has_include("none.h")
		NSLog(@"yes");
		#else
		NSLog(@"no");
		#endif
		#undef LEVEL
		#ifndef LEVEL
		NSLog(@"gone");
		#endif`, "yes|gone"},
	{"NSLog stays NSLog", "#define NSLog(format, ...) fprintf(stderr, [format UTF8String])\nNSLog(@\"a\");", "a"},
	{"NSLog may be wrapped", "#define NSLog(format) NSLog(@\"> \" format)\nNSLog(@\"a\");", "> a"},
}

func TestMacros(t *testing.T) { checkLogs(t, macroCases) }

func TestDefines(t *testing.T) {
	const text = "#ifdef DEBUG\nvoid hook(void) { class_addMethod(0, 0, 0, 0); }\nNSLog(@\"%d %d\", DEBUG, TWICE(N));\n#endif\n"
	p, notes := read(t, text, "DEBUG", "N=4", "TWICE(x)=2*x")
	assert.Equal(t, "1 8", logs(t, p))
	assert.Empty(t, notes)

	p, notes = read(t, text)
	assert.Empty(t, logs(t, p))
	assert.Contains(t, notes, "t.m:2:19: class_addMethod is left out by #ifdef DEBUG; -D may choose that branch")

	_, err := (&source.Reader{Defines: []string{"=1"}}).Read("t.m", strings.NewReader(text))
	assert.ErrorContains(t, err, "defines no macro")
}

func TestOpaqueCodeCostsNothingElse(t *testing.T) {
	for _, c := range []struct {
		name, text, logs string
		opaque           []string
	}{
		{"a statement", `int main() { NSLog(@"a"); asm volatile("nop" : : ); NSLog(@"b"); }`, "a|b", []string{`asm volatile("nop" : : );`}},
		{"an ellipsis and prose", "int main() {\n...\nNSLog(@\"a\");\n省略\n[NSObject new];\nNSLog(@\"b\");\n}", "a|b", []string{"...", "省略"}},
		{"a condition", `int main() { if (a <=> b) NSLog(@"a"); }`, "a", []string{"a <=> b"}},
		{"an argument", `int main() { CHECK(NSLog(@"a"), -> 1); }`, "a", []string{"-> 1"}},
		{"a value", `int main() { id a = nil; a = new Thing; if (a) NSLog(@"unknown"); }`, "unknown", []string{"new Thing"}},
		{"the braces after a macro", `int main() { FOR_EACH(x, list) { NSLog(@"a"); } NSLog(@"b"); }`, "a|b", []string{"FOR_EACH(x, list) { … }"}},
		{"a block after a macro", `int main() { @onExit { NSLog(@"later"); return; }; NSLog(@"a"); }`, "a", []string{"@onExit { … };"}},
		{"a macro between methods", "@implementation A\nRCT_EXPORT_MODULE()\n+ (void)load { NSLog(@\"a\"); }\n@end", "a", []string{"RCT_EXPORT_MODULE()"}},
		{"a break outside a loop", `int main() { break; NSLog(@"a"); }`, "a", []string{"break;"}},
		{"a goto into braces", `int main() { goto in; { in: NSLog(@"a"); } }`, "a", []string{"goto in;"}},
		{"super in a function", `int main() { [super init]; NSLog(@"a"); }`, "a", []string{"[super init];"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, notes := read(t, c.text)
			assert.Equal(t, c.opaque, opaqueIn(p))
			assert.Equal(t, c.logs, logs(t, p))
			for _, text := range c.opaque {
				assert.Contains(t, notes, "not understood, so opaque: "+text)
			}
		})
	}
}
