package arm64

import "github.com/objcspec/objcspec/model"

// Guesses are what is assumed where machine code does not say. They shape the
// program before it runs, so no step of a log names them.
var Guesses = []*model.Guess{
	{Name: "argument-count", Sentence: "A call of unknown code passes the registers that were set since the call before, and a format that is not known takes four values."},
	{Name: "stack-extent", Sentence: "An array or a struct on the stack ends at the first word that was not set, and a callee keeps no pointer to it."},
	{Name: "global-extent", Sentence: "A global without a symbol ends at the next address that any code takes, or after 16 words."},
	{Name: "aligned-pointer", Sentence: "A number that is added to a pointer counts bytes if the same function reads through that pointer, which points to the start of a word."},
	{Name: "unknown-atomic", Sentence: "An exclusive store succeeds at once, and a lock in machine code is always free."},
	{Name: "arclite", Sentence: "The +load of libarclite does nothing, as on every system since iOS 11."},
	{Name: "swift-function", Sentence: "A function without a symbol is Swift's if it calls one of Swift's libraries."},
	{Name: "swift-checks", Sentence: "Swift's checks for an overflow or an index out of range pass, and a library that is not read throws no error."},
	{Name: "swift-override", Sentence: "A Swift method that another module calls through its dispatch thunk is not overridden."},
	{Name: "swift-value", Sentence: "A Swift value of unknown size takes at most six words, an object of unknown size 24, and what is bridged to an object is one already."},
}
