package props_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/isa"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/spec"
)

// t stands for the argument of a test function.
var t *testing.T

func ExampleCheck() {
	mine := props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
		return props.Reference().Run(ctx, p) // run p on your own runtime instead
	})
	props.Check(t, mine)
}

func ExampleHolds() {
	props.Holds(t, props.Claim{
		Sentence: "main begins at most once.",
		Check:    func(c *props.Case) { c.Expect(c.Trace.Count(model.Is(model.MainCall)) <= 1) },
	})
}

func ExampleSearch_Claim() {
	app := model.App(model.Class("Logger", "NSObject", model.Load.Does()), model.Class("Tracker", "NSObject", model.Load.Does()))
	logger, tracker := model.Runs("Logger", "", model.Load), model.Runs("Tracker", "", model.Load)
	report, _ := props.Search{Programs: gen.CompileOrders(app)}.Claim(context.Background(), props.Claim{
		Sentence: "Logger loads first.",
		Check:    func(c *props.Case) { c.Expect(c.Trace.Before(logger, tracker), logger, tracker) },
	})
	fmt.Print(report.Results[0].Counterexample.MarkedTrace())
	// Output:
	// > +[Tracker load] Tracker
	// > +[Logger load] Logger
	//   main
}

func ExampleSearch_Check() {
	once := props.Invariant{
		Rule: spec.Rule{Name: "main-runs-once", Sentence: "main begins at most once."},
		Predicate: func(l *spec.Launch, v *spec.Verdict) {
			v.Expect(l.Trace.Count(model.Is(model.MainCall)) <= 1, "main began again")
		},
	}
	props.Search{Options: gen.Options{Always: gen.Threads}}.Check(t, once)
}

// This runtime calls no category's +load.
func ExampleSearch_Differences() {
	mine := props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
		trace, err := props.Reference().Run(ctx, p)
		return slices.DeleteFunc(trace, func(e model.Event) bool { return e.Depth == 0 && e.Impl.Category != "" }), err
	})
	options := gen.Options{Without: gen.CodeBeforeMain | gen.Libraries | gen.Threads | gen.Swizzles | gen.UnknownSelectors}
	survey, _ := props.Search{Runtime: mine, Options: options, Cases: 20, Seed: 1}.Differences(context.Background(), nil, nil)
	for _, d := range survey.New() {
		fmt.Println(d.Name)
	}
	// Output: a category's +load never runs
}

func ExampleVerify() {
	p := model.App(model.Class("Son", "Father", model.Load.Does()), model.Class("Father", "", model.Load.Does()))
	trace, _ := model.ParseTrace([]string{"+[Son load] Son", "+[Father load] Father", "main"})
	violations, _ := props.Verify(context.Background(), p, trace)
	fmt.Println(violations[len(violations)-1])
	// Output:
	// same-as-model: line 1 should be "+[Father load] Father", not "+[Son load] Son": pulled forward as the superclass of Son (superclass-first)
	//      expected              | actual
	// > 1  +[Father load] Father | +[Son load] Son
	//   2  +[Son load] Son       | +[Father load] Father
	//   3  main                  | main
}

func ExampleSearch_Verify() {
	fmt.Println(props.Search{Runtime: props.Reference(), Seed: 1}.Verify(context.Background()))
	// Output: <nil>
}

// A crash reporter reads the class out of a word with one mask for all arm64 devices.
func ExampleObjects_Verify() {
	reporter := props.Objects{Seed: 1, Layouts: []isa.Layout{isa.ARM64, isa.ARM64e}}
	reporter.Lives = func(script isa.Script) ([]isa.State, error) {
		states, err := isa.Run(script)
		for i := range states {
			states[i].Class = isa.Class(states[i].ISA & 0x0000000ffffffff8)
		}
		return states, err
	}
	fmt.Println(reporter.Verify(context.Background()))
	// Output:
	// mask-recovers-the-class: The layout's own mask gives the class's address, or on arm64_32 its index, whatever the other fields hold.
	//
	//     arm64e: class 0x1000000000
	//     alloc                  isa 0x0100001000000001  count 1
	//
	// 0x100001000000001 holds the class 0x1000000000, which was read as 0x0
}
