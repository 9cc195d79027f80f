package gen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

type extender = func(gen.Options, model.Program) *rapid.Generator[model.Program]

var extenders = []extender{gen.CallSequences, gen.HookChains, gen.RuntimeSubclasses, gen.Forwarders, gen.ObjectGraphs, gen.ClassEdits, gen.Unwindings, gen.Dispatches}

// family has a class that inherits its method, and one that is unrelated.
var family = model.App(model.Class("A", "", model.Minus("run").Does()), model.Class("B", "A"), model.Class("C", ""))

func TestFreeFormGeneratorsComposeInAnyOrder(t *testing.T) {
	withArguments := model.App(model.Class("Screen", "", model.Minus("table:row:").Does()))
	bases := rapid.OneOf(gen.Programs(gen.Options{}), rapid.SampledFrom([]model.Program{model.App(), family, withArguments}))
	forms := rapid.SampledFrom([]gen.Features{0, gen.BlockHooks, gen.FunctionHooks})
	rapid.Check(t, func(t *rapid.T) {
		base, o := bases.Draw(t, "base"), gen.Options{With: gen.Optional, Without: forms.Draw(t, "without")}
		p, untouched := base, base.Source()
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(extenders)-1), 1, 4).Draw(t, "generators") {
			p = extenders[i](o, p).Draw(t, "extended")
		}
		require.NoError(t, p.Validate())
		require.Zero(t, gen.FeaturesOf(p)&o.Without)
		require.Equal(t, untouched, base.Source())
		_, err := objc4.Run(t.Context(), p)
		require.NoError(t, err)
	})
}

func TestCallsAndForwardersAreAnswered(t *testing.T) {
	o := gen.Options{Without: gen.UnknownSelectors}
	programs := rapid.OneOf(gen.CallSequences(o, family), gen.Forwarders(o, family))
	rapid.Check(t, func(t *rapid.T) {
		trace, err := objc4.Run(t.Context(), programs.Draw(t, "program"))
		require.NoError(t, err)
		require.False(t, trace.Died(), "%s", trace)
	})
}

func TestHooksOnTheirOwnClassRunOnceEach(t *testing.T) {
	class := model.App(model.Class("A", "", model.Minus("show:").Does()))
	chains := gen.HookChains(gen.Options{}, class)
	rapid.Check(t, func(t *rapid.T) {
		p := chains.Draw(t, "program")
		trace, err := objc4.Run(t.Context(), p)
		require.NoError(t, err)
		last, hooks := trace[len(trace)-1], len(p.Images[0].Files)-1
		assert.Equal(t, model.Minus("show:"), last.Impl.Sel)
		assert.Equal(t, 1+hooks, last.Depth)
	})
}
