package objc4_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

func parse(t *testing.T, text string) model.Program {
	programs, err := source.Read("test.m", strings.NewReader(text))
	require.NoError(t, err)
	return programs[0].Program
}

// logs runs some definitions, and then main's body.
func logs(t *testing.T, definitions, main string) string {
	return strings.Join(run(t, parse(t, definitions+"\nint main(void) {\n"+main+"\n}\n")).Logs(), "|")
}

func TestStatementsAndValuesFollowC(t *testing.T) {
	for main, want := range map[string]string{
		`for (int i = 0; i < 5; i++) { if (i == 1) continue; if (i > 2) break; NSLog(@"%d", i); }`:                    "0|2",
		`int i = 0; again: NSLog(@"%d", i); if (++i < 2) goto again;`:                                                 "0|1",
		`int x = 1; { int x = 2; NSLog(@"%d", x); } NSLog(@"%d", x);`:                                                 "2|1",
		`int a = 1; __block int b = 1; void (^f)(void) = ^{ NSLog(@"%d %d", a, b); }; a = b = 2; f();`:                "1 2",
		`int a = 7, b = 2; NSLog(@"%d %d %d %d %d %d %d", a-b, a*b, a/b, a%b, a&b, a|8, a^b);`:                        "5 14 3 1 2 15 5",
		`int a = 4; NSLog(@"%d %d %d %d %d %d %d", a<<1, a>>1, a<=4, a>=5, a!=4, !a, a/(a-4));`:                       "8 2 1 0 0 0 ?",
		`int a = 0; NSLog(@"%d %d %d %d", a && (a = 5), a || 3, a ?: 4, a ? 1 : a);`:                                  "0 1 4 0",
		`int x = 1; int *p = &x; *p = 2; NSLog(@"%d", x); fill(&x); NSLog(@"%d", x);`:                                 "2|?",
		`SEL s[] = {@selector(a), @selector(b)}; NSLog(@"%s %s %s", sel_getName(s[1]), sel_getName(*(s + 1)), s[2]);`: "b b ?",
		`NSLog(@"%5d|%-3ld|%02x|%c|100%%|%f|%@ %@", 1, 2, 10, 'a', 1.5, nil, [NSObject new]);`:                        "    1|2  |0a|a|100%|1.500000|(null) <NSObject>",
		`static dispatch_once_t t; for (int i = 0; i < 3; i++) { dispatch_once(&t, ^{ NSLog(@"%d", i); }); t *= i; }`: "0|1",
		`NSLog(@"%@", method_invoke([NSObject new], class_getInstanceMethod([NSObject class], @selector(class))));`:   "NSObject",
		`dispatch_sync(queue, ^{ NSLog(@"now"); }); dispatch_async(queue, ^{ NSLog(@"later"); });`:                    "now|later",
		`NSLog(@"%d %d %d", strcmp("a", "a"), strlen("abc"), sel_isEqual(@selector(a), sel_getUid("a")));`:            "0 3 1",
	} {
		assert.Equal(t, want, logs(t, "", main), main)
	}
}

