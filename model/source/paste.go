package source

import (
	"errors"
	"strings"
)

// errPasted marks text that came with the marks of another tool. No file of a folder is passed over for that.
var errPasted = errors.New("so this is not the source itself")

// checkLineNumbers refuses a listing. No code begins with a number.
func checkLineNumbers(tokens []token) {
	if tokens[0].kind != number {
		return
	}
	numbered, last := 0, 0
	for _, t := range tokens {
		if n := numberOrZero(strings.TrimRight(t.text, ".")); t.startsLine && n > last {
			numbered, last = numbered+1, n
		}
	}
	if numbered > 1 {
		refuse(tokens[0], "the lines begin with line numbers, %w; remove them", errPasted)
	}
}

// checkMarks looks for the marks of a merge or a diff. Such lines can be valid, so it is asked only about text that was not understood.
func checkMarks(tokens []token) {
	checkConflicts(tokens)
	for i := range len(tokens) - 2 {
		t, next, second := tokens[i], tokens[i+1], tokens[i+2]
		if t.column != 1 || !t.startsLine {
			continue
		}
		isHunk := t.text == "@" && next.text == "@" && second.text == "-"
		isDoubled := (t.text == "++" || t.text == "--") && next.text == "(" && second.text == "void"
		isMarked := (t.text == "+" || t.text == "-") && !next.startsLine &&
			(next.text == "#" || next.text == "}" || next.text == "@" && second.kind == identifier || (next.text == "+" || next.text == "-") && second.text == "(")
		if isHunk || isDoubled || isMarked {
			refuse(t, "the line begins with a mark of a diff, %w; apply the patch, or remove the marks", errPasted)
		}
	}
}

func checkConflicts(tokens []token) {
	for i, t := range tokens {
		if t.column == 1 && t.text == "<<" && strings.HasPrefix(spell(tokens[i:min(i+4, len(tokens))]), "<<<<<<<") {
			refuse(t, "the line is the marker of a merge conflict, %w; resolve the conflict", errPasted)
		}
	}
}
