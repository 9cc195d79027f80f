package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

func recordingFile(t testing.TB, all ...model.Recording) string {
	var text strings.Builder
	for _, r := range all {
		require.NoError(t, r.WriteLine(&text))
	}
	return tempFile(t, "programs.jsonl", text.String())
}

func TestRunPrintsTheTraceAndNothingElse(t *testing.T) {
	r := recordings.Named("family-quiz")
	got := invoke(t, "run", recordingFile(t, r))
	assert.Equal(t, exitClean, got.status)
	assert.Equal(t, r.Trace.String(), got.out)
}

func TestRunSaysWhereTheLinkersDiffer(t *testing.T) {
	r := recordings.Named("sole-category-load")
	file := recordingFile(t, r)
	asWritten, linked := invoke(t, "run", file), invoke(t, "run", "-linker", "ld64", file)
	assert.Equal(t, r.Trace.String(), asWritten.out)
	assert.Equal(t, r.TraceLD64.String(), linked.out)
	for _, note := range []string{asWritten.err, linked.err} {
		assert.Contains(t, note, "from line 1")
		assert.Contains(t, note, "-linker none: "+r.Trace[0].Line())
		assert.Contains(t, note, "-linker ld64: "+r.TraceLD64[0].Line())
	}
	assert.Empty(t, invoke(t, "run", tempFile(t, "a.json", `{"images": [{}]}`)).err)
}

func TestRunPicksAProgramByName(t *testing.T) {
	second := recordings.Named("swizzle-chain")
	file := recordingFile(t, recordings.Named("family-quiz"), second)
	assert.Equal(t, second.Trace.String(), invoke(t, "run", "-name", "swizzle-chain", file).out)
	for says, args := range map[string][]string{"choose one with -name": {"run", file}, "no program is named": {"run", "-name", "x", file}, "no such file": {"run", file + "x"}} {
		got := invoke(t, args...)
		assert.Equal(t, exitBadInput, got.status)
		assert.Contains(t, got.err, says)
		assert.Empty(t, got.out)
	}
}

func TestRunWhyNamesTheRuleOfEachLine(t *testing.T) {
	load, initialize := model.Load.Does(), model.Initialize.Does()
	p := model.App(
		model.Class("Son", "Father", load), model.Class("Father", "", load, initialize),
		model.Category("Father", "One", initialize), model.Category("Father", "Two", initialize), model.Category("Father", "Three", load, initialize),
	).WithMain(model.Send{To: "Son", Sel: model.Plus("class")})
	assert.Equal(t, `+[Father load] Father                 # pulled forward as the superclass of Son
+[Son load] Son                       # classes load in compile order
+[Father(Three) load] Father          # categories load after the classes, in compile order
main                                  # every image linked at launch has started
  +[Father(Three) initialize] Father  # superclass of Son, which gets its first message; last compiled of three
  +[Father(Three) initialize] Son     # first message to Son; inherited from Father; last compiled of three
`, invoke(t, "run", "-why", recordingFile(t, model.Recording{Program: p})).out)
}

func TestVerifyAcceptsTheRecordingsUnderBothLinkers(t *testing.T) {
	const file = "../../../model/recordings/testdata/ld64.jsonl.gz"
	for _, linker := range []string{"none", "ld64"} {
		assert.Equal(t, result{exitClean, "", "traces judged: 650, with violations: 0\n"}, invoke(t, "verify", "-linker", linker, file))
	}
}

func TestVerifyPrintsEachViolation(t *testing.T) {
	const rejected = "../../../spec/testdata/rejected.jsonl"
	got := invoke(t, "verify", rejected)
	assert.Equal(t, exitFound, got.status)
	assert.Contains(t, got.out, "load-exactly-once: load-exactly-once: +[A(One) load] never ran\n")

	both := invoke(t, "verify", tempFile(t, "a.json", `{"images": [{}]}`), rejected)
	assert.Equal(t, exitBadInput, both.status)
	assert.Contains(t, both.err, "there is no trace to judge")
	assert.Equal(t, got.out, both.out, "a bad file must not hide the others' violations")
}

