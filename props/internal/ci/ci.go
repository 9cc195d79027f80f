// Package ci writes an audit's report in the formats that CI systems and Xcode
// show at a file and line.
package ci

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/props/audit/report"
)

// Location is a file on disk. Line is 0 in a binary, and where it is not known.
type Location struct {
	Path string
	Line int
}

// Locator finds the file that a place of the report stands for.
type Locator func(report.Place) Location

// diagnostic is a finding, a warning or an unchecked place, as all these formats have it.
type diagnostic struct {
	id      string
	kind    report.Kind
	level   string
	place   report.Place
	lines   []string
	related []report.Definition
}

// diagnostics leaves out what a baseline or a comment accepts.
func diagnostics(r report.Report) (all []diagnostic) {
	add := func(findings []report.Finding, level string) {
		for _, f := range findings {
			all = append(all, diagnostic{f.ID, f.Kind, level, f.Place(), sentences(f), f.Definitions[min(1, len(f.Definitions)):]})
		}
	}
	add(r.Findings, "error")
	for _, u := range r.Unchecked {
		all = append(all, diagnostic{u.ID, report.UncheckedKind, "error", u.Place, []string{u.Message, "Fix: " + u.Fix}, nil})
	}
	add(r.Warnings, "warning")
	return all
}

// sentences is a finding without its trace, which these formats have no room for.
func sentences(f report.Finding) []string {
	lines := []string{f.Message}
	for _, c := range f.Also {
		lines = append(lines, "Also: "+c.Message)
	}
	if f.Rival != nil {
		lines = append(lines, "Rival: "+f.Rival.String())
	}
	if f.Kind.NeedsBodies() {
		lines = append(lines, "When: "+f.When())
	}
	return append(lines, "Fix: "+f.Fix)
}

// GitHub's workflow commands end at a newline, and their properties at a comma or a colon.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteGitHub writes workflow commands, which GitHub Actions turns into annotations.
func WriteGitHub(w io.Writer, r report.Report, locate Locator) error {
	var text strings.Builder
	for _, d := range diagnostics(r) {
		at := locate(d.place)
		fmt.Fprintf(&text, "::%s file=%s", d.level, githubProperty.Replace(report.Printable(at.Path)))
		if at.Line > 0 {
			fmt.Fprintf(&text, ",line=%d", at.Line)
		}
		fmt.Fprintf(&text, ",title=%s::%s\n", githubProperty.Replace(string(d.kind)), githubData.Replace(printableLines(d.lines)))
	}
	for _, note := range append(slices.Clone(r.Notes), r.Verdict()) {
		fmt.Fprintf(&text, "::notice title=objcspec::%s\n", githubData.Replace(report.Printable(note)))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func printableLines(lines []string) string {
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// WriteXcode writes lines as a compiler does, which Xcode picks out of a build phase's output.
func WriteXcode(w io.Writer, r report.Report, locate Locator) error {
	var lines []string
	write := func(place report.Place, level, message string) {
		at := locate(place)
		if at.Line > 0 {
			at.Path += fmt.Sprint(":", at.Line)
		}
		lines = append(lines, at.Path+": "+level+": "+message)
	}
	for _, d := range diagnostics(r) {
		write(d.place, d.level, strings.Join(d.lines, ". ")+" ["+string(d.kind)+"]")
		for _, related := range d.related {
			write(related.Place, "note", related.Name+" is involved")
		}
	}
	for _, note := range append(slices.Clone(r.Notes), r.Verdict()) {
		lines = append(lines, "note: "+note)
	}
	_, err := io.WriteString(w, printableLines(lines)+"\n")
	return err
}
