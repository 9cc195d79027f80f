package specdoc_test

import (
	"context"
	"log"
	"os"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/specdoc"
	"github.com/objcspec/objcspec/spec"
)

var loadsComeBeforeMain = props.Invariant{
	Rule: spec.Rule{Name: "loads-come-before-main", Sentence: "The executable's +loads run before main."},
	Predicate: func(l *spec.Launch, v *spec.Verdict) {
		for _, load := range l.Loads {
			if main := l.Trace.Index(model.Is(model.MainCall)); main >= 0 && load.Method.Image.Kind == model.Executable {
				v.Expect(load.Line < main, "%v ran after main had begun", load)
			}
		}
	},
}

func ExampleWrite() {
	if err := specdoc.Write(context.Background(), os.Stdout, loadsComeBeforeMain); err != nil {
		log.Fatal(err)
	}
	// Output:
	// | topic | invariants |
	// | --- | --- |
	// | Invariants | [loads-come-before-main](#loads-come-before-main) |
	//
	// ## Invariants
	//
	// ### loads-come-before-main
	//
	// The executable's +loads run before main.
	//
	// ```objc
	// #import <Foundation/Foundation.h>
	// @interface A : NSObject @end
	//
	// @implementation A
	// + (void)load {}
	// @end
	//
	// int main(void) {}
	// ```
	//
	// ```
	// +[A load] A
	// main
	// ```
}
