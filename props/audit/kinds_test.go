package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

func auditedExample(t *testing.T, language, text string) Report {
	if language != "json" {
		return audited(t, parsed(t, "\n"+text), Options{})
	}
	read, err := source.Read("example.json", strings.NewReader(text))
	require.NoError(t, err)
	return audited(t, read[0].Program, Options{})
}

func TestEachWrongExampleShowsItsKindAndEachRightOnePasses(t *testing.T) {
	for _, kind := range report.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			e := kind.Explanation()
			for _, part := range []string{e.Summary, e.Meaning, e.Wrong, e.Right} {
				require.NotEmpty(t, part)
			}
			assert.True(t, e.Invariant == "" || slices.ContainsFunc(spec.Rules(), func(r spec.Rule) bool { return r.Name == e.Invariant }), e.Invariant)
			if e.Language == "console" {
				return // It is about linking, which the tests of binaries cover.
			}
			wrong, right := auditedExample(t, e.Language, e.Wrong), auditedExample(t, e.Language, e.Right)
			assert.Equal(t, []report.Kind{kind}, kinds(slices.Concat(wrong.Findings, wrong.Warnings)), wrong.String())
			assert.Empty(t, slices.Concat(right.Findings, right.Warnings), right.String())
			assert.Empty(t, right.Unchecked, right.String())
		})
	}
}

func TestThePageOfKindsIsCurrent(t *testing.T) {
	var index, sections strings.Builder
	for _, kind := range append(report.Kinds(), report.UncheckedKind) {
		e := kind.Explanation()
		fmt.Fprintf(&index, "| [`%s`](#%[1]s) | %s |\n", kind, e.Summary)
		link := fmt.Sprintf("[%s](../spec/README.md#%[1]s)", e.Invariant)
		fmt.Fprintf(&sections, "\n## %s\n\n%s", kind, strings.Replace(kind.Help(), "Invariant: `"+e.Invariant+"`", "Invariant: "+link, 1))
	}
	suite.Page(t, "docs/kinds.md", "# Kinds of finding\n\n"+
		"`objcspec explain KIND` prints each of these. A test audits the examples, except for those that are link commands, and writes this page from `props/audit/report/kinds`.\n\n"+
		"| kind | meaning |\n| --- | --- |\n"+index.String()+sections.String())
}
