package beliefs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/beliefs"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// longestShown is the number of words in the longest program that the page shows. The test logs all.
const longestShown = 90

func TestPageIsCurrent(t *testing.T) {
	if !suite.Updating() {
		suite.OnlyInCampaign(t) // The quick tests of package props refute the same beliefs.
	}
	var page strings.Builder
	for _, b := range beliefs.All() {
		c := manual.Smallest(t, b.Search(0), b.Claim)
		t.Logf("%s\n%s", b.Name, manual.Counterexample(c))
		fmt.Fprintf(&page, "### %s\n\n**False:** %s\n\n", b.Name, b.Sentence)
		if code := withoutDeclarations(c.Program); len(strings.Fields(code)) <= longestShown {
			page.WriteString(manual.Code("objc", code) + manual.Code("", c.MarkedTrace()))
		}
		if strings.Contains(b.Truth, "ld64") {
			linked, err := props.ReferenceAfterLD64().Run(t.Context(), c.Program)
			require.NoError(t, err)
			fmt.Fprintf(&page, "Linked by ld64:\n\n%s", manual.Code("", linked.String()))
		}
		fmt.Fprintf(&page, "**True:** %s See %s.\n\n", b.Truth, manual.Link(b.Rule))
	}
	suite.Section(t, "docs/beliefs.md", "launch", page.String())
}

var (
	header       = regexp.MustCompile(`(?ms)^-- app\.h --\n.*?^(-- )`)
	declarations = regexp.MustCompile(`(?ms)^(#[^\n]*|max_depth \d+|@interface .*?@end|static inline .*?^\}|)\n`)
	fileNames    = regexp.MustCompile(`(?m)^-- .* --\n`)
)

// withoutDeclarations is the source of p as a tutorial would show it: no imports,
// interfaces or swizzling helpers, and names of files only where they tell images apart.
func withoutDeclarations(p model.Program) string {
	text := declarations.ReplaceAllString(header.ReplaceAllString(p.Source(), "$1"), "")
	if len(p.Images) == 1 {
		text = fileNames.ReplaceAllString(text, "")
	}
	for _, class := range regexp.MustCompile(`@interface (\w+)( : \w+)`).FindAllStringSubmatch(p.Source(), -1) {
		if class[2] != " : "+model.Root {
			opening := "@implementation " + class[1]
			text = strings.Replace(text, opening+"\n", opening+class[2]+"\n", 1)
		}
	}
	return text
}

func TestEachBeliefNamesAnInvariant(t *testing.T) {
	for _, b := range beliefs.All() {
		assert.True(t, slices.ContainsFunc(spec.Invariants(), func(inv props.Invariant) bool { return inv.Name == b.Rule }), b.Rule)
	}
}
