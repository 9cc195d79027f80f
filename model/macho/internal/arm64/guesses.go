package arm64

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Guesses are what is assumed where machine code does not say. Each body comes with those that it rests on.
var Guesses = []*model.Guess{
	argumentCountGuess, stackExtentGuess, globalExtentGuess, alignedPointerGuess, unknownAtomicGuess, mallocGuess, arcliteGuess,
	swiftFunctionGuess, swiftChecksGuess, swiftOverrideGuess, swiftValueGuess,
}

var (
	argumentCountGuess  = &model.Guess{Name: "argument-count", Sentence: "A call of unknown code passes the registers that were set since the call before, and a format that is not known takes four values."}
	stackExtentGuess    = &model.Guess{Name: "stack-extent", Sentence: "An array or a struct on the stack ends at the first word that was not set, and a callee keeps no pointer to it."}
	globalExtentGuess   = &model.Guess{Name: "global-extent", Sentence: "A global without a symbol ends at the next address that any code takes, or after 16 words."}
	alignedPointerGuess = &model.Guess{Name: "aligned-pointer", Sentence: "A number that is added to a pointer counts bytes if the same function reads through that pointer, which points to the start of a word."}
	unknownAtomicGuess  = &model.Guess{Name: "unknown-atomic", Sentence: "An exclusive store succeeds at once, and a lock in machine code is always free."}
	mallocGuess         = &model.Guess{Name: "malloc-zeros", Sentence: "Memory that machine code gets from malloc holds zeros until it is set."}
	arcliteGuess        = &model.Guess{Name: "arclite", Sentence: "The +load of libarclite does nothing, as on every system since iOS 11."}
	swiftFunctionGuess  = &model.Guess{Name: "swift-function", Sentence: "A function without a symbol is Swift's if it calls one of Swift's libraries."}
	swiftChecksGuess    = &model.Guess{Name: "swift-checks", Sentence: "Swift's checks for an overflow or an index out of range pass, and a library that is not read throws no error."}
	swiftOverrideGuess  = &model.Guess{Name: "swift-override", Sentence: "A Swift method that another module calls through its dispatch thunk is not overridden."}
	swiftValueGuess     = &model.Guess{Name: "swift-value", Sentence: "A Swift value of unknown size takes at most six words, an object of unknown size 24, and what is bridged to an object is one already."}
)

// assumed are the guesses that were taken about some code.
type assumed []*model.Guess

func (taken *assumed) assume(guesses ...*model.Guess) {
	for _, g := range guesses {
		if !slices.Contains(*taken, g) {
			*taken = append(*taken, g)
		}
	}
}

func (taken assumed) about(start uint64) (list []model.Assumption) {
	for _, g := range taken {
		list = append(list, model.Assumption{Guess: g, In: model.Pos{Address: start}})
	}
	return list
}
