package report

import (
	"embed"
	"strings"
)

// Explanation is the one text about a [Kind]. The command, the manual and the
// rules of SARIF are all made from it.
type Explanation struct {
	// Summary is one sentence, and Meaning the paragraphs that follow it.
	Summary, Meaning string
	// Invariant names the rule of the runtime behind it, as spec/README.md does. It is empty if none is.
	Invariant string
	// Wrong has the fault, and Right is the same program without it.
	Wrong, Right string
	// Language is that of the examples: objc, json or console.
	Language string
}

// Each file is the kind's section of the manual, in the shape that [Kind.Help] gives it.
//
//go:embed kinds/*.md
var kindFiles embed.FS

// Help is the explanation in Markdown. It is empty for a name that is no kind.
func (k Kind) Help() string {
	text, _ := kindFiles.ReadFile("kinds/" + string(k) + ".md")
	return string(text)
}

// Explanation says what a finding of the kind means. It is zero for a name that is no kind.
func (k Kind) Explanation() (e Explanation) {
	prose, examples, _ := strings.Cut(k.Help(), "\n\nWrong:\n\n```")
	e.Summary, prose, _ = strings.Cut(prose, "\n\n")
	e.Meaning, e.Invariant, _ = strings.Cut(prose, "\n\nInvariant: ")
	e.Invariant = strings.Trim(e.Invariant, "`")
	e.Language, examples, _ = strings.Cut(examples, "\n")
	e.Wrong, examples, _ = strings.Cut(examples, "```\n\nRight:\n\n```"+e.Language+"\n")
	e.Right = strings.TrimSuffix(examples, "```\n")
	return e
}
