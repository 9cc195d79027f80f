package native

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// inventory makes a linked program print all that a linker decides, also what the
// program never reaches: every image is opened, every +load runs, and every method of source is listed.
func inventory(linked, source model.Program) model.Program {
	linked = linked.Clone()
	for body := range linked.Bodies() {
		*body = nil
	}
	for _, img := range source.Images {
		if img.Kind != model.Executable {
			linked.Main = append(linked.Main, model.Dlopen{Image: img.Name})
		}
	}
	for d := range source.Defs() {
		for _, m := range d.Methods {
			linked.Main = append(linked.Main, model.List{Class: d.Class, Sel: m.Sel})
		}
	}
	return linked
}

// stage is a linker as a function, real or modelled.
type stage func(context.Context, model.Program) (model.Program, error)

func asWritten(_ context.Context, p model.Program) (model.Program, error) { return p, nil }

func modelledLD64(_ context.Context, p model.Program) (model.Program, error) { return ld64.Link(p) }

// traces are those of p and of its inventory, after link.
func (link stage) traces(t *testing.T, p model.Program) (own, all model.Trace) {
	linked, err := link(t.Context(), p)
	require.NoError(t, err, "%#v", p)
	return traceOn(t, props.Reference(), linked), traceOn(t, props.Reference(), inventory(linked, p))
}

func TestLinkersDoWhatTheLinkerStageDoes(t *testing.T) {
	t.Parallel()
	programs := append(generated(size(0, 12, 200), gen.Threads), withEveryLink(), recordings.Named("sole-category-load").Program)
	linkers := []struct {
		program string
		model   stage
	}{{ld64Program, modelledLD64}, {"ld64.lld-19", asWritten}, {"ld64.lld-22", asWritten}}
	for _, c := range suite.Size(linkers[:2], linkers) {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			actual, changed := stage(linker(t, c.program, "").Link), 0
			for _, p := range programs {
				own, all := actual.traces(t, p)
				wantOwn, wantAll := c.model.traces(t, p)
				assert.Equal(t, wantOwn.String(), own.String(), "%#v", p)
				assert.Equal(t, wantAll.String(), all.String(), "%#v", p)
				if written, _ := stage(asWritten).traces(t, p); own.FirstDifference(written) >= 0 {
					changed++
				}
			}
			t.Logf("%d programs, of which %d print another trace than as written", len(programs), changed)
			assert.Equal(t, c.program == ld64Program, changed > 0)
		})
	}
}

// The recordings were linked for x86_64 by these very linkers, and then really run.
func TestReadingBackGivesTheRecordedTraces(t *testing.T) {
	lld, apple := linker(t, "ld64.lld-19", ""), linker(t, ld64Program, "")
	lld.Arch, apple.Arch = "x86_64", "x86_64"
	left := size(1, 3, 30)
	for _, r := range recordings.All() {
		if left > 0 && r.TraceLD64 != nil && r.Trace.FirstDifference(r.TraceLD64) >= 0 {
			left--
			assert.Equal(t, r.Trace.Lines(), traceOn(t, lld, r.Program).Lines(), r.Program.Name)
			assert.Equal(t, r.TraceLD64.Lines(), traceOn(t, apple, r.Program).Lines(), r.Program.Name)
		}
	}
	assert.Zero(t, left)
}

// Blocks run only on a Mac, so this shows no more than that their tracing compiles and links.
func TestAProgramWithBlocksLinksForAMacAndIsRefusedByGCC(t *testing.T) {
	r := recordings.Named("api-block-captures")
	assert.Equal(t, r.Trace.Lines(), traceOn(t, linker(t, "ld64.lld-19", ""), r.Program).Lines())
	assert.ErrorIs(t, GCC().canBuild(r.Program), errors.ErrUnsupported)
}

// sortedEntries forgets the order within each method list.
func sortedEntries(inventory model.Trace) string {
	for _, e := range inventory {
		slices.SortFunc(e.Entries, func(a, b model.Impl) int { return strings.Compare(a.Category, b.Category) })
	}
	return inventory.String()
}

func TestMergingByLLDChangesOnlyTheOrderInMethodLists(t *testing.T) {
	suite.OnlyInCampaign(t)
	programs := append(generated(size(0, 12, 200), gen.Threads), recordings.Named("two-categories-one-selector").Program)
	for _, program := range []string{"ld64.lld-19", "ld64.lld-22"} {
		t.Run(program, func(t *testing.T) {
			merge, changed := stage(linker(t, program, merging).Link), 0
			for _, p := range programs {
				own, all := merge.traces(t, p)
				wantOwn, wantAll := stage(asWritten).traces(t, p)
				assert.Equal(t, sortedEntries(wantAll), sortedEntries(all), "%#v", p)
				if own.FirstDifference(wantOwn) >= 0 {
					changed++
				}
			}
			t.Logf("%d programs, of which %d print another trace than as written", len(programs), changed)
			assert.NotZero(t, changed)
		})
	}
	t.Run("lld 22 does not merge for x86_64", func(t *testing.T) {
		intel, p := linker(t, "ld64.lld-22", merging), recordings.Named("two-categories-one-selector").Program
		assert.NotEqual(t, traceOn(t, props.Reference(), p), traceOn(t, intel, p))
		intel.Arch = "x86_64"
		assert.Equal(t, traceOn(t, props.Reference(), p), traceOn(t, intel, p))
	})
}