func TestFoundationBuildsNamesAndWalksTables(t *testing.T) {
	for main, want := range map[string]string{
		`for (id s in @[@"a", @"b"]) NSLog(@"%@", [[@"x_" stringByAppendingFormat:@"%@", s] uppercaseString]);`:                                        "X_A|X_B",
		`NSMutableString *s = [NSMutableString string]; [s appendString:@"a"]; [s appendFormat:@"%d", 1]; NSLog(@"%@ %d", s, s.length);`:               "a1 2",
		`NSMutableString *s = [NSMutableString string]; [s insertString:@"a" atIndex:0]; NSLog(@"%d", s.length);`:                                      "1",
		`NSLog(@"%d %d %@", [@"ab" hasSuffix:@"b"], [@"ab" containsString:@"c"], [[NSString alloc] initWithFormat:@"%d", 3]);`:                         "1 0 3",
		`NSMutableSet *s = [NSMutableSet new]; [s addObject:@"a"]; [s addObject:@"a"]; NSLog(@"%d %d", s.count, [s containsObject:@"b"]);`:             "1 0",
		`NSMutableSet *s = [NSMutableSet set]; [s addObject:other()]; NSLog(@"%d", [s containsObject:@"b"]);`:                                          "?",
		`NSMutableArray *a = [@[@"a"] mutableCopy]; [a addObject:@"b"]; NSLog(@"%@ %@ %@", a[1], a.firstObject, a.lastObject);`:                        "b a b",
		`NSMutableArray *a = [NSMutableArray arrayWithObjects:@"a", nil]; [a removeLastObject]; NSLog(@"%d", a.count);`:                                "0",
		`NSMutableDictionary *d = [@{@"a": @1} mutableCopy]; d[@"b"] = @2; d[@"a"] = nil; for (id k in d.allKeys) NSLog(@"%@%d", k, [d[k] intValue]);`: "b2",
		`[@{@"a": @"x"} enumerateKeysAndObjectsUsingBlock:^(id k, id v, BOOL *stop) { NSLog(@"%@%@", k, v); }];`:                                       "ax",
		`[@[@"a", @"b"] enumerateObjectsUsingBlock:^(id v, long i, BOOL *stop) { NSLog(@"%@%d", v, i); *stop = YES; }];`:                               "a0",
		`NSString *s = @"x"; for (int i = 0; i < 60; i++) s = [s stringByAppendingString:s]; NSLog(@"%d", s.length);`:                                  "?",
	} {
		assert.Equal(t, want, logs(t, "", main), main)
	}
}

const family = `
@implementation A
- (void)run { NSLog(@"A"); }
@end
@implementation A (One)
- (void)stop {}
- (void)run { NSLog(@"One"); }
@end
@interface B : A @end
@implementation B
- (void)run { NSLog(@"B"); }
@end`

func TestAMethodListKeepsEveryVersion(t *testing.T) {
	assert.Equal(t, "stop|run|run", logs(t, family, `unsigned n; Method *list = class_copyMethodList([A class], &n);
		for (unsigned i = 0; i < n; i++) NSLog(@"%s", sel_getName(method_getName(list[i])));`))
}

func TestMsgSendSuperStartsAtTheClassInItsStruct(t *testing.T) {
	assert.Equal(t, "One", logs(t, family, `struct objc_super s = {[B new], [A class]}; ((void (*)(void *, SEL))objc_msgSendSuper)(&s, @selector(run));`))
}

func TestUIApplicationMainTellsTheDelegate(t *testing.T) {
	assert.Equal(t, "launched", logs(t, `@implementation Delegate
		- (BOOL)application:(id)application didFinishLaunchingWithOptions:(id)options { NSLog(@"launched"); return YES; }
		@end`, `UIApplicationMain(0, NULL, nil, @"Delegate");`))
}

func TestWhatNeverEndsStopsAtALimit(t *testing.T) {
	for text, says := range map[string]string{
		`int main(void) { while (1) {} }`:                                            "the rounds of a loop",
		`int main(void) { again: goto again; }`:                                      "the rounds of a loop",
		`void f(void) { f(); } int main(void) { f(); }`:                              "the nesting of calls",
		`void f(int n) { if (n) { f(n - 1); f(n - 1); } } int main(void) { f(60); }`: "the calls and rounds",
		`int main(void) { class_replaceMethod([NSObject class], @selector(forwardingTargetForSelector:), (IMP)_objc_msgForward, ""); [[NSObject new] performSelector:@selector(x)]; }`: "forwarding that goes round",
	} {
		_, err := objc4.Launch(t.Context(), parse(t, text), objc4.Options{BranchesOnly: true, MaxSteps: 2 * model.MaxRounds})
		require.ErrorIs(t, err, objc4.ErrLimit, text)
		assert.ErrorContains(t, err, says)
		assert.ErrorContains(t, err, "test.m:1")
	}
}
