package spec_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/spec"
)

// Nothing in this text says which method is hooked.
const hookByComputedName = `
static void hook(id self, SEL _cmd) {}
@implementation A
- (void)run {}
+ (void)load {
    SEL sel = NSSelectorFromString([@"r" stringByAppendingString:@"un"]);
    method_setImplementation(class_getInstanceMethod(self, sel), (IMP)hook);
}
@end
int main(void) { [[A new] run]; }
`

func TestAChainIsJudgedByTheReportedChanges(t *testing.T) {
	read, err := source.Read("chain.m", strings.NewReader(hookByComputedName))
	require.NoError(t, err)
	run := model.Impl{Class: "A", Sel: model.Minus("run")}
	launch := func(answer string, old model.Impl) *spec.Launch {
		trace, err := model.ParseTrace([]string{"+[A load] A", "main", "  " + answer})
		require.NoError(t, err)
		return spec.IndexWithChanges(read[0].Program, trace, []model.Change{
			{Kind: model.BySetting, Line: 1, Depth: 1, Entry: model.Entry{Class: "A", Sel: run.Sel}, Old: old, New: model.Impl{Function: "hook"}},
		})
	}
	chainsCompose := spec.Headlines()[4]
	require.Equal(t, "swizzle-chains-compose", chainsCompose.Name)
	assert.Equal(t, spec.Verdict{Exercised: true}, chainsCompose.Check(launch("hook() A as run", run)))
	assert.Contains(t, fmt.Sprint(chainsCompose.Check(launch("hook() A as run", model.Impl{}))), "where the entry held -[A run]")

	passedOver := launch("-[A run] A", run)
	assert.Contains(t, fmt.Sprint(chainsCompose.Check(passedOver)), "-[A run] ran where hook() was next")
	assert.Zero(t, chainsCompose.Check(spec.IndexValid(passedOver.Program, passedOver.Trace)), "the trace alone does not show the hook")
}

func TestOnlyUnsupportedSkipsALaw(t *testing.T) {
	law := spec.Invariants()[slices.IndexFunc(spec.Invariants(), func(inv spec.Invariant[*spec.Launch]) bool { return inv.Law })]
	check := func(failure error) spec.Verdict {
		launch := spec.IndexValid(model.App(model.Class("A", "", model.Minus("run").Does())), model.Trace{{Kind: model.MainCall}})
		launch.Runtime = func(model.Program) (model.Trace, error) { return nil, failure }
		return law.Check(launch)
	}
	assert.Zero(t, check(fmt.Errorf("no blocks: %w", errors.ErrUnsupported)))
	hung := check(errors.New("it hung"))
	require.Len(t, hung.Violations, 1)
	assert.ErrorContains(t, hung.Violations[0], law.Name+": the runtime failed on the law's second program: it hung")
}
