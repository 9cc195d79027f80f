package binaries

import (
	"bytes"
	stdmacho "debug/macho"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// stripSwift blanks Swift's names in the symbol table, as Xcode's strip takes them out. The trie of exports keeps its own.
func (w workshop) stripSwift(name string) {
	content, err := os.ReadFile(w.path(name))
	require.NoError(w, err)
	file, err := stdmacho.NewFile(bytes.NewReader(content))
	require.NoError(w, err)
	const stringsOffset = 16
	table := content[file.ByteOrder.Uint32(file.Symtab.Raw()[stringsOffset:]):]
	require.Contains(w, string(table), "_$s3Kit")
	copy(table, bytes.ReplaceAll(table, []byte("_$s"), []byte("\x00$s")))
	w.write(name, string(content))
}

func TestSwizzlesInSwiftAreFound(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(suite.Read(t, "props/internal/binaries/testdata/swift.m"), "-Os")
	w.link("chained", "-dylib -fixup_chains code.o")
	w.link("stripped", "-dylib -no_fixup_chains code.o")
	w.stripSwift("stripped")
	want := []string{
		"-[UIView didMoveToWindow] by Tracker_recover()",
		"-[UIView layoutSubviews] by Tracker_open()",
		"-[UIView removeFromSuperview] by Tap_start()",
		"-[UIView willMoveToSuperview:] by Tracker_startTracker()",
	}
	for _, name := range []string{"chained", "stripped"} {
		hooks, err := audit.AppHooks(t.Context(), read(t, w.path(name), macho.Options{}), audit.Options{})
		require.NoError(t, err)
		var got []string
		for _, chain := range hooks.Chains {
			got = append(got, chain.Method()+" by "+chain.Hooks[0].Trigger)
		}
		assert.Equal(t, want, got, "%s: %s", name, strings.Join(hooks.Notes, "\n"))
	}
}

// Coverage-guided fuzzing seldom makes code that gets far, so this damages real code a few bits at a time.
func TestDamagedSwiftGivesAProgramOrAnError(t *testing.T) {
	w, random := newWorkshop(t, iPhone), rand.New(rand.NewPCG(5, 6))
	w.compileWithFoundation(suite.Read(t, "props/internal/binaries/testdata/swift.m")+widthPrelude+
		widthWriter{random}.function("mix")+"__attribute__((constructor)) void begin(void) { mix(&global); errors(); witnesses(); }", "-Os")
	w.link("Kit", "-dylib -no_fixup_chains code.o")
	w.stripSwift("Kit")
	sound, err := os.ReadFile(w.path("Kit"))
	require.NoError(t, err)
	var used []int
	for at := 0; at+4 <= len(sound); at += 4 {
		if string(sound[at:at+4]) != "\x00\x00\x00\x00" {
			used = append(used, at)
		}
	}
	programs := 0
	for round := range suite.Size(30, 4**readBack) {
		content := bytes.Clone(sound)
		for range 6 {
			content[used[random.IntN(len(used))]+random.IntN(4)] ^= 1 << random.IntN(8)
		}
		w.write("damaged", string(content))
		app, err := macho.Read(w.path("damaged"), macho.Options{})
		if err != nil {
			require.NotContains(t, err.Error(), "make no program", round)
			continue
		}
		programs++
		if _, err := objc4.Launch(t.Context(), app.Program, objc4.Options{MaxSteps: 2000}); err != nil {
			require.ErrorIs(t, err, objc4.ErrLimit, round)
		}
	}
	assert.NotZero(t, programs)
}
