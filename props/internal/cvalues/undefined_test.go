package cvalues

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/source"
)

// logsAre also prints each program and reads it back.
func logsAre(t *testing.T, around string, cases map[string]string) {
	t.Helper()
	for body, want := range cases {
		p, got := onModel(t, around+"\nint main(void) { "+body+" }")
		assert.Equal(t, want, strings.Join(strings.Fields(got), " "), body)
		_, again := onModel(t, p.Source())
		assert.Equal(t, got, again, "printed as:\n%s", p.Source())
	}
}

func TestANegativeIntIsNoLong(t *testing.T) {
	const around = `static long first(int n, ...) { va_list l; va_start(l, n); return n ? va_arg(l, long) : va_arg(l, int); }
		static void say(NSString *format, ...) { va_list l; va_start(l, format); NSLogv(format, l); }
		int minus = -1, plus = 1; short small = -2; long wide = -3;`
	logsAre(t, around, map[string]string{
		`NSLog(@"%ld %lu %zd %ld %ld", minus, minus, small, -5, plus);`:         "? ? ? ? 1",
		`NSLog(@"%d %u %hd %*d|%x", minus, minus, small, -3, plus, -1);`:        "-1 4294967295 -2 1 |ffffffff",
		`NSLog(@"%ld %ld %ld %d", (long)minus, wide, -4L, wide);`:               "-1 -3 -4 -3",
		`printf("%ld\n", minus); say(@"%d %ld", minus, minus);`:                 "? -1 ?",
		`NSLog(@"%@", [NSString stringWithFormat:@"%ld", minus]);`:              "?",
		`NSLog(@"%ld %ld %ld", first(0, minus), first(1, -1), first(1, wide));`: "-1 ? -3",
	})
}

func TestAFormatThatTakesAPointerOfAnotherKindHasANote(t *testing.T) {
	for call, want := range map[string]string{
		`NSLog(@"%d%% %-5s", 1, @"a")`:                   "%-5s is given an object",
		`[NSString stringWithFormat:@"%*d %@", 1, 2, 3]`: "%@ is given something that is no object",
		`NSLog(@"%@", "a")`:                              "%@ is given something that is no object",
		`NSLog(@"%@ %s %@ %ld", @"a", "b", nil, 1L)`:     "",
	} {
		var r source.Reader
		_, err := r.Read("c.m", strings.NewReader("int main(void) { "+call+"; }"))
		require.NoError(t, err)
		if want == "" {
			assert.Empty(t, r.Notes, call)
		} else if assert.Len(t, r.Notes, 1, call) {
			assert.Contains(t, r.Notes[0].Text, want)
		}
	}
}

// objc4 and clang 19 printed the numbers, and others than were passed in place of each ?.
func TestACastOfAFunctionConvertsNothing(t *testing.T) {
	const around = `@interface T : NSObject @property float size; @end
		@implementation T
		+ (void)take:(double)x and:(long)n { NSLog(@"%g %ld", x, n); }
		+ (float)half { return 0.5; }
		@end
		static void show(float x) { NSLog(@"%g", x); }
		#define TAKE [T class], @selector(take:and:)`
	logsAre(t, around, map[string]string{
		`((void (*)(id, SEL, double, long))objc_msgSend)(TAKE, 1.5f, 2);`:                                     "1.5 2",
		`((void (*)(id, SEL, float, long))objc_msgSend)(TAKE, 1.5, 2);`:                                       "? 2",
		`((void (*)(id, SEL, long, long))objc_msgSend)(TAKE, 1, 2);`:                                          "? ?",
		`((void (*)(id, SEL, float, long))[T methodForSelector:@selector(take:and:)])(TAKE, 1.5, 2);`:         "? 2",
		`((void (*)(double))show)(1.5); ((void (*)(float))show)(1.5); void (*f)(float) = show; f(2);`:         "? 1.5 2",
		`NSLog(@"%g", ((double (*)(id, SEL))objc_msgSend)([T class], @selector(half)));`:                      "?",
		`NSLog(@"%g", ((float (*)(id, SEL))objc_msgSend)([T class], @selector(half)));`:                       "0.5",
		`T *t = [T new]; ((void (*)(id, SEL, double))objc_msgSend)(t, @selector(setSize:), 2); show(t.size);`: "?",
		`id b = ^(float x) { show(x); }; ((void (^)(float))b)(1.5); ((void (^)(double))b)(1.5);`:              "1.5 ?",
		`IMP imp = imp_implementationWithBlock(^(id self, float x) { show(x); });
		 ((void (*)(id, SEL, float))imp)(TAKE, 1.5); ((void (*)(id, SEL, double))imp)(TAKE, 1.5);`: "1.5 ?",
	})
}

