package objc4_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

func launchSource(t *testing.T, text string) model.Log {
	read, err := source.Read("main.m", strings.NewReader(text))
	require.NoError(t, err)
	process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{})
	require.NoError(t, err)
	return process.Log()
}

func tookGuess(log model.Log, name string) bool {
	return slices.ContainsFunc(log.Steps, func(s model.Step) bool { return s.Guess != nil && s.Guess.Name == name })
}

func TestObjectsLiveAndDieAsOnObjc4(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/lives.txtar")
	require.NoError(t, err)
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	require.Greater(t, len(files), 80)
	for name, text := range files {
		if name, isProgram := strings.CutSuffix(name, ".m"); isProgram {
			t.Run(name, func(t *testing.T) {
				logs := launchSource(t, files[path.Dir(name)+".h"]+text).Trace.Logs()
				assert.Equal(t, files[name+".log"], strings.Join(logs, "\n")+"\n")
			})
		}
	}
}

func TestALifeThatIsNotFollowedIsMarkedAsAGuess(t *testing.T) {
	const class = `@implementation T : NSObject - (void)dealloc { NSLog(@"gone"); } - (void)run {} @end` + "\n"
	for body, guess := range map[string]string{
		`T *all[1]; all[0] = [T new];`:                 "object-is-kept",
		`keep([T new]);`:                               "object-is-kept",
		`T *t = [T new]; keep(^{ [t run]; });`:         "object-is-kept",
		`__unsafe_unretained T *t = [T new]; [t run];`: "freed-memory",
		`T *t = [T new]; objc_setAssociatedObject(t, "a", [T new], 1); objc_setAssociatedObject(t, "b", [T new], 1);`: "association-order",
		`Class a = objc_allocateClassPair([T class], "A", 0); objc_registerClassPair(a);
		 Class b = objc_allocateClassPair(a, "B", 0); objc_registerClassPair(b); objc_disposeClassPair(a); [b class];`: "freed-memory",
		`[NSArray arrayWithObject:[T new]];`:              "factory-autoreleases",
		`[[@"a" stringByAppendingString:@"b"] class];`:    "string-class",
		"\n#pragma objcspec memory never-freed\n[T new];": "object-is-kept",
		`@try { @throw unknown(); } @catch (T *t) {}`:     "unknown-exception",
		`free(objc_copyClassList(NULL));`:                 "scan-order",
	} {
		assert.True(t, tookGuess(launchSource(t, class+"int main(void) { "+body+" }"), guess), body)
	}
}

func TestWhatFoundationMakesIsNoLiteralAndOutlivesItsScope(t *testing.T) {
	log := launchSource(t, `int main(void) { @autoreleasepool { __weak id w; { id a = [NSMutableArray array]; w = a; }
		NSLog(@"%d %d %d %d", w != nil, @"a" == @"a", [@"a" stringByAppendingString:@"b"] == @"ab", [@"a" uppercaseString] == @"b"); } }`)
	assert.Equal(t, []string{"1 1 ? 0"}, log.Trace.Logs())
}

func TestBlocksNumbersAndEmptyCollectionsAreWhatFoundationMakesThem(t *testing.T) {
	log := launchSource(t, `int main(void) { int n = 1; id heap = ^{ return n; }; id long_ = [NSString stringWithFormat:@"%@", @"longer than a tag"];
		NSLog(@"%@ %@ %@ %@ %@", [^{} class], [heap class], [@1 class], [@YES class], [NSNull null]);
		NSLog(@"%d %d %d %d", [heap isKindOfClass:NSClassFromString(@"NSBlock")], @[] == @[], @0.5 == @0.5, [long_ copy] == long_); }`)
	assert.Equal(t, []string{"__NSGlobalBlock__ __NSMallocBlock__ __NSCFNumber __NSCFBoolean <null>", "1 1 ? 1"}, log.Trace.Logs())
	assert.True(t, tookGuess(log, "block-on-heap"))
}

