package source

import (
	"strings"
	"sync/atomic"

	"github.com/objcspec/objcspec/model/source/internal/project"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	identifier
	number
	stringLiteral
	character
	punctuator
	// atKeyword is a word such as @interface. The preprocessor joins it to its @.
	atKeyword
	// unclosed is a string or a comment that never ends.
	unclosed
	// foreign is a character that C has no use for.
	foreign
	// precompiled marks the place of a layer. To all but the parser of declarations it is a semicolon.
	precompiled
)

type token struct {
	text string
	file *textFile
	// line and column are the token's place. One that comes from a macro's
	// definition has the place where the macro was used.
	line, column int32
	kind         tokenKind
	startsLine   bool
	spaceBefore  bool
	// final marks a macro's name inside its own expansion, which C leaves alone.
	final bool
}

// textFile is a source file or a header.
type textFile struct {
	// name is what a message calls the file, and label what the program does, if that differs.
	name, label string
	// path is where the file's imports are sought from.
	path string
	text string
	// inFolder tells that the user named only the file's folder.
	inFolder bool
	// inProject tells that a project compiles the file, which so is no snippet.
	inProject bool
	// settings are those of its project, or nil.
	settings *project.Settings
	// manual tells that ARC is off, and neverFreed that a stored program counts no references.
	manual, neverFreed bool
	// linesBefore is not 0 for a file that is a part of another.
	linesBefore int
	// tokens are kept for a header, which many files import.
	tokens     []token
	isImported atomic.Bool
}

// placedAt returns t with the place of another token.
func (t token) placedAt(other token) token {
	t.file, t.line, t.column = other.file, other.line, other.column
	return t
}

// spell writes tokens on one line.
func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.spaceBefore {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
