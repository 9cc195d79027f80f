package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/audit/report"
)

func TestLinkedFindsWhatMethodListsShow(t *testing.T) {
	for name, want := range map[string][]string{
		"two-categories-one-selector":         {"category-conflict -[Base run] in One, Two"},
		"swizzle-in-initialize-is-overridden": {"category-conflict +[Base initialize] in One, Two"},
		"static-library-linked-twice":         {"duplicate-category Base(One)"},
		"swizzle-chain":                       {},
		"manual-load-is-a-message":            {},
	} {
		assert.Equal(t, want, ids(Linked(example(name), nil)), name)
	}
}

func TestLinkedTellsCopiesFromNamesakes(t *testing.T) {
	with := func(a, b []model.Method) []string {
		return ids(Linked(model.Program{Images: []model.Image{
			{Name: "app", Links: []string{"lib"}, Files: model.Files(model.Category(model.Root, "Extras", a...))},
			{Name: "lib", Kind: model.Library, Files: model.Files(model.Category(model.Root, "Extras", b...))},
		}}, nil))
	}
	load := model.Load.Does()
	assert.Empty(t, with([]model.Method{load, run.Does()}, []model.Method{load, model.Minus("walk").Does()}))
	assert.Equal(t, []string{"duplicate-category NSObject(Extras)"}, with([]model.Method{load}, []model.Method{load}))
}

func TestLinkedSeesThroughMergedCategories(t *testing.T) {
	merged, err := ld64.Link(example("two-categories-one-selector"))
	require.NoError(t, err)
	assert.Equal(t, ids(Linked(example("two-categories-one-selector"), nil)), ids(Linked(merged, nil)))
	merged = merged.Clone()
	for d := range merged.Defs() {
		for i := range d.Methods {
			d.Methods[i].Origin = &model.Origin{}
		}
	}
	assert.Equal(t, []string{"hidden-method -[Base run]"}, ids(Linked(merged, nil)))
}

func TestACopyWithoutLoadIsNotSaidToGetOne(t *testing.T) {
	twice := func(methods ...model.Method) string {
		files := model.Files(model.Category(model.Root, "Extras", methods...))
		return Linked(model.Program{Images: []model.Image{{Name: "app", Links: []string{"lib"}, Files: files}, {Name: "lib", Kind: model.Library, Files: files}}}, nil).Findings[0].Message
	}
	assert.NotContains(t, twice(run.Does()), "+load")
	assert.Contains(t, twice(run.Does(), model.Load.Does()), "each copy gets its +load")
	assert.NotContains(t, Duplicate{Class: "A", Images: []string{"app", "lib"}}.Finding().Message, "+load")
}

func TestLinkedSaysWhatItDidNotCheck(t *testing.T) {
	r := Linked(model.App(), []Duplicate{{Class: "A\x1b", Images: []string{"app", "lib"}}})
	assert.Regexp(t, "Not checked: crash, .*hook-leaks,", r.String())
	assert.NotContains(t, r.String(), "\x1b")
	var text strings.Builder
	require.NoError(t, r.WriteJSON(&text))
	var decoded Report
	require.NoError(t, json.Unmarshal([]byte(text.String()), &decoded))
	assert.Equal(t, r.NotChecked, decoded.NotChecked)
	assert.Equal(t, report.DuplicateClass, decoded.Findings[0].Kind)
}

func BenchmarkLinked(b *testing.B) {
	for _, classes := range []int{5_000, 50_000} {
		var defs []model.Def
		for i := range classes {
			name := fmt.Sprint("C", i)
			defs = append(defs, model.Class(name, model.Root, run.Does(), model.Initialize.Does()))
			if i%10 == 0 {
				defs = append(defs, model.Category(name, "One", run.Does()), model.Category(model.Root, name, run.Does()))
			}
		}
		b.Run(fmt.Sprint(classes), func(b *testing.B) {
			p := model.App(defs...)
			for b.Loop() {
				require.Len(b, Linked(p, nil).Findings, classes/10+1)
			}
		})
	}
}
