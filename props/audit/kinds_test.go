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
	page := "# Kinds of finding\n\n" +
		"`objcspec explain` lists these kinds, and `objcspec explain KIND` prints one. In a right example, `...` stands for the lines that do not change.\n"
	for _, kind := range append(report.Kinds(), report.UncheckedKind) {
		e := kind.Explanation()
		page += fmt.Sprintf("\n## %s\n\n", kind) + strings.NewReplacer(
			"Invariant: `"+e.Invariant+"`", fmt.Sprintf("Invariant: [%s](../spec/README.md#%[1]s)", e.Invariant),
			"Right:\n\n```"+e.Language+"\n"+e.Right, "Right:\n\n```"+e.Language+"\n"+changedLines(e.Wrong, e.Right),
		).Replace(kind.Help())
	}
	suite.Page(t, "docs/kinds.md", page)
}

// changedLines is right, with dots for the lines that it shares with wrong at its
// beginning and at its end. If right only lacks lines, it is given whole.
func changedLines(wrong, right string) string {
	before, after := slices.Collect(strings.Lines(wrong)), slices.Collect(strings.Lines(right))
	var head, tail string
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after, head = before[1:], after[1:], "...\n"
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after, tail = before[:len(before)-1], after[:len(after)-1], "...\n"
	}
	if len(after) == 0 {
		return right
	}
	return head + strings.Join(after, "") + tail
}
