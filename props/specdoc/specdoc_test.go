package specdoc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/props/specdoc"
	"github.com/objcspec/objcspec/spec"
)

const specification = "spec/README.md"

// lawExample has a method that is inherited, which is all that a law's probe needs.
var lawExample = model.App(model.Class("A", model.Root, model.Minus("run").Does()), model.Class("B", "A"))

func TestSpecificationIsCurrent(t *testing.T) {
	examples, err := source.ReadFile(suite.Path(t, "spec/testdata/rejected.jsonl"))
	require.NoError(t, err)
	for _, inv := range spec.Invariants() {
		if inv.Probe != "" {
			assert.FileExists(t, suite.Path(t, "spec/"+inv.Probe))
		} else if inv.Law {
			lawExample.Name = inv.Name
			examples = append(examples, model.Recording{Program: lawExample})
		}
	}
	sameAsModel := model.Recording{Program: lawExample.WithMain(model.Send{To: "B", Sel: model.Minus("run")})}
	sameAsModel.Program.Name = props.SameAsModel().Name
	sameAsModel.Trace, err = model.ParseTrace([]string{"main", "  -[A run] B", "  -[A run] A"})
	require.NoError(t, err)

	chapters := spec.Chapters()
	last := []spec.Chapter{{Title: "Exact agreement", Invariants: []props.Invariant{props.SameAsModel()}}}
	var text strings.Builder
	require.NoError(t, specdoc.Page{Chapters: chapters, Examples: examples, Linkers: true, NoContents: true}.Write(t.Context(), &text))
	require.NoError(t, specdoc.Page{Chapters: last, Examples: []model.Recording{sameAsModel}, NoContents: true}.Write(t.Context(), &text))
	suite.Section(t, specification, "launch", text.String())

	var topics []specdoc.Topic
	for _, chapter := range slices.Concat(chapters, last) {
		topics = append(topics, specdoc.TopicOf(chapter.Title, chapter.Invariants))
	}
	contents := specdoc.Contents(append(topics,
		specdoc.TopicOf("The fields of an isa word", spec.PackingInvariants()),
		specdoc.TopicOf("An object's word and retain count", spec.LifeInvariants()),
		specdoc.TopicOf("The isa chain", spec.HierarchyInvariants()),
		specdoc.TopicOf("Memory regions", spec.MemoryInvariants()))...)
	suite.Section(t, specification, "contents", contents)
	for _, rule := range spec.Rules() {
		assert.Contains(t, contents, "(#"+rule.Name+")")
	}
}

func TestEverySourceIsALink(t *testing.T) {
	for _, rule := range spec.Rules() {
		assert.NotEqual(t, spec.Unstated, rule.Standing, rule.Name)
		if rule.Standing != spec.Schematic {
			assert.Contains(t, rule.Source, "](", rule.Name)
		}
	}
}

func TestNoPageWithoutATrueExample(t *testing.T) {
	for message, predicate := range map[string]func(*spec.Launch, *spec.Verdict){
		"mine: none of 20 programs met its precondition": func(*spec.Launch, *spec.Verdict) {},
		"mine: it is false of its example: never":        func(_ *spec.Launch, v *spec.Verdict) { v.Expect(false, "never") },
	} {
		var text strings.Builder
		mine := props.Invariant{Rule: spec.Rule{Name: "mine", Sentence: "Mine."}, Predicate: predicate}
		page := specdoc.Page{Chapters: []spec.Chapter{{Invariants: []props.Invariant{mine}}}, Search: props.Search{Cases: 20}}
		assert.ErrorContains(t, page.Write(t.Context(), &text), message)
		assert.Empty(t, text.String())
	}
}

func TestALawShowsItsSecondRun(t *testing.T) {
	var text strings.Builder
	law := spec.Invariants()[slices.IndexFunc(spec.Invariants(), func(inv props.Invariant) bool { return inv.Law && inv.Probe == "" })]
	require.NoError(t, specdoc.Write(t.Context(), &text, law))
	assert.Contains(t, text.String(), "The second run")
}
