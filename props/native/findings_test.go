package native

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/shrink"
	"github.com/objcspec/objcspec/props/internal/suite"
)

const (
	findingsPage = "docs/findings.md"
	evidencePage = "docs/symptoms.md"
)

// file has the symptom's program: as JSON, or as Objective-C if it needs more than shorthand.
func (s symptom) file() string {
	stem := filepath.Join("testdata", "findings", s.name)
	if _, err := os.Stat(stem + ".json"); err == nil {
		return stem + ".json"
	}
	return stem + ".m"
}

func (s symptom) isShownBy(p model.Program, trace model.Trace) bool {
	d, differs := depart(p, trace)
	return differs && (s.promising == nil || s.promising(p)) && s.is(d)
}

func symptoms() (all []symptom) {
	for _, c := range causes {
		all = append(all, c.symptoms...)
	}
	return all
}

// search builds only the promising ones of its programs, until one shows s. It returns a function that shrinks that one.
func (s symptom) search(t *testing.T) (shrunk func() model.Program) {
	rt, size := s.on.runtimes(t)[0], 1
	if _, ok := rt.(props.Batcher); ok {
		size = 32
	}
	firstShowing := func(programs []model.Program) int {
		for i, o := range runAll(t, rt, programs) {
			if o.Err == nil && s.isShownBy(programs[i], o.Trace) {
				return i
			}
		}
		return -1
	}
	next, stop := iter.Pull(iter.Seq[model.Program](s.among))
	defer stop()
	for built, more := 0, true; more && built < 3000; built += size {
		var batch []model.Program
		for more && len(batch) < size {
			var p model.Program
			if p, more = next(); more && (s.promising == nil || s.promising(p)) {
				batch = append(batch, p)
			}
		}
		if i := firstShowing(batch); i >= 0 {
			t.Logf("found after %d programs built", built+i+1)
			return func() model.Program { return shrink.InBatches(batch[i], size, firstShowing) }
		}
	}
	require.FailNow(t, "the search no longer meets this symptom")
	return nil
}

// A symptom that has no program yet gets the one that is found, shrunk, with OBJCSPEC_UPDATE=1.
func TestSearchMeetsEachSymptom(t *testing.T) {
	onlyInHunt(t)
	for _, s := range symptoms() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			shrunk := s.search(t)
			if _, err := os.Stat(s.file()); err != nil && suite.Updating() {
				p := shrunk()
				p.MaxDepth = 0
				require.NoError(t, os.WriteFile(s.file(), []byte(p.Source()), 0o666))
			}
		})
	}
}

// A campaign tries every version. A hunt also builds each of GCC's programs alone, and not in one batch.
func TestEachSymptomIsStillTrue(t *testing.T) {
	for _, on := range systems {
		t.Run(on.name, func(t *testing.T) {
			ours := slices.DeleteFunc(symptoms(), func(s symptom) bool { return s.on != on })
			var programs []model.Program
			for _, s := range ours {
				stored, err := source.ReadFile(s.file())
				require.NoError(t, err)
				programs = append(programs, stored[0].Program)
			}
			versions := on.runtimes(t)
			for _, rt := range suite.Size(versions[:1], versions) {
				if batched, ok := rt.(Batched); ok && hunting {
					rt = batched.Toolchain
				}
				for i, o := range runAll(t, rt, programs) {
					require.NoError(t, o.Err)
					require.True(t, ours[i].isShownBy(programs[i], o.Trace), "%s is no longer true: the trace is\n%s", ours[i].name, o.Trace)
					suite.Section(t, evidencePage, ours[i].name, evidence(t, on.name, programs[i], o.Trace))
				}
			}
		})
	}
}

func TestThePageHasEachCauseWithItsSymptomsAndNoOther(t *testing.T) {
	suite.Section(t, findingsPage, "count", fmt.Sprintf("There are **%d bugs** in libobjc2 and ObjFW. GCC and the linkers have **%d causes**, which show as %d symptoms.\n",
		len(bugs(t, "*")), len(causes), len(symptoms())))
	rows := slices.DeleteFunc(strings.Split(suite.Read(t, findingsPage), "\n"), func(line string) bool { return !strings.Contains(line, "(symptoms.md#") })
	require.Len(t, rows, len(causes))
	for i, c := range causes {
		_, title, _ := strings.Cut(c.title, ": ")
		assert.True(t, strings.HasPrefix(rows[i], "| "+title+" |"), c.title)
		for _, s := range c.symptoms {
			assert.Contains(t, rows[i], "(symptoms.md#"+s.name+")")
		}
	}
}

// evidence is a program, and both traces side by side.
func evidence(t *testing.T, system string, p model.Program, got model.Trace) string {
	left, right := append([]string{"objc4", ""}, traceOn(t, props.Reference(), p).Lines()...), []string{system, ""}
	last := got[len(got)-1]
	if last.Kind == model.Return {
		got = got[:len(got)-1]
	}
	if right = append(right, got.Lines()...); last.Kind == model.Return {
		kind, _, _ := strings.Cut(last.Name, " (")
		right = append(right, "("+kind+")")
	}
	width := len(slices.MaxFunc(left, func(a, b string) int { return len(a) - len(b) }))
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows)...), append(right, make([]string, rows)...)
	var traces strings.Builder
	for i := range rows {
		fmt.Fprintln(&traces, strings.TrimRight(fmt.Sprintf("%-*s  | %s", width, left[i], right[i]), " "))
	}
	p.MaxDepth = 0
	return fmt.Sprintf("```objc\n%s```\n```\n%s```\n", boilerplate.ReplaceAllString(p.Source(), ""), &traces)
}

// boilerplate matches the lines of a printed program that say nothing about it.
var boilerplate = regexp.MustCompile(`(?m)^(#import .*|#pragma objcspec memory .*|-- app.h --|@interface \w+ : NSObject @end|@interface NSObject \(Messages\)\n(.*;\n)*@end|)\n`)

// Both die before main, so a trace that went through stdio's buffer would be empty.
func TestTwoRecordedProgramsDieInTheirFirstLoadOnGCC(t *testing.T) {
	programs := []model.Program{recordings.Named("message-before-load").Program, recordings.Named("super-load-undoes-swizzle").Program}
	outcomes := gcc(t).RunBatch(t.Context(), programs)
	assert.Equal(t, []string{"+[A load] A"}, outcomes[0].Trace.Lines())
	assert.ErrorContains(t, outcomes[0].Err, "objc runtime: cannot find class B")
	assert.Equal(t, []string{"+[Child load] Child", "  crash"}, outcomes[1].Trace.Lines())
	assert.ErrorContains(t, outcomes[1].Err, Crashed.String())
}