// Apple's arm64 has variadic arguments on the stack, and all others in registers.
func TestACastMustAgreeOnWhatIsVariadic(t *testing.T) {
	const around = `@implementation T : NSObject
		+ (void)fixed:(int)n { NSLog(@"%d", n); }
		+ (void)more:(int)n, ... { va_list l; va_start(l, n); NSLog(@"%d %d", n, va_arg(l, int)); }
		@end`
	logsAre(t, around, map[string]string{
		`((void (*)(id, SEL, int, ...))objc_msgSend)([T class], @selector(more:), 1, -2);`: "1 -2",
		`((void (*)(id, SEL, int, int))objc_msgSend)([T class], @selector(more:), 1, 2);`:  "1 ?",
		`((void (*)(id, SEL, ...))objc_msgSend)([T class], @selector(fixed:), 1);`:         "?",
		`((void (*)(id, SEL, int, ...))objc_msgSend)([T class], @selector(fixed:), 1, 2);`: "1",
	})
}

func TestMemoryFromMallocIsNotSet(t *testing.T) {
	const around = `struct S { int a, b[2]; }; static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
		@implementation T : NSObject @end`
	logsAre(t, around, map[string]string{
		`int *p = malloc(8), *q = calloc(2, 4); p[0] = 1; NSLog(@"%d %d %d", p[0], p[1], q[1]);`:              "1 ? 0",
		`struct S *s = malloc(2 * sizeof *s); s[1].b[0] = 3; NSLog(@"%d %d %d", s[1].b[0], s[1].b[1], s->a);`: "3 ? ?",
		`struct S *s = malloc(sizeof *s); memset(s, 0, sizeof *s); s->a++; NSLog(@"%d %d", s->a, s->b[1]);`:   "1 0",
		`char *s = malloc(4); s[0] = 'a'; NSLog(@"%s", s); s = malloc(4); strcpy(s, "b"); NSLog(@"%s", s);`:   "? b",
		`int *p = malloc(8); p[0] = 2; p[1] = 1; qsort(p, 2, 4, order); NSLog(@"%d", p[0]);`:                  "1",
		`int n = objc_getClassList(0, 0); Class *all = (Class *)malloc(8 * n); objc_getClassList(all, n);
		 while (n--) if (all[n] == [T class]) NSLog(@"found");`: "found",
		`void *key = malloc(1); id o = [T new]; objc_setAssociatedObject(o, key, @"v", 1); NSLog(@"%@", objc_getAssociatedObject(o, key));`: "v",
	})
}

// objc4 and clang 19 did the same.
func TestAnAccessThroughNullCrashes(t *testing.T) {
	const around = `@interface T : NSObject { @public int n; } @end @implementation T @end
		struct S { int a, b[2]; }; T *t; struct S *s; int *p; char *text; NSError *__autoreleasing *error;`
	for access, crashes := range map[string]bool{
		`NSLog(@"%d", t->n)`: true, `t->n = 1`: true, `t->n++`: true, `s->a = 1`: true, `NSLog(@"%d", p[1])`: true, `*p = 1`: true,
		`NSLog(@"%d", *text)`: true, `*error = nil`: true,
		`p = &t->n`: false, `p = &s->b[1]`: false, `p = &*p`: false, `p = s->b`: false, `NSLog(@"%zu", sizeof *s)`: false, `t && t->n`: false,
	} {
		trace := launch(t, around+"int main(void) { "+access+`; NSLog(@"after"); }`).Trace
		assert.Equal(t, crashes, trace.Died(), access)
		assert.Equal(t, !crashes, strings.Contains(trace.String(), "after"), access)
	}
}

func TestALocalExternHidesAParameterAsOnGCC(t *testing.T) {
	const text = `int count = 1, list[2] = {2, 3};
		static void use(int count, int list) {
			{ extern int count, list[]; count += 10; list[1] += 10; printf("%d %d\n", count, list[1]); }
			printf("%d %d\n", count, list);
		}
		int main(void) { use(5, 6); int count = 7; { extern int count; int *p = &count; printf("%d %d\n", *p, list[1]); } }
`
	want := onGCC(t, []string{text})[0]
	p, got := onModel(t, prelude+text)
	assert.Equal(t, want, got)
	_, got = onModel(t, p.Source())
	assert.Equal(t, want, got, "printed as:\n%s", p.Source())
}
