package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCrashOfAOnceInsideItselfIsExplained(t *testing.T) {
	got := pipe(t, `void f(void) { static dispatch_once_t t; dispatch_once(&t, ^{ f(); }); } int main(void) { f(); }`, "run", "-why", "-")
	assert.Regexp(t, `crash: trying to lock recursively +# a dispatch_once was entered from inside itself`, got.out)
}

func TestTheCurrentFolderIsNotCalledADot(t *testing.T) {
	kit := filepath.Join(t.TempDir(), "Kit")
	require.NoError(t, os.Mkdir(kit, 0o777))
	t.Chdir(kit)
	saveHere(t, "A.m", "@implementation A : NSObject\n@end\n")
	assert.Contains(t, invoke(t, "audit", ".").out, "It read the current folder.")
	assert.Contains(t, invoke(t, "audit", "-format", "html", ".").out, "Audit of Kit")
}
