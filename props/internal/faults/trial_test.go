package faults

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/spec"
)

// run is a program with what the runtime without a mutation makes of it.
type run struct {
	name    string
	program model.Program
	trace   model.Trace
	changes []model.Change
	// reaches is false of a mutant whose function it never enters.
	reaches []bool
	// probes are the second runs of the laws.
	probes []run
}

const (
	// probedPrograms are those of the search on which the laws are checked too. That saves time, and can only lower the score.
	probedPrograms = 200
	// furtherPrograms are drawn beyond those of the search, only to see whether a mutant changes any trace.
	furtherPrograms = 2000
	maxMutants      = 2000
)

// tryMutants runs in the build that has the mutants.
func tryMutants(t *testing.T, numbers []string) {
	debug.SetMaxStack(256 << 20)
	var searched, others []run
	programs := gen.Programs(gen.Options{With: gen.Optional})
	for seed := range props.DefaultCases + furtherPrograms {
		r := original(t, fmt.Sprint("program ", seed), programs.Example(seed))
		if seed < probedPrograms {
			r = withProbes(t, r)
		}
		if seed < props.DefaultCases {
			searched = append(searched, r)
		} else {
			others = append(others, r)
		}
	}
	for _, r := range slices.Concat(recordings.All(), recordings.Source()) {
		others = append(others, original(t, r.Program.Name, r.Program))
	}
	logged := recordings.AllLogged()
	for _, topic := range slices.Sorted(maps.Keys(logged)) {
		for _, r := range logged[topic] {
			others = append(others, original(t, r.Name, r.Parse()))
		}
	}
	for _, number := range numbers {
		n, err := strconv.Atoi(number)
		require.NoError(t, err)
		(&trial{ctx: t.Context(), mutant: patched(n)}).run(searched, others)
	}
}

func original(t *testing.T, name string, p model.Program) run {
	r := run{name: name, program: p, reaches: make([]bool, maxMutants)}
	var err error
	*reached = r.reaches
	r.trace, r.changes, err = patched(0).RunWithChanges(t.Context(), p)
	*reached = nil
	require.NoError(t, err, name)
	return r
}

func withProbes(t *testing.T, r run) run {
	launch := spec.IndexWithChanges(r.program, r.trace, r.changes)
	launch.Runtime = func(p model.Program) (model.Trace, error) {
		r.probes = append(r.probes, original(t, "a probe of "+r.name, p))
		return r.probes[len(r.probes)-1].trace, nil
	}
	require.Empty(t, launch.Verify(), r.name)
	return r
}

// trial tries one mutant.
type trial struct {
	ctx      context.Context
	mutant   patched
	changed  bool
	failures int
}

// maxFailures is the number of panics after which a mutant is given up.
const maxFailures = 20

func (tr *trial) report(f fate, detail string) { fmt.Println("mutant", int(tr.mutant), f, detail) }

func (tr *trial) run(searched, others []run) {
	tr.report(broken, "by ending the process")
	for i := 0; i < len(searched) && tr.failures < maxFailures; i++ {
		if violations := tr.judge(searched[i]); violations != nil {
			tr.report(killed, fmt.Sprintf("by %s on %s", violations[0].Invariant, searched[i].name))
			return
		}
	}
	for i := 0; i < len(others) && !tr.changed && tr.failures < maxFailures; i++ {
		tr.differs(others[i])
	}
	switch {
	case tr.changed:
	case tr.failures > 0:
		tr.report(broken, "by a panic")
	default:
		tr.report(unchanged, "anywhere")
	}
}

// judge spares the invariants a run that is the same as the original, which they accept.
func (tr *trial) judge(r run) []spec.Violation {
	if !tr.differs(r) && !slices.ContainsFunc(r.probes, tr.differs) {
		return nil
	}
	trace, changes, err := tr.launch(r.program)
	if err != nil {
		return nil
	}
	launch := spec.IndexWithChanges(r.program, trace, changes)
	defer launch.Release()
	if r.probes != nil {
		launch.Runtime = func(p model.Program) (model.Trace, error) {
			trace, _, err := tr.launch(p)
			return trace, err
		}
	}
	return launch.Verify()
}

func (tr *trial) differs(r run) bool {
	if tr.failures >= maxFailures || !r.reaches[tr.mutant] {
		return false
	}
	trace, changes, err := tr.launch(r.program)
	if errors.Is(err, errors.ErrUnsupported) {
		return false
	}
	differs := err != nil || trace.FirstDifference(r.trace) >= 0
	if differs && !tr.changed {
		tr.changed = true
		tr.report(survived, "in "+r.name)
	}
	return differs || !slices.Equal(changes, r.changes)
}

// launch makes a panic unsupported, so that no law takes the credit for it.
func (tr *trial) launch(p model.Program) (trace model.Trace, changes []model.Change, err error) {
	// A loop outside the rules uses no fuel.
	watchdog := time.AfterFunc(props.DefaultTimeout, func() { os.Exit(1) })
	defer func() {
		watchdog.Stop()
		if recover() != nil {
			tr.failures++
			err = errors.ErrUnsupported
		}
	}()
	return tr.mutant.RunWithChanges(tr.ctx, p)
}
