package model

// Guess is an assumption about code that is not there. Whatever is not the
// program's text, a rule of the runtime or a declaration of Apple's SDK is one.
// Each is declared once, as a row in the package that makes it, so pointers can be compared.
type Guess struct {
	// Name is a few lower-case words with hyphens, such as "unknown-condition".
	Name string
	// Sentence says what is assumed.
	Sentence string
}

// Assumption is a guess that a reader took, to make a [File] of its input.
type Assumption struct {
	Guess *Guess
	// About is the name that it concerns, or empty.
	About string
	// In is the Pos of the method or function whose code rests on it. It is zero if the whole file does.
	In Pos
}
