package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestTheAuditGuideShowsWhatItsCommandsPrint(t *testing.T) {
	var page string
	var statuses []int
	guide := suite.Read(t, "docs/audit.md")
	t.Run("in an empty folder", func(t *testing.T) {
		t.Chdir(t.TempDir())
		page = regexp.MustCompile("(?s)```(console|objc)\n.*?```").ReplaceAllStringFunc(guide, func(block string) string {
			if file := regexp.MustCompile("(?s)^```objc\n(// (\\S+)\n.*)```").FindStringSubmatch(block); file != nil {
				require.NoError(t, os.WriteFile(file[2], []byte(file[1]), 0o666))
				return block
			}
			shown, last := "```console\n", result{}
			for _, line := range regexp.MustCompile(`(?m)^\$ .*`).FindAllString(block, -1) {
				shown += line + "\n"
				if line == "$ echo $?" {
					shown, statuses = shown+fmt.Sprintln(last.status), append(statuses, last.status)
					continue
				}
				last = invoke(t, strings.Fields(line)[2:]...)
				require.Empty(t, last.err, line)
				shown += last.out
			}
			return shown + "```"
		})
	})
	assert.Equal(t, []int{exitFound, exitClean, exitClean, exitUnchecked}, statuses)
	suite.Page(t, "docs/audit.md", page)
}

func TestHooksPrintsItsJSON(t *testing.T) {
	got := invoke(t, "hooks", newProgram(t, "-class", "UIImage", "-sel", "+imageNamed:"), "-json")
	require.Equal(t, exitClean, got.status, got.err)
	var listed struct{ Hooks []map[string]any }
	require.NoError(t, json.Unmarshal([]byte(got.out), &listed))
	require.Len(t, listed.Hooks, 1)
	assert.Subset(t, listed.Hooks[0], map[string]any{
		"image": "app", "class": "UIImage", "selector": "+imageNamed:", "hook": "+[UIImage(SDK) sdk_imageNamed:]", "when": "launch", "calls_original": "yes",
	})
}

func TestAClassThatMayOnlyInheritIsTriedSo(t *testing.T) {
	for class, status := range map[string]int{"UITableViewController": exitFound, "UIViewController": exitClean} {
		assert.Equal(t, status, invoke(t, "audit", newProgram(t, "-class", class, "-sel", "viewWillAppear:", "-idiom", "exchange")).status, class)
	}
}

func TestABaselineIsReplacedInOneStep(t *testing.T) {
	program, file := newProgram(t, "-class", "B", "-inherited-from", "A", "-sel", "run", "-idiom", "set"), tempFile(t, "baseline.json", `{"version": 1, "accepted": []}`)
	old, err := os.Open(file)
	require.NoError(t, err)
	defer old.Close()
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be replaced")
	}
	require.Equal(t, exitClean, invoke(t, "audit", "-write-baseline", file, program).status)
	text, err := io.ReadAll(old)
	require.NoError(t, err)
	assert.JSONEq(t, `{"version": 1, "accepted": []}`, string(text), "the old file is never written to")
	assert.Equal(t, exitClean, invoke(t, "audit", "-baseline", file, program).status)
}

// firstWrite hands over the first thing that is written to it.
type firstWrite chan string

func (w firstWrite) Write(p []byte) (int, error) {
	select {
	case w <- string(p):
	default:
	}
	return len(p), nil
}

func TestProgressCountsTheRuns(t *testing.T) {
	written := make(firstWrite, 1)
	progress := progressOn(written, 0)
	defer progress.stop()
	progress.count(7)
	for line := range written {
		if strings.Contains(line, "7 runs") {
			return
		}
	}
}

func newProgram(t *testing.T, args ...string) string {
	made := invoke(t, append([]string{"new"}, args...)...)
	require.Equal(t, exitClean, made.status, made.err)
	return tempFile(t, "hooks.json", made.out)
}

func TestNewProgramsRunTheirHookAndAreClean(t *testing.T) {
	for _, idiom := range model.Idioms() {
		for _, target := range [][2]string{{"UIViewController", "viewWillAppear:"}, {"UIImage", "+imageNamed:"}, {"NSObject", "-dealloc"}, {"NSObject", "awakeFromNib"}} {
			file := newProgram(t, "-class", target[0], "-sel", target[1], "-idiom", idiom.String())
			assert.Contains(t, invoke(t, "run", file).out, "(SDK) sdk_")
			assert.Equal(t, exitClean, invoke(t, "audit", file).status, idiom, target)
		}
	}
}

func TestNewNamesWhatIsWrong(t *testing.T) {
	for args, cause := range map[string]string{
		"-class A":                          "usage: objcspec new",
		"-class A -sel a:b":                 `"a:b" is no selector`,
		"-class A;B -sel run":               `"A;B" is no identifier`,
		"-class A -sel run -idiom swap":     "add-exchange",
		"-class A -sel +load":               "only the runtime sends +load",
		"-class A -sel a -inherited-from A": "cannot inherit",
	} {
		got := invoke(t, strings.Fields("new "+args)...)
		assert.Equal(t, exitBadInput, got.status, args)
		assert.Contains(t, got.err, cause, args)
		assert.Empty(t, got.out, args)
	}
}

func TestAuditsJSONHasAWitnessThatRuns(t *testing.T) {
	got := invoke(t, "audit", "-json", newProgram(t, "-class", "B", "-inherited-from", "A", "-sel", "run", "-idiom", "exchange"))
	assert.Equal(t, exitFound, got.status)
	var parsed struct {
		Coverage string
		Findings []struct {
			Kind    string
			Witness struct {
				Trace   []string
				Linker  string
				Program json.RawMessage
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(got.out), &parsed))
	assert.Equal(t, "complete", parsed.Coverage)
	assert.Equal(t, "crash", parsed.Findings[0].Kind)
	w := parsed.Findings[0].Witness
	assert.Equal(t, strings.Join(w.Trace, "\n")+"\n", invoke(t, "run", "-linker", w.Linker, tempFile(t, "witness.json", string(w.Program))).out)
	assert.Contains(t, invoke(t, "audit", "-json", newProgram(t, "-class", "A", "-sel", "run")).out, `"findings": []`)
}

func TestAuditRefusesBadInputAndOverwritesNoProgram(t *testing.T) {
	file := newProgram(t, "-class", "A", "-sel", "run")
	for _, args := range [][]string{
		{}, {file + ".absent"}, {tempFile(t, "bad.json", `{"images": [`)}, {"-limit", "0", file},
		{"-baseline", file + ".absent", file}, {"-baseline", file, file}, {"-write-baseline", file, file},
	} {
		got := invoke(t, append([]string{"audit"}, args...)...)
		assert.Equal(t, exitBadInput, got.status, args)
		assert.NotEmpty(t, got.err, args)
		assert.Empty(t, got.out, args)
	}
	assert.Equal(t, exitClean, invoke(t, "audit", file).status)
}
