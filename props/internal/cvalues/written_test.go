package cvalues

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

func TestWhatTheGeneratorLeavesOutIsAsOnGCC(t *testing.T) {
	bodies := []string{
		`int a[5] = {1, 2, 3, 4, 5}; int *p = (int *)(&a + 1); printf("%d %d %d\n", *(a + 1), *(p - 1), (int)(&a[5] - a));`,
		`int m[2][3] = {1, 2, 3, 4, 5, 6}, (*r)[3] = m, a[3] = {7, 8}, (*q)[3] = &a; printf("%d %d %zu %d\n", r[1][0], **(m + 1), sizeof m[0], (*q)[1]);`,
		`struct N { int v; struct N *next; } *h = 0;
		 for (int i = 0; i < 3; i++) { struct N *n = malloc(sizeof *n); n->v = i * i; n->next = h; h = n; }
		 for (; h; h = h->next) printf("%d\n", h->v);`,
		`struct { int x, y; } s = {1, 2}, t; int *y = &t.y; memcpy(&t, &s, sizeof s); memset(&s, 0, sizeof s); printf("%d %d\n", *y, s.y);`,
		`int z = -1; void *w = &z; printf("%lu %d\n", (unsigned long)*(unsigned *)w, *(unsigned char *)w);`,
		`struct B { int k; }; struct { int k; double d; } s; s.k = 3; void *v = &s; struct B *b = v; char t[8]; snprintf(t, 8, "%d", b->k); puts(t);`,
		`char s[] = "hello"; for (char *b = s, *e = s + strlen(s) - 1; b < e; b++, e--) { char c = *b; *b = *e; *e = c; } fprintf(stdout, "%s %zu\n", s, sizeof s);`,
		`double z = 0; printf("%f %f %d %G %#.0f\n", 1 / z, -1 / z, z / z == z / z, 1e-5, 2.0); printf("%2$s %1$d\n", 1, "b");`,
		`int i = 0, a[3] = {0}; a[i++] += 5; int (*f)(int) = abs; const int n = 2; int b[n * 2]; printf("%d %d %d %zu\n", a[0], i, f(-3), sizeof b);`,
	}
	programs := make([]string, len(bodies))
	for i, body := range bodies {
		programs[i] = "#include <stdlib.h>\nint main(void) { " + body + " }\n"
	}
	for i, want := range onGCC(t, programs)[:len(programs)] {
		_, got := onModel(t, prelude+programs[i])
		assert.Equal(t, want, got, programs[i])
	}
}

func launch(t *testing.T, text string) model.Log {
	read, err := source.Read("c.m", strings.NewReader(text))
	require.NoError(t, err)
	process, err := objc4.Launch(context.Background(), read[0].Program, objc4.Options{})
	require.NoError(t, err)
	return process.Log()
}

func TestEachQuestionMarkHasItsCauseAndPlace(t *testing.T) {
	for setup, cause := range map[string]string{
		`union { int whole; char low; } u; u.whole = 1; int x = u.low;`:                              "the field low of a union (c.m:1)",
		`float f = 1; int x = *(int *)&f;`:                                                           "a pointer that is cast to another type (c.m:1)",
		`int x = 1; *(char *)&x = 2;`:                                                                "a pointer that is cast to another type (c.m:1)",
		`int x; x++;`:                                                                                "a variable that was never set",
		`int a[2]; a[0] = 1; int x = a[1];`:                                                          "a variable that was never set",
		`struct { int a, b[2]; } s; s.a = 1; int x = s.b[1];`:                                        "a variable that was never set",
		`float f = 1; void *v = &f; int *p = v, x = *p;`:                                             "memory that is used as another type than its own (c.m:1)",
		`int a[] = {1, 2}; void *v = a; char *p = v; int x = p[1];`:                                  "memory that is used as another type than its own (c.m:1)",
		`int x = 256; void *v = &x; char *p = v; *p = 1;`:                                            "memory that is used as another type than its own (c.m:1)",
		`struct { short a, b; } s = {1, 2}; void *v = &s; struct W { int w; } *p = v; int x = p->w;`: "memory that is used as another type than its own (c.m:1)",
		`int zero = 0, x = 1 / zero + 1;`:                                                            "a division by zero, or a shift too far (c.m:1)",
		`int x = 1; sscanf("2", "%d", &x);`:                                                          "a value from sscanf, whose code is not there (c.m:1)",
		`int a[2] = {1, 2}; memset(a, 1, 8); int x = a[1];`:                                          "a value from memset, whose code is not there (c.m:1)",
		`int n = 2, a[n]; a[0] = 1; int x = a[0];`:                                                   "an array that is very long, or whose length is not constant (c.m:1)",
		`int (^f)(int, ...) = ^(int n, ...) { va_list l; va_start(l, n); return va_arg(l, int); }; int x = f(1);`:      "va_arg past the last argument (c.m:1)",
		`int (^f)(int, ...) = ^(int n, ...) { va_list l; va_start(l, n); return va_arg(l, int); }; int x = f(1, 2.0);`: "va_arg of another type than was passed (c.m:1)",
		`va_list l; int x = va_arg(l, int);`: "a variable that was never set",
		`int x = sizeof(CATransform3D);`:     "the size of a type whose layout is not known (c.m:1)",
	} {
		log := launch(t, "int main(void) { "+setup+"\nNSLog(@\"%d\", x); }")
		assert.Equal(t, []string{"?"}, log.Trace.Logs(), setup)
		var causes []string
		for _, step := range log.Steps {
			if step.Kind == model.StepUnknownShown {
				causes = append(causes, step.Name)
			}
		}
		assert.Equal(t, []string{cause}, causes, setup)
	}
}

