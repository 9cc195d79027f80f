package search_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

const module = "github.com/objcspec/objcspec"

// The manual's examples run in a module of their own, as a reader's would.
func TestTheManualsExamplesRunInAnotherModule(t *testing.T) {
	suite.OnlyInCampaign(t)
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	write("go.mod", strings.Replace(suite.Read(t, "go.mod"), module, "example.com/rules", 1)+
		fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, suite.Path(t, ".")))
	write("go.sum", suite.Read(t, "go.sum"))

	functions := fmt.Sprintf(`package rules; import ("context"; "slices"; "testing"; "pgregory.net/rapid"; "%s/gen"; "%[1]s/model"; "%[1]s/model/feature"; "%[1]s/props")`, module)
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(suite.Read(t, "docs/library.md"), -1) {
		if strings.HasPrefix(block[1], "package ") {
			assert.Less(t, strings.Count(block[1], "\n"), 30)
			write("invariant_test.go", block[1])
		} else {
			functions += "\n" + block[1]
		}
	}
	write("functions_test.go", functions)

	test := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "-v", ".", "-rapid.seed=1", "-rapid.checks=200")
	test.Dir, test.Env = dir, append(os.Environ(), "GOWORK=off")
	output, _ := test.CombinedOutput()
	for _, result := range []string{
		"PASS: TestMyRuntime", "FAIL: TestInitializeRunsOnce", "PASS: TestMyInvariant", "PASS: TestWhatApplePromises",
		"PASS: TestNothingIsPrintedBeforeMainWithoutLoad",
	} {
		require.Contains(t, string(output), "\n--- "+result+" ", string(output))
	}
	page, err := os.ReadFile(filepath.Join(dir, "RULES.md"))
	require.NoError(t, err)
	assert.Regexp(t, `(?s)load-knows-its-class.*self is the class.*@implementation`, string(page))
}
