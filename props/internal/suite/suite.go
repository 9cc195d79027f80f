// Package suite has what the project's own tests share: their two flags, and the
// check of generated pages.
//
// Each flag can also be set in the environment, because "go test ./... -flag"
// fails in every package that does not define it.
package suite

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	_ "github.com/objcspec/objcspec/model/testheap" // for every test that uses this package
)

var (
	campaign = flag.Bool("campaign", os.Getenv("OBJCSPEC_CAMPAIGN") != "", "run the long campaigns too (or set OBJCSPEC_CAMPAIGN)")
	update   = flag.Bool("update", os.Getenv("OBJCSPEC_UPDATE") != "", "rewrite generated pages (or set OBJCSPEC_UPDATE)")
)

// Campaign reports whether long campaigns were asked for.
func Campaign() bool { return *campaign }

// OnlyInCampaign skips a slow test, unless campaigns were asked for. CI asks for them.
func OnlyInCampaign(t testing.TB) {
	t.Helper()
	if !Campaign() {
		t.Skip("set OBJCSPEC_CAMPAIGN to run this slow test")
	}
}

// Updating reports whether generated pages are being rewritten.
func Updating() bool { return *update }

// Size is the quick size, or the long one in a campaign.
func Size[T any](quick, long T) T {
	if Campaign() {
		return long
	}
	return quick
}

// Path is the place of a file that is named from the module's root, with slashes.
func Path(t testing.TB, name string) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// Read is the text of a file that is named from the module's root.
func Read(t testing.TB, name string) string {
	text, err := os.ReadFile(Path(t, name))
	require.NoError(t, err)
	return string(text)
}

const stale = "%s is stale; run this test again with OBJCSPEC_UPDATE=1, and review the diff"

// Page fails the test unless the named file holds text. With -update it writes it.
func Page(t testing.TB, name, text string) {
	t.Helper()
	if Updating() {
		require.NoError(t, os.WriteFile(Path(t, name), []byte(text), 0o666))
	}
	require.Equal(t, text, Read(t, name), stale, name)
}

// Section is [Page] for the part of a file between "<!-- begin SECTION -->" and
// "<!-- end SECTION -->".
func Section(t testing.TB, name, section, text string) {
	t.Helper()
	begin, end := "<!-- begin "+section+" -->\n", "<!-- end "+section+" -->"
	head, rest, begun := strings.Cut(Read(t, name), begin)
	_, tail, ended := strings.Cut(rest, end)
	require.True(t, begun && ended, "%s has no section %q", name, section)
	Page(t, name, head+begin+text+end+tail)
}