// clang 19 printed this.
func TestTheRightSideOfAnUpdateComesFirst(t *testing.T) {
	log := launch(t, `static int total; static int next(void) { total = 10; return 1; }
		int main(void) { total += next(); __block int b = 0; int (^set)(void) = ^{ b = 5; return 1; }; b += set(); NSLog(@"%d %d", total, b); }`)
	assert.Equal(t, []string{"11 6"}, log.Trace.Logs())
}

// clang 19 and objc4 printed these.
func TestPropertiesProtocolsAndLoopsFollowClang(t *testing.T) {
	for text, want := range map[string]string{
		`@interface T : NSObject @property int n; @end @implementation T @end
		static T *t(int i) { NSLog(@"t%d", i); return [T new]; } static int n(int i) { NSLog(@"n%d", i); return i; }
		int main(void) { t(1).n = n(2); t(3).n += n(4); }`: "n2 t1 t3 n4",
		`@protocol Own @end @protocol Added @end @interface T : NSObject <Own> @end @interface T () <Added> @end @implementation T @end
		int main(void) { NSLog(@"%s", protocol_getName(class_copyProtocolList([T class], NULL)[0])); }`: "Added",
		`@interface T : NSObject @property (retain) id kept; @property (assign) id seen; @end
		@implementation T - (id)retain { NSLog(@"retain"); return [super retain]; } @end
		int main(void) { T *t = [T new]; t.kept = t; t.seen = t; (void)t.kept; (void)t.seen; NSLog(@"%lu", [t retainCount]); }`: "retain retain 3",
		`int main(void) { id x; for (x in @[@"p", @"q"]) break; NSLog(@"%@", x); for (x in @[@"p", @"q"]) continue; NSLog(@"%@", x); }`: "p (null)",
	} {
		assert.Equal(t, want, strings.Join(launch(t, text).Trace.Logs(), " "), text)
	}
}

func TestACastOfMsgSendDecidesHowTheResultIsRead(t *testing.T) {
	log := launch(t, `@implementation T : NSObject + (char)c { return -1; } @end
		int main(void) { NSLog(@"%u", ((unsigned char (*)(id, SEL))objc_msgSend)([T class], @selector(c))); }`)
	assert.Equal(t, []string{"255"}, log.Trace.Logs())
}

func TestAStoreThroughAComputedAddressIsMarked(t *testing.T) {
	log := launch(t, `int main(void) { id o = [NSObject new]; *(int *)((char *)(__bridge void *)o + 8) = 1; }`)
	assert.True(t, slices.ContainsFunc(log.Steps, func(s model.Step) bool { return s.Kind == model.StepOpaque }))
}

func TestSomeCallsDoNotReturn(t *testing.T) {
	const around = `__attribute__((destructor)) static void late(void) { NSLog(@"late"); }
		__attribute__((destructor(101))) static void last(void) { NSLog(@"last"); }
		int main(void) { NSLog(@"before"); END; NSLog(@"after"); }`
	for end, want := range map[string]string{
		"exit(0)": "before late last", "_exit(0)": "before", "abort()": "before", "assert(1 > 2)": "before", "assert(1)": "before after late last",
	} {
		trace := launch(t, strings.Replace(around, "END", end, 1)).Trace
		assert.Equal(t, want, strings.Join(trace.Logs(), " "), end)
		assert.Equal(t, end == "abort()" || end == "assert(1 > 2)", trace.Died(), end)
	}
}
