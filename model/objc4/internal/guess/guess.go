// Package guess has every assumption that the interpreter makes about code that
// is not there, as a named row each. The step of the log that takes one names it.
package guess

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

var rows []*model.Guess

// row declares a guess. The manual's table is made from these.
func row(name, sentence string) *model.Guess {
	rows = append(rows, &model.Guess{Name: name, Sentence: sentence})
	return rows[len(rows)-1]
}

// All lists the rows.
func All() []*model.Guess { return slices.Clone(rows) }
