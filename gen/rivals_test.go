package gen_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
)

func hookedApp() model.Program {
	run := model.Minus("run")
	return model.App(model.Class("Base", model.Root, run.Does()), model.Class("View", "Base"), model.Category("View", "SDK",
		model.Load.Does(model.Swizzle{Idiom: model.Dynamic, Class: model.Self, Sel: run, With: "sdk_run"}), model.Minus("sdk_run").Does(model.Original{})))
}

func ExampleEachRival() {
	places := map[gen.Place]int{}
	for _, r := range gen.EachRival(hookedApp()) {
		places[r.Place]++
	}
	fmt.Println(places)
	// Output: map[class:16 copy:1 subclass:16 superclass:14]
}

func ExampleRivals() {
	crowded := gen.Rivals(hookedApp()).Example(1)
	fmt.Println(len(hookedApp().Images[0].Files), len(crowded.Images[0].Files), crowded.Validate())
	// Output: 3 4 <nil>
}

func TestRivalsAreValidAndLeaveTheProgramAlone(t *testing.T) {
	programs, places := gen.Programs(gen.Options{Classes: 3, Hooks: 2, Always: gen.Swizzles}), map[gen.Place]int{}
	for seed := range 25 {
		p := programs.Example(seed)
		before := p.GoString()
		for _, r := range gen.EachRival(gen.Rivals(p).Example(seed)) {
			places[r.Place]++
			require.NoError(t, r.Program.Validate(), "%#v", r.Program)
			require.Greater(t, len(slices.Collect(r.Program.Defs())), len(slices.Collect(p.Defs())))
		}
		require.Equal(t, before, p.GoString())
	}
	assert.Len(t, places, 4)
	assert.Equal(t, model.App(), gen.Rivals(model.App()).Example(0))
}
