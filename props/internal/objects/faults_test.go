package objects_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/isa"
	"github.com/objcspec/objcspec/model/memory"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/objects"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/props/specdoc"
	"github.com/objcspec/objcspec/spec"
)

// objectFault is a wrong implementation, with the invariant that has to catch it.
type objectFault struct {
	description, caughtBy string
	props.Objects
}

// objectTopic ties the invariants on one subject to their faults.
type objectTopic[Input any, Subject fmt.Stringer] struct {
	title      string
	invariants []spec.Invariant[Subject]
	faults     []objectFault
	subjectOf  func(props.Objects) search.Subject[Input, Subject]
}

func topicOf[Input any, Subject fmt.Stringer](title string, invariants []spec.Invariant[Subject], faults []objectFault, subjectOf func(props.Objects) search.Subject[Input, Subject]) anyObjectTopic {
	return objectTopic[Input, Subject]{title, invariants, faults, subjectOf}
}

type anyObjectTopic interface {
	faultRows(*testing.T) [][]string
	chapter(*testing.T) string
}

func objectTopics() []anyObjectTopic {
	return []anyObjectTopic{
		topicOf("The fields of an isa word", spec.PackingInvariants(), packingFaults, func(o props.Objects) search.Subject[isa.Edit, spec.Packing] {
			return objects.Packings(o.Layouts, func(l isa.Layout) objects.Packer { return o.Packer(l) })
		}),
		topicOf("An object's word and retain count", spec.LifeInvariants(), lifeFaults, func(o props.Objects) search.Subject[isa.Script, isa.Life] {
			return objects.Lives(o.Layouts, o.Lives)
		}),
		topicOf("The isa chain", spec.HierarchyInvariants(), hierarchyFaults, func(o props.Objects) search.Subject[objects.Lineage, spec.Hierarchy] {
			return objects.Hierarchies(o.Classes)
		}),
		topicOf("Memory regions", spec.MemoryInvariants(), memoryFaults, func(o props.Objects) search.Subject[[]memory.Step, memory.History] {
			return objects.Histories(o.Memory)
		}),
	}
}

// mustFind gives the failure of a property, which the search has to find.
func mustFind[In, Out any](t *testing.T, subject search.Subject[In, Out], seed uint64, property search.Property[Out]) *search.Failure[In, Out] {
	report, err := search.Search[In, Out]{Subject: subject, Properties: []search.Property[Out]{property}, Cases: props.DefaultCases, Seed: seed}.Run(t.Context())
	require.NoError(t, err)
	require.Nil(t, report.Failure)
	require.NotNil(t, report.Results[0].Failure, "seed %d does not break %s", seed, property.Name)
	return report.Results[0].Failure
}

const objectFaultSeeds = 20

func TestObjectFaultsAreCaught(t *testing.T) {
	rows := [][]string{{"what goes wrong", "caught by", "median"}}
	for _, topic := range objectTopics() {
		rows = append(rows, topic.faultRows(t)...)
	}
	suite.Section(t, "docs/faults.md", "objects", fmt.Sprintf(
		"Each of these %d faults is caught on %d of %[2]d seeds (`go test -v ./props/internal/objects`).\n\n%s",
		len(rows)-1, objectFaultSeeds, manual.Table(rows...)))
}

func (topic objectTopic[Input, Subject]) faultRows(t *testing.T) (rows [][]string) {
	for _, fault := range topic.faults {
		i := slices.IndexFunc(topic.invariants, func(inv spec.Invariant[Subject]) bool { return inv.Name == fault.caughtBy })
		require.GreaterOrEqual(t, i, 0, "no invariant is named %s", fault.caughtBy)
		faulty := topic.subjectOf(fault.Objects)
		faulty.Shrink = nil
		var cases []int
		for seed := range uint64(objectFaultSeeds) {
			cases = append(cases, mustFind(t, faulty, 1+seed, search.Properties(topic.invariants[i])[0]).After)
		}
		slices.Sort(cases)
		median := float64(cases[objectFaultSeeds/2-1]+cases[objectFaultSeeds/2]) / 2
		t.Logf("%s: %s, after %v cases in the median and %d at most", fault.caughtBy, fault.description, median, slices.Max(cases))
		rows = append(rows, []string{fault.description, manual.Link(fault.caughtBy), fmt.Sprint(median)})
	}
	return rows
}

func TestObjectSpecificationIsCurrent(t *testing.T) {
	var page strings.Builder
	for _, topic := range objectTopics() {
		page.WriteString(topic.chapter(t))
	}
	suite.Section(t, "spec/README.md", "objects", page.String())
}

// chapter takes each invariant's example from the smallest case that exposes its first fault.
func (topic objectTopic[Input, Subject]) chapter(t *testing.T) string {
	text := "## " + topic.title + "\n\n"
	reference := topic.subjectOf(props.ReferenceObjects())
	for _, inv := range topic.invariants {
		i := slices.IndexFunc(topic.faults, func(f objectFault) bool { return f.caughtBy == inv.Name })
		require.GreaterOrEqual(t, i, 0, "%s catches no fault", inv.Name)
		wrong := mustFind(t, topic.subjectOf(topic.faults[i].Objects), 1, search.Properties(inv)[0])
		right, err := reference.Run(t.Context(), wrong.Input)
		require.NoError(t, err)
		text += specdoc.Rule(inv.Rule) + "\nThe model gives:\n\n" + manual.Code("", right.String()) +
			"Rejected, where " + topic.faults[i].description + ":\n\n" + manual.Code("", wrong.Output.String()) + "> " + wrong.Violations[0].Why + "\n\n"
	}
	return text
}
