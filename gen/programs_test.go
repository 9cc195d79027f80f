package gen_test

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// eachFeature yields the features of a set one by one.
func eachFeature(set gen.Features) iter.Seq[gen.Features] {
	return func(yield func(gen.Features) bool) {
		for f := gen.Features(1); f <= set; f *= 2 {
			if set&f != 0 && !yield(f) {
				return
			}
		}
	}
}

// count says how many of 200 programs have a quality.
func count(o gen.Options, has func(model.Program) bool) (n int) {
	programs := gen.Programs(o)
	for seed := range 200 {
		if has(programs.Example(seed)) {
			n++
		}
	}
	return n
}

func showing(f gen.Features) func(model.Program) bool {
	return func(p model.Program) bool { return gen.FeaturesOf(p)&f != 0 }
}

func TestEachFeatureOccursUnlessItIsLeftOut(t *testing.T) {
	for f := range eachFeature(feature.All &^ gen.Optional) {
		assert.Positive(t, count(gen.Options{}, showing(f)), "%s", f)
		assert.Zero(t, count(gen.Options{Without: f}, showing(f)), "%s", f)
	}
}

func TestFreeFormOccursOnlyIfItIsAskedFor(t *testing.T) {
	assert.Zero(t, count(gen.Options{}, showing(gen.Optional)))
	for f := range eachFeature(gen.Optional) {
		assert.Positive(t, count(gen.Options{With: f}, showing(f)), "%s", f)
		assert.Zero(t, count(gen.Options{With: gen.Optional, Without: f}, showing(f)), "%s", f)
	}
}

func TestAlwaysIsMetOrRefused(t *testing.T) {
	met := 0
	for f := range eachFeature(feature.All) {
		if o := (gen.Options{Always: f}); o.Validate() == nil {
			assert.Equal(t, 200, count(o, showing(f)), "%s", f)
			met++
		}
	}
	assert.Equal(t, 16, met)
}

// anyOptions draws options that can be met.
var anyOptions = rapid.Custom(func(t *rapid.T) gen.Options {
	size := rapid.IntRange(0, 24)
	features := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(slices.Collect(eachFeature(feature.All))), 0, 8), func(each []gen.Features) (all gen.Features) {
		for _, f := range each {
			all |= f
		}
		return all
	})
	selectors := rapid.SampledFrom([]model.Selector{
		model.Minus("viewDidLoad"), model.Plus("shared"), model.Minus("table:row:"), model.Minus("init"), model.Plus("hash"), model.Minus("shared"),
	})
	o := gen.Options{
		Classes: size.Draw(t, "classes"), Categories: size.Draw(t, "categories"), Hooks: size.Draw(t, "hooks"),
		Statements: size.Draw(t, "statements"), Messages: size.Draw(t, "messages"), Images: size.Draw(t, "images"),
		Threads: size.Draw(t, "threads"), Selectors: rapid.SliceOf(selectors).Draw(t, "selectors"),
		With: features.Draw(t, "with"), Without: features.Draw(t, "without"),
	}
	o.Depth = rapid.IntRange(0, o.Classes).Draw(t, "depth")
	for f := range eachFeature(features.Draw(t, "always")) {
		if o.Always |= f; o.Validate() != nil {
			o.Always &^= f
		}
	}
	return o
})

func TestProgramsAreValidAndWithinAnyOptions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := anyOptions.Draw(t, "options")
		p := gen.Programs(o).Draw(t, "program")
		require.NoError(t, p.Validate())
		require.True(t, o.Allows(p), "it shows %s", gen.FeaturesOf(p))
	})
}

func TestAProgramSharesNothingWithLaterOnes(t *testing.T) {
	programs := gen.Programs(gen.Options{Always: gen.Libraries | gen.Threads})
	for seed := range 50 {
		p := programs.Example(seed)
		before := p.Source()
		programs.Example(seed + 1)
		require.Equal(t, before, p.Source())
	}
}

func TestGeneratorsCanBeShared(t *testing.T) {
	programs := gen.Programs(gen.Options{With: gen.Optional})
	var drawn [4][]model.Program
	var all sync.WaitGroup
	for i := range drawn {
		all.Go(func() {
			for seed := range 50 {
				drawn[i] = append(drawn[i], programs.Example(seed))
			}
		})
	}
	all.Wait()
	for _, others := range drawn[1:] {
		assert.True(t, reflect.DeepEqual(drawn[0], others))
	}
}

func TestThreadedProgramsDrawBothSchedules(t *testing.T) {
	both := func(p model.Program) bool { return p.Schedule != nil && p.Switches != nil }
	assert.Greater(t, count(gen.Options{Always: gen.Threads}, both), 150)
}

func TestPartsComposeIntoValidPrograms(t *testing.T) {
	var o gen.Options
	hierarchies, chains := gen.Hierarchies(o), gen.SwizzleChains(o, "A", model.Minus("description"))
	rapid.Check(t, func(t *rapid.T) {
		classes := hierarchies.Draw(t, "classes")
		p := model.App(slices.Concat(classes, gen.CategoriesOn(o, classes).Draw(t, "categories"), chains.Draw(t, "hooks"))...)
		p.Main = gen.Scripts(o, p).Draw(t, "main")
		require.NoError(t, gen.CompileOrders(p).Draw(t, "order").Validate())
	})
}

func TestChainsUseEveryIdiom(t *testing.T) {
	chains, idioms := gen.SwizzleChains(gen.Options{}, "A", model.Minus("run")), map[model.Idiom]bool{}
	for seed := range 50 {
		for s := range model.App(chains.Example(seed)...).Statements() {
			if s, ok := s.(model.Swizzle); ok {
				idioms[s.Idiom] = true
			}
		}
	}
	assert.Len(t, idioms, 6)
}

func TestSuperLoadReachesNSObject(t *testing.T) {
	assert.Positive(t, count(gen.Options{Depth: 1, Without: gen.RootCategories}, func(p model.Program) bool {
		return slices.Contains(slices.Collect(p.Statements()), model.Stmt(model.SendSuper{Sel: "load"}))
	}))
}

func TestOrdersReachEveryPermutationAndLeaveTheProgramAlone(t *testing.T) {
	p := model.App(model.Class("A", ""), model.Class("B", ""), model.Class("C", ""))
	for _, name := range []string{"x", "y", "z"} {
		p.Images = append(p.Images, model.Image{Name: name, Kind: model.Library})
		p.Images[0].Links = append(p.Images[0].Links, name)
	}
	source, compiled, linked := p.GoString(), map[string]bool{}, map[string]bool{}
	for seed := range 200 {
		files := gen.CompileOrders(p).Example(seed).Images[0].Files
		compiled[files[0].Name+files[1].Name+files[2].Name] = true
		linked[strings.Join(gen.LinkOrders(p).Example(seed).Images[0].Links, "")] = true
	}
	assert.Len(t, compiled, 6)
	assert.Len(t, linked, 6)
	assert.Equal(t, source, p.GoString())
}