func TestSearchEndsInTimeWithAReport(t *testing.T) {
	got := invoke(t, "search", "-for", "1s", "-seed", "7", "-save", t.TempDir())
	assert.Equal(t, exitClean, got.status)
	assert.Contains(t, got.err, "from seed 7")
	assert.Regexp(t, `superclass-first: \d+ of \d+ programs met its precondition`, got.out)
}

func TestTheManualsFirstExampleIsTrue(t *testing.T) {
	page := suite.Read(t, "docs/format.md")
	program := regexp.MustCompile("(?s)```json\n(.*?)```").FindStringSubmatch(page)[1]
	got := invoke(t, "run", "-why", tempFile(t, "family.json", program))
	assert.Contains(t, page, "$ objcspec run -why family.json\n"+got.out+got.err+"```")
}

func TestRunSaysOnWhatItsTraceRests(t *testing.T) {
	got := pipe(t, `@implementation UIViewController (Acme)
+ (void)load {
    if (!enabled()) return;
    method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewDidLoad)), class_getInstanceMethod(self, @selector(acme_viewDidLoad)));
    class_getInstanceMethod(self, @selector(_private));
    std::sort<int>(a, b);
}
- (void)acme_viewDidLoad {}
@end`, "run", "-")
	assert.Equal(t, "+[UIViewController(Acme) load] UIViewController\nmain\n", got.out)
	for _, note := range []string{
		"the guess unknown-code", ":3, in +[UIViewController(Acme) load]: enabled",
		"the guess unknown-condition", ":3, in +[UIViewController(Acme) load]: taken as true",
		":5, in +[UIViewController(Acme) load]: -[UIViewController _private]", "the guess opaque-code",
	} {
		assert.Contains(t, got.err, note)
	}
	assert.NotContains(t, got.err, "viewDidLoad", "Apple's header declares it")
}

func TestRunWhyNamesTheGuessesBeforeALine(t *testing.T) {
	got := pipe(t, `NSLog(@"a"); if (enabled()) NSLog(@"b");`, "run", "-log", "-why", "-")
	assert.Equal(t, "a  # logged by main\nb  # logged by main; after guessing unknown-code, unknown-condition\n", got.out)
}

func TestRunKeepsLoggedTextFromActingOnATerminal(t *testing.T) {
	for _, args := range [][]string{{"run", "-"}, {"run", "-log", "-"}} {
		got := pipe(t, `NSLog(@"a\033[2J\a\tb");`, args...)
		assert.Contains(t, got.out, "[2J\ufffd\tb")
		assert.NotContains(t, got.out, "\033")
	}
}

func TestEveryReasonNamesAnInvariant(t *testing.T) {
	rules := map[string]bool{}
	for i, r := range recordings.All() {
		if i%10 == 0 {
			for _, why := range must(objc4.Launch(t.Context(), r.Program, objc4.Options{})).Log().Why() {
				rules[why.Rule] = true
			}
		}
	}
	assert.Greater(t, len(rules), 15)
	for _, rule := range spec.Rules() {
		delete(rules, rule.Name)
	}
	assert.Equal(t, map[string]bool{"": true}, rules)
}

func TestEachFormatPlacesAFinding(t *testing.T) {
	t.Chdir(t.TempDir())
	saveHere(t, "Sources/A.m", "@implementation A\n+ (void)load {\n    [self missing];\n}\n@end\n")
	saveHere(t, "a.json", `{"images": [{"files": [{"name": "Gone.m", "defs": [{"class": "A", "methods": [{"sel": "+load", "body": [{"op": "send", "to": "A", "sel": "+missing"}]}]}]}]}]}`)
	for args, place := range map[string]string{
		"github Sources": "::error file=Sources/A.m,line=3,", "sarif Sources": `"uri": "Sources/A.m"`, "xcode Sources": "A.m:3: error: ",
		"html Sources": "Sources/A.m:3", "github a.json": "::error file=a.json,title=crash::",
	} {
		got := invoke(t, append([]string{"audit", "-format"}, strings.Fields(args)...)...)
		assert.Equal(t, exitFound, got.status, args)
		assert.Contains(t, got.out, place)
	}
	assert.Contains(t, invoke(t, "audit", "-json", "-format", "sarif", "a.json").err, "choose one")
	assert.Contains(t, invoke(t, "run", "-format", "html", "Sources").out, `class="fatal"`)
}
