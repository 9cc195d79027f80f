package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func saveHere(t *testing.T, name, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}

func TestTutorialsSavedAsFilesPrintTheirLogs(t *testing.T) {
	file, err := recordings.Files().Open("source/cases.jsonl")
	require.NoError(t, err)
	cases, err := model.Read("cases.jsonl", file)
	require.NoError(t, err)
	tutorials := 0
	for _, r := range cases {
		if !strings.HasPrefix(r.Program.Name, "tutorial-") {
			continue
		}
		tutorials++
		t.Run(r.Program.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			var names []string
			pasted := ""
			for _, h := range r.Program.Headers {
				saveHere(t, h.Name, h.Source)
				pasted += h.Source
			}
			for f := range r.Program.Files() {
				saveHere(t, f.Name, f.Source)
				names, pasted = append(names, f.Name), pasted+strings.ReplaceAll(f.Source, `#import "app.h"`, "")
			}
			want := strings.Join(r.Trace.Logs(), "\n") + "\n"
			assert.Equal(t, want, invoke(t, append([]string{"run", "-log"}, names...)...).out)
			assert.Equal(t, want, pipe(t, pasted, "run", "-log", "-").out, "pasted as one text")
			asWritten := invoke(t, append([]string{"run", "-linker", "none"}, names...)...)
			assert.Equal(t, strings.Join(r.Trace.Lines(), "\n")+"\n", asWritten.out)
		})
	}
	assert.Equal(t, 4, tutorials)
}

func TestSourceAsInput(t *testing.T) {
	t.Chdir(t.TempDir())
	saveHere(t, "sdk/A.m", "@implementation A : NSObject\n#if DEBUG && LEVEL == 2\n+ (void)load { NSLog(@\"a\"); }\n#endif\n@end")
	saveHere(t, "noisy.m", "@implementation B : NSObject\n"+strings.Repeat("EXPORT()\n", mostNotes+2)+"@end")
	saveHere(t, "libOld.a", "!<arch>\n")

	assert.Equal(t, result{}, invoke(t, "run", "-log", "sdk"))
	assert.Equal(t, result{out: "a\n"}, invoke(t, "run", "-log", "sdk", "-DDEBUG", "-D", "LEVEL=2"))
	assert.Equal(t, result{out: "a\nb\n"}, pipe(t, `NSLog(@"b");`, "run", "-log", "-DDEBUG", "-DLEVEL=2", "sdk/A.m", "-"))

	assert.Contains(t, invoke(t, "run", "noisy.m").err, "note: noisy.m:11:1: not understood, so opaque: EXPORT()\nnote: and 2 more")
	assert.Contains(t, invoke(t, "run", "-all-notes", "noisy.m").err, "noisy.m:13:1")

	for message, args := range map[string][]string{
		"no folder is given":     {"run", "-target", "A", "noisy.m"},
		"-exclude is for source": {"run", "-exclude", "A", "libOld.a"},
		"-D is for source":       {"run", "-DDEBUG", "libOld.a"},
		"-arch is for a binary":  {"run", "-arch", "arm64", "noisy.m"},
		"none.m":                 {"audit", "noisy.m", "none.m"},
	} {
		got := invoke(t, args...)
		assert.Equal(t, exitBadInput, got.status)
		assert.Contains(t, got.err, message)
	}
}

func TestTheGuideToSourceIsCurrent(t *testing.T) {
	const page = "docs/source.md"
	blocks := strings.Split(suite.Read(t, page), "```objc\n")
	transcripts := map[string]string{}
	t.Run("commands", func(t *testing.T) {
		t.Chdir(t.TempDir())
		for i, name := range []string{"quiz.m", "program.m"} {
			text, _, _ := strings.Cut(blocks[i+1], "```")
			saveHere(t, name, text)
		}
		for section, command := range map[string]string{"answer": "run -log quiz.m", "reasons": "run -why quiz.m", "libraries": "run program.m"} {
			got := invoke(t, strings.Fields(command)...)
			require.Equal(t, exitClean, got.status, got.err)
			transcripts[section] = "```console\n$ objcspec " + command + "\n" + got.out + got.err + "```\n"
		}
	})
	for section, transcript := range transcripts {
		suite.Section(t, page, section, transcript)
	}
}
