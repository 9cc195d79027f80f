package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/objcspec/objcspec/gen"
)

// The text report has this much of a witness, and this many warnings and unchecked places.
const (
	shownLines    = 8
	shownWarnings = 20
)

// WriteJSON writes the report as one JSON object, which has "version": 1.
func (r Report) WriteJSON(w io.Writer) error {
	type fields Report
	return writeJSON(w, struct {
		Version int    `json:"version"`
		Verdict string `json:"verdict"`
		fields
	}{1, r.Verdict(), fields(r)})
}

func writeJSON(w io.Writer, value any) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), value)
}

// String is the report for people: the findings, what is unchecked, the warnings, the notes, the verdict.
func (r Report) String() string {
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintln(&text, f)
	}
	for i, u := range r.Unchecked {
		if i == shownWarnings {
			fmt.Fprintf(&text, "%s: and %d more; -json has them all\n\n", UncheckedKind, len(r.Unchecked)-i)
			break
		}
		fmt.Fprintln(&text, u)
	}
	for i, w := range r.Warnings {
		if i == shownWarnings {
			fmt.Fprintf(&text, "warning: and %d more; -json has them all\n", len(r.Warnings)-i)
			break
		}
		fmt.Fprintln(&text, Printable(w.warning()))
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&text, "note:", Printable(note))
	}
	return text.String() + Printable(r.Verdict()) + "\n"
}

func (f Finding) warning() string {
	text := fmt.Sprintf("warning: %s: %s", f.Kind, f.Message)
	if place := f.Place().String(); place != "" {
		text += " (" + place + ")"
	}
	return text + "; " + f.Fix
}

// String is the finding as a paragraph of the text report.
func (f Finding) String() string {
	text := fmt.Sprintf("%s: %s\n", f.Kind, Printable(f.Message))
	field := func(label string, lines ...string) {
		for _, line := range lines {
			text += fmt.Sprintf("  %-6s %s\n", label, Printable(line))
			label = ""
		}
	}
	field("also:", abridged(slices.Compact(each(f.Also, func(c Consequence) string { return string(c.Kind) + ": " + c.Message })))...)
	if f.Rival != nil {
		field("rival:", f.Rival.String())
	}
	field("where:", abridged(each(f.Definitions, Definition.String))...)
	if f.Kind.NeedsBodies() && f.Kind != UndefinedClass {
		field("when:", f.When())
		if f.Witness != nil {
			field("trace:", f.Witness.Excerpt()...)
		}
	}
	field("fix:", f.Fix)
	return text
}

var linkerPhrases = map[Linker]string{
	AsWritten: "a linker that merges no categories", LD64: "ld64",
	Xcode: "Xcode's linker if it puts an absorbed +load first", XcodeLast: "Xcode's linker if it puts an absorbed +load last",
}

func withLinkers(linkers ...Linker) string {
	if len(linkers) == 0 || linkers[0] == AnyLinker {
		return ""
	}
	phrases := each(linkers, func(l Linker) string { return linkerPhrases[l] })
	if first := slices.Index(linkers, Xcode); first >= 0 && slices.Contains(linkers, XcodeLast) {
		phrases = append(phrases[:first], "Xcode's linker")
	}
	return " with " + strings.Join(phrases, " or ")
}

// When says in words what the finding needs.
func (f Finding) When() string {
	when := "in every order"
	if len(f.Constraints) > 0 {
		when = strings.Join(abridged(each(f.Constraints, Constraint.String)), ", ")
	}
	when += withLinkers(f.Linkers...)
	if len(f.Assumes) > 0 {
		when += ", if " + List(f.Assumes)
	}
	if f.Scheduled {
		when += ", if the threads take turns as below"
	}
	switch {
	case f.Rival != nil:
	case !f.Present && f.isPresentAtAll():
		return when + " (the present order triggers another of its effects)"
	case !f.Present:
		return when + " (the present order does not trigger it)"
	case f.PresentLinker != f.Linker:
		return when + " (the present order triggers it" + withLinkers(f.PresentLinker) + ")"
	case len(f.Constraints) > 0:
		return when + " (the present order triggers it)"
	}
	return when
}

func (c Constraint) String() string {
	if c.Order == LinkOrder {
		return fmt.Sprintf("%s links %s before %s", c.Image, c.Before, c.After)
	}
	return fmt.Sprintf("%s is compiled before %s", c.Before, c.After)
}

// String is "File.m:12 of image", without what is not known.
func (p Place) String() string {
	file := p.File
	if file != "" && p.Line > 0 {
		file += fmt.Sprint(":", p.Line)
	}
	parts := slices.DeleteFunc([]string{file, p.Image}, func(s string) bool { return s == "" })
	return strings.Join(slices.Compact(parts), " of ")
}

func (d Definition) String() string {
	if place := d.Place.String(); place != "" {
		return d.Name + " in " + place
	}
	return d.Name
}

func (r Rival) String() string {
	who := "a second copy of ours, linked at launch"
	switch {
	case r.Place == gen.SecondCopy && r.Late:
		who = "a second copy of ours, opened after launch"
	case r.Late:
		who = fmt.Sprintf("a hook on the %s after ours (%s)", r.Place, strings.Join(r.Idioms, ", "))
	case r.Place != gen.SecondCopy:
		who = fmt.Sprintf("a hook on the %s in an early +load (%s)", r.Place, strings.Join(r.Idioms, ", "))
	}
	if r.BreaksRival {
		return "ours breaks " + who
	}
	return "ours is broken by " + who
}

// Excerpt is the lines that lead up to the finding.
func (w Witness) Excerpt() []string {
	end := min(w.Line+1, len(w.Trace))
	start := max(end-shownLines, 0)
	lines := slices.Clone(w.Trace[start:end])
	if start > 0 {
		lines = slices.Insert(lines, 0, "...")
	}
	if end < len(w.Trace) {
		lines = append(lines, "...")
	}
	return lines
}
