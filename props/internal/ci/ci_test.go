package ci_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "pgregory.net/rapid" // so that its flags can be given to every package

	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/ci"
)

func crash(file string, line int, message string) report.Finding {
	return report.InEveryOrder(report.Crash, message, message, "use add-exchange", []report.Definition{
		{Name: "+[A(Acme) load]", Place: report.Place{File: file, Line: line}},
		{Name: "-[A run]", Place: report.Place{File: "A.m", Line: 3}},
	})
}

func asNamed(p report.Place) ci.Location { return ci.Location{Path: p.File, Line: p.Line} }

func hostile() report.Report {
	warning := crash("/tmp/Shop.app/Shop", 0, "a warning")
	warning.Severity = report.SeverityWarning
	return report.Report{
		Coverage:  report.Complete,
		Findings:  []report.Finding{crash("My SDK/a,b:c#.m", 7, "100%\n::error::injected")},
		Warnings:  []report.Finding{warning},
		Accepted:  []report.Finding{crash("Old.m", 1, "known")},
		Unchecked: []report.Unchecked{{Swizzle: report.Swizzle{Place: report.Place{File: "B.m", Line: 2}}, Message: "two\n::error::", Fix: "add it"}},
		Notes:     []string{"one\n::warning::note"},
	}
}

func written(t *testing.T, write func(io.Writer, report.Report, ci.Locator) error, r report.Report) string {
	var out bytes.Buffer
	require.NoError(t, write(&out, r, asNamed))
	return out.String()
}

// sarifSchema is the schema of OASIS. The module go-sarif has it, in a constant that it does not export.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	require.NoError(t, err)
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	require.NoError(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(source[bytes.IndexByte(source, '{') : bytes.LastIndexByte(source, '}')+1]))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("sarif.json", document))
	return compiler.MustCompile("sarif.json")
}

func TestSARIFIsValidAndPlacesEachFinding(t *testing.T) {
	schema := sarifSchema(t)
	require.Error(t, schema.Validate(map[string]any{"version": "2.1.0"}))
	for _, r := range []report.Report{{}, hostile()} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, ci.WriteSARIF, r)))
		require.NoError(t, err)
		require.NoError(t, schema.Validate(log))
	}
	text := written(t, ci.WriteSARIF, hostile())
	for _, part := range []string{`"My%20SDK/a,b:c%23.m"`, `"startLine": 7`, `/tmp/Shop.app/Shop"`, `"startLine": 1`, `"ruleId": "unchecked"`} {
		assert.Contains(t, text, part)
	}
	assert.NotContains(t, text, "Old.m", "GitHub would show what the baseline accepts as open")
	log, err := sarif.FromString(text)
	require.NoError(t, err)
	require.Len(t, log.Runs[0].Tool.Driver.Rules, len(report.Kinds())+1)
	for _, rule := range log.Runs[0].Tool.Driver.Rules {
		assert.NotEmpty(t, *rule.ShortDescription.Text, *rule.ID)
		assert.NotEmpty(t, *rule.Help.Markdown, *rule.ID)
		assert.LessOrEqual(t, len(*rule.FullDescription.Text), 1024, *rule.ID)
	}
}

func TestAUsersTextCannotBeginACommand(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(written(t, ci.WriteGitHub, hostile())), "\n")
	require.Len(t, lines, 5)
	assert.True(t, strings.HasPrefix(lines[0], "::error file=My SDK/a%2Cb%3Ac#.m,line=7,title=crash::100%25"), lines[0])
	assert.True(t, strings.HasPrefix(lines[1], "::error file=B.m,line=2,title=unchecked::two"), lines[1])
	assert.True(t, strings.HasPrefix(lines[2], "::warning file=/tmp/Shop.app/Shop,title=crash::"), lines[2])
	assert.Equal(t, 7, strings.Count(written(t, ci.WriteXcode, hostile()), "\n"))
}

func ExampleWriteXcode() {
	r := report.Report{Coverage: report.AsLinked, Findings: []report.Finding{crash("A+Acme.m", 12, "-[B run] is unrecognized")}}
	_ = ci.WriteXcode(os.Stdout, r, func(p report.Place) ci.Location { return ci.Location{Path: p.File, Line: p.Line} })
	// Output:
	// A+Acme.m:12: error: -[B run] is unrecognized. When: in every order. Fix: use add-exchange [crash]
	// A.m:3: note: -[A run] is involved
	// note: 1 finding in the order as linked.
}
