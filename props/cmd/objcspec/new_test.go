package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestNewKnowsWhichSystemClassHasAMethod(t *testing.T) {
	for class, want := range map[string]int{"UITableViewController": exitFound, "UIViewController": exitClean} {
		for _, format := range []string{"json", "objc"} {
			printed := invoke(t, "new", "-class", class, "-sel", "viewWillAppear:", "-idiom", "exchange", "-format", format)
			require.Equal(t, exitClean, printed.status, printed.err)
			audited := pipe(t, printed.out, "audit", "-")
			assert.Equal(t, want, audited.status, "%s%s%s", printed.out, audited.out, audited.err)
		}
	}
}

func TestNewPrintsJSONUnlessAsked(t *testing.T) {
	args := []string{"new", "-class", "UIViewController", "-sel", "viewDidLoad", "-idiom", "exchange"}
	assert.Contains(t, invoke(t, args...).out, `"op": "swizzle"`)
	assert.Contains(t, invoke(t, append(args, "-format", "objc")...).out, "@implementation UIViewController (SDK)")
	assert.Contains(t, invoke(t, append(args, "-format", "swift")...).err, "use json or objc")
}

func TestOpaqueCodeSurvivesDescribe(t *testing.T) {
	const hook = `
		@implementation UIViewController (SDK)
		+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewDidLoad)), class_getInstanceMethod(self, @selector(sdk_load))); }
		- (void)sdk_load { this is not <understood> at all; }
		@end`
	want := pipe(t, hook, "audit", "-")
	require.Contains(t, want.out, "opaque")
	for _, format := range []string{"json", "objc"} {
		got := pipe(t, pipe(t, hook, "describe", "-format", format, "-").out, "audit", "-")
		assert.Equal(t, want.status, got.status)
		assert.Contains(t, got.out, "opaque")
	}
}

func TestEmitTakesSourceFilesAndNamesItsStandIns(t *testing.T) {
	suite.GCC(t)
	class := tempFile(t, "A.m", `@implementation A
		+ (void)initialize { static dispatch_once_t once; dispatch_once(&once, ^{ NSLog(@"%s %@", __FUNCTION__, self); Elsewhere(); }); }
		@end`)
	main, dir := tempFile(t, "main.m", "int main(void) { [A load]; }"), filepath.Join(t.TempDir(), "out")
	assert.Contains(t, invoke(t, "emit", class, main).err, "add a folder")
	got := invoke(t, "emit", class, main, dir)
	require.Equal(t, exitClean, got.status, got.err)
	assert.Contains(t, got.err, "Elsewhere()")
	out, err := exec.CommandContext(t.Context(), suite.Tool(t, "make", "make"), "-s", "-C", dir, "run").CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, invoke(t, "run", class, main).out, string(out))
}
