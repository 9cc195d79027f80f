package model_test

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

func ExampleClassTree() {
	tree := model.App(model.Class("Son", "Father"), model.Class("Father", "")).ClassTree()
	fmt.Println(slices.Collect(tree.Lineage("Son")), tree.IsBelow("Son", "Father"), tree.IsBelow("Son", "Son"))
	// Output: [Son Father NSObject] true false
}
