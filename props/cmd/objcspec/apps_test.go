package main

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestAppsPageShowsWhatTheCommandsPrint(t *testing.T) {
	t.Chdir(suite.Path(t, "model/macho/testdata"))
	transcript := func(command string, cut func(lines []string) []string) string {
		got := invoke(t, strings.Fields(command)...)
		require.NotEqual(t, exitBadInput, got.status, got.err)
		return "```console\n$ objcspec " + command + "\n" + strings.Join(cut(strings.SplitAfter(got.out, "\n")), "") + "```\n"
	}
	suite.Section(t, "docs/apps.md", "run", transcript("run Shop.ipa", func(lines []string) []string { return lines }))
	suite.Section(t, "docs/apps.md", "joined", transcript("audit -hooks shop-hooks.json Shop.ipa", func(lines []string) []string {
		return []string{lines[0], "...\n"}
	}))
}

// binaryReport is the part of the JSON that these tests read.
type binaryReport struct {
	Coverage   string   `json:"coverage"`
	NotChecked []string `json:"not_checked"`
	Unseen     []string `json:"unseen"`
	Findings   []struct {
		Kind string `json:"kind"`
	} `json:"findings"`
}

func auditBinary(t *testing.T, args ...string) (report binaryReport, kinds []string) {
	got := invoke(t, append([]string{"audit", "-json"}, args...)...)
	require.Equal(t, exitFound, got.status, got.err)
	require.NoError(t, json.Unmarshal([]byte(got.out), &report))
	for _, f := range report.Findings {
		kinds = append(kinds, f.Kind)
	}
	return report, kinds
}

func TestAuditOfABinarySaysWhatItDidNotCheck(t *testing.T) {
	report, kinds := auditBinary(t, shopArchive)
	assert.Equal(t, []string{"duplicate-class", "category-conflict", "hidden-initialize", "hidden-method"}, kinds, "two +loads are no conflict")
	assert.Equal(t, "complete", report.Coverage)
	assert.Equal(t, []string{"undefined-class"}, report.NotChecked)
	assert.NotEmpty(t, report.Unseen)
}

func TestJoinedBinaryGetsTheWholeAudit(t *testing.T) {
	report, kinds := auditBinary(t, "-hooks", shopHooks, shopArchive)
	assert.Subset(t, kinds, []string{"hook-skips-original", "duplicate-class", "category-conflict"})
	assert.Equal(t, "partial", report.Coverage)
}
