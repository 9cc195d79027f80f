package manual_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	localLink   = regexp.MustCompile(`\]\(([^:#)\s]*)(?:#([^)\s]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(suite.Read(t, page), "")
}

// anchorsOf names the headings of a page as GitHub does.
func anchorsOf(t *testing.T, page string) map[string]bool {
	anchors := map[string]bool{}
	for _, h := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		anchors[strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")] = true
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := []string{"README.md", "CONTRIBUTING.md", "CHANGELOG.md", "spec/README.md"}
	docs, err := filepath.Glob(suite.Path(t, "docs/*.md"))
	require.NoError(t, err)
	for _, file := range docs {
		pages = append(pages, "docs/"+filepath.Base(file))
	}
	anchors := map[string]map[string]bool{}
	for _, page := range pages {
		anchors[page] = anchorsOf(t, page)
	}
	links := 0
	for _, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(prose(t, page), -1) {
			links++
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			_, err := os.Stat(suite.Path(t, target))
			assert.NoError(t, err, "%s links to %s", page, target)
			assert.True(t, anchor == "" || anchors[target][anchor], "%s links to %s#%s, which is no heading", page, target, anchor)
		}
	}
	assert.Positive(t, links)
}
