package macho

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// Guesses lists what the reader assumes where a binary does not say.
func Guesses() []*model.Guess { return slices.Concat(guesses, arm64.Guesses) }

var guesses = []*model.Guess{
	{Name: "objc-flag", Sentence: "Static libraries are linked with -ObjC, by an app that uses every class of theirs and no function."},
	{Name: "absent-library", Sentence: "A library that is linked but was not found has no +load, category or hook, and its classes descend from NSObject."},
	{Name: "binary-root-class", Sentence: "A root class in a binary counts as a subclass of NSObject."},
}