func TestAttributesAndScansFollowClangAndObjc4(t *testing.T) {
	for name, c := range map[string]struct{ source, lines string }{
		"a direct method is in no list": {`@interface A : NSObject - (void)work __attribute__((objc_direct)); @end
			@implementation A - (void)work {} - (void)hook {}
			+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(hook)), class_getInstanceMethod(self, NSSelectorFromString(@"work"))); } @end
			int main(void) { [[A new] work]; }`, "+[A load] A|main|  -[A work] A"},
		"a class that is not lazy pulls its superclass forward": {`@interface Base : NSObject @end
			__attribute__((objc_nonlazy_class)) @interface Sub : Base @end @implementation Sub @end
			@implementation Other : NSObject + (void)load {} @end @implementation Base + (void)load {} @end`, "+[Base load] Base|+[Other load] Other|main"},
		"a weak function gives way": {"-- A.m --\n" + `__attribute__((weak)) void setup(void) { NSLog(@"weak"); } int main(void) { setup(); }` +
			"\n-- B.m --\n" + `void setup(void) { NSLog(@"strong"); }`, "main|  log strong"},
		"a class does not take +init": {`int main(void) { [NSObject init]; }`, "main|  unrecognized +[NSObject init]"},
		"Nil cannot be registered":    {`int main(void) { objc_registerClassPair(Nil); }`, "main|  crash"},
		"a protocol is made at run time": {`int main(void) { Protocol *p = objc_allocateProtocol("P"); protocol_addMethodDescription(p, @selector(x), "v@:", YES, YES);
			objc_registerProtocol(p); protocol_addMethodDescription(p, @selector(y), "v@:", YES, YES);
			unsigned n; protocol_copyMethodDescriptionList(objc_getProtocol("P"), YES, YES, &n); NSLog(@"%u %d", n, objc_allocateProtocol("P") == nil); }`, "main|  log 1 1"},
		"a method's types are copied into a buffer": {`@implementation A : NSObject - (double)half:(float)x { return x / 2; } @end
			int main(void) { Method m = class_getInstanceMethod([A class], @selector(half:)); char result[8], argument[8];
			method_getReturnType(m, result, 8); method_getArgumentType(m, 2, argument, 8); NSLog(@"%s %s", result, argument); }`, "main|  log d f"},
		"a weak reference is stored by hand": {`int main(void) { id slot = nil, o = [NSObject new]; objc_storeWeak(&slot, o); [o release]; NSLog(@"%@", objc_loadWeak(&slot)); }`, "main|  log (null)"},
		"a scan of one image": {"executable app links Kit\nlibrary Kit\n-- Kit/K.m --\n@implementation K : NSObject @end\n-- main.m --\n" + `@implementation A : NSObject @end
			int main(void) { unsigned n; const char **names = objc_copyClassNamesForImage(class_getImageName(objc_getClass("K")), &n); NSLog(@"%u %s", n, names[0]);
			objc_enumerateClasses(NULL, NULL, NULL, Nil, ^(Class c, BOOL *stop) { NSLog(@"%@", c); }); }`, "main|  log 1 K|  log A"},
	} {
		assert.Equal(t, c.lines, strings.Join(launchSource(t, c.source).Trace.Lines(), "|"), name)
	}
}

func TestARunFollowsATraceInWhatTheCacheRemembers(t *testing.T) {
	read, err := source.Read("main.m", strings.NewReader(`@implementation A : NSObject + (BOOL)resolveInstanceMethod:(SEL)sel { return NO; } @end
		int main(void) { [A class]; for (int i = 0; i < 3; i++) class_respondsToSelector([A class], @selector(missing)); }`))
	require.NoError(t, err)
	plain, err := objc4.Run(t.Context(), read[0].Program)
	require.NoError(t, err)
	require.Len(t, plain, 2, "objc4 asks once")
	for asked := plain; len(asked) <= 4; asked = append(asked, plain[1]) {
		process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{Follow: asked})
		require.NoError(t, err)
		assert.Equal(t, asked.Lines(), process.Log().Trace.Lines())
	}
}

// objc4 printed this trace. Its third resolver is for the last lookup, and not for the one that the cache answered.
func TestARunDoesNotTakeALaterLookupsResolverForAForgottenFailure(t *testing.T) {
	read, err := source.Read("main.m", strings.NewReader(`@implementation A : NSObject + (BOOL)resolveInstanceMethod:(SEL)sel { return NO; } @end
		int main(void) { Class a = [A class]; class_getInstanceMethod(a, @selector(x)); class_getInstanceMethod(a, @selector(y));
		class_respondsToSelector(a, @selector(x)); class_getInstanceMethod(a, @selector(z)); }`))
	require.NoError(t, err)
	const asked = "  +[A resolveInstanceMethod:] A"
	trace, err := model.ParseTrace([]string{"main", asked, asked, asked})
	require.NoError(t, err)
	process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{Follow: trace})
	require.NoError(t, err)
	assert.Equal(t, trace.Lines(), process.Log().Trace.Lines())
}

func TestDanglingUpwardLinksAreFollowedOnlyTwice(t *testing.T) {
	p := model.App()
	for _, name := range strings.Fields("A B C") {
		from := &p.Images[len(p.Images)-1]
		from.Links, from.Upward = []string{name}, []string{name}
		p.Images = append(p.Images, model.Image{Name: name, Kind: model.Library, Files: model.Files(model.Class(name, "", model.Load.Does()))})
	}
	trace, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, []string{"+[A load] A", "+[B load] B", "main"}, trace.Lines())
}
