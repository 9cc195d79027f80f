package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	absentHelper = `@implementation UIViewController (Acme)
+ (void)load {
    swizzle(self, @selector(viewDidLoad), @selector(acme_viewDidLoad)); // HERE
}
- (void)acme_viewDidLoad { [self acme_viewDidLoad]; }
@end
`
	leakingBlock = `@implementation UITableViewController (Acme)
+ (void)load {
    // ABOVE
    Method m = class_getInstanceMethod(self, @selector(viewWillAppear:));
    IMP old = method_getImplementation(m);
    method_setImplementation(m, imp_implementationWithBlock(^(id me, BOOL a) { ((void (*)(id, SEL, BOOL))old)(me, @selector(viewWillAppear:), a); })); // HERE
}
@end
`
	crashingExchange = `@implementation UITableViewController (Acme)
+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewWillAppear:)), class_getInstanceMethod(self, @selector(acme_viewWillAppear:))); }
- (void)acme_viewWillAppear:(BOOL)a { [self acme_viewWillAppear:a]; }
@end
`
)

func TestWhatIsUncheckedIsInEveryFormatAndExitsWithThree(t *testing.T) {
	file := tempFile(t, "Acme.m", absentHelper+"@implementation Part : Whole @end\n")
	for _, format := range []string{"text", "json", "sarif", "github", "xcode", "html"} {
		got := invoke(t, "audit", "-format", format, file)
		assert.Equal(t, exitUnchecked, got.status, format)
		assert.Contains(t, got.out, "the call of swizzle in", format)
		assert.Contains(t, got.out, "used but not defined", "the reader's notes belong to the report in "+format)
		assert.Empty(t, got.err, format)
	}
	assert.Equal(t, exitUnchecked, invoke(t, "audit", t.TempDir()).status)
	assert.Equal(t, exitFound, invoke(t, "audit", tempFile(t, "Both.m", absentHelper+crashingExchange)).status)
}

func TestABaselineAcceptsAnUncheckedPlaceAndNoOther(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.json")
	require.Equal(t, exitClean, invoke(t, "audit", "-write-baseline", baseline, tempFile(t, "Acme.m", absentHelper)).status)
	assert.Equal(t, exitClean, invoke(t, "audit", "-baseline", baseline, tempFile(t, "Moved.m", "\n\n"+absentHelper)).status)
	another := strings.Replace(absentHelper, "// HERE", "swizzle(self, @selector(loadView), @selector(acme_viewDidLoad));", 1)
	assert.Equal(t, exitUnchecked, invoke(t, "audit", "-baseline", baseline, tempFile(t, "Acme.m", another)).status)
}

// These files are as releases 553bc02 and 3b417b8 wrote them.
func TestOldBaselinesAcceptABlockWhateverItsNumber(t *testing.T) {
	const id = `"hook-leaks block 1 in +[UITableViewController(Acme) load] for -viewWillAppear:"`
	for _, text := range []string{
		`{"version": 1, "accepted": [` + id + `]}`,
		`{"version": 2, "accepted": [{"id": ` + id + `, "when": "the present order", "receivers": ["UIViewController"]}]}`,
	} {
		for _, above := range []string{"", `dispatch_async(dispatch_get_main_queue(), ^{ NSLog(@"ready"); });`} {
			got := invoke(t, "audit", "-baseline", tempFile(t, "baseline.json", text), tempFile(t, "Acme.m", strings.Replace(leakingBlock, "// ABOVE", above, 1)))
			assert.Equal(t, exitClean, got.status, got.out)
			assert.Contains(t, got.out, "beside 1 that the baseline accepts")
		}
	}
}

func TestACommentAcceptsWhatItNamesWithAReason(t *testing.T) {
	for _, c := range []struct {
		source, comment, says string
		status                int
	}{
		{leakingBlock, "hook-leaks all our controllers are tables", "1 ignored by a comment", exitClean},
		{leakingBlock, "hook-leaks", "gives no reason", exitFound},
		{leakingBlock, "leaks on purpose", "names no kind", exitFound},
		{leakingBlock, "crash cannot happen", "matches no crash", exitFound},
		{absentHelper, "unchecked the helper has its own tests", "1 ignored by a comment", exitClean},
	} {
		got := invoke(t, "audit", tempFile(t, "Acme.m", strings.Replace(c.source, "HERE", "objcspec:ignore "+c.comment, 1)))
		assert.Equal(t, c.status, got.status, c.comment)
		assert.Contains(t, got.out, c.says)
	}
}

func TestKindsCanBeChosenOrLeftOut(t *testing.T) {
	file := tempFile(t, "Acme.m", crashingExchange)
	got := invoke(t, "audit", "-skip", "crash", file)
	assert.True(t, strings.HasPrefix(got.out, "hook-leaks: "), "an effect of another kind takes the lead: %s", got.out)
	assert.Contains(t, got.out, "Not checked: crash.")
	assert.Equal(t, exitClean, invoke(t, "audit", "-skip", "crash,hook-leaks", file).status)
	assert.Equal(t, exitClean, invoke(t, "audit", "-only", "category-conflict", file).status)
	assert.Equal(t, exitFound, invoke(t, "audit", "-only", "crash", file).status)
	assert.Equal(t, exitBadInput, invoke(t, "audit", "-only", "crashes", file).status)
}

func TestSARIFHasRelativePathsAndTheLinesOfAnArchive(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("app.txtar", []byte("executable app\n-- Other.m --\n@implementation A @end\n-- Acme.m --\n"+crashingExchange), 0o666))
	whole, err := filepath.Abs("app.txtar")
	require.NoError(t, err)
	got := invoke(t, "audit", "-format", "sarif", whole)
	assert.Contains(t, got.out, `"uri": "app.txtar"`)
	assert.Contains(t, got.out, `"startLine": 7`)
}
