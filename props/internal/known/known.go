// Package known reads and writes a file of known differences. It is Markdown: a
// section for each difference, whose heading is its name and whose first block of
// Objective-C is its program. All other text belongs to the file's owner, and is kept.
package known

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
)

// File is the text of a file of known differences.
type File struct {
	// Seed is that of the search that wrote it, or zero.
	Seed     uint64
	head     string
	sections []section
}

type section struct {
	props.Known
	text string
	// annotated is set if a person has written in it.
	annotated bool
}

const (
	title  = "# Known differences"
	breaks = "This program breaks "
)

// New is a file without differences.
func New(seed uint64) File {
	return File{Seed: seed, head: fmt.Sprintf(`%s

Each section is a way in which the runtime differs from objc4, and that does not fail "objcspec check -known".
Add notes anywhere, but leave the headings as they are. Delete a section to have its difference reported again.

Seed: %d
`, title, seed)}
}

var seedLine = regexp.MustCompile(`(?m)^Seed: *(\S*) *$`)

// Parse reads a file. An error names the file and the line.
func Parse(name, text string) (f File, err error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	if !strings.HasPrefix(strings.TrimSpace(text), title) {
		return f, fmt.Errorf("%s:1: a file of known differences begins with %q; -write-known makes one", name, title)
	}
	var fence, code string
	number, opened, into := 0, 0, &f.head
	for line := range strings.Lines(text) {
		number++
		switch bare := strings.TrimRight(line, " \t\n"); {
		case fence != "" && bare == strings.TrimRight(fence, "abcdefghijklmnopqrstuvwxyz"):
			if err := f.addProgram(fence, code); err != nil {
				return f, fmt.Errorf("%s:%d: this program cannot be read: %w", name, opened, err)
			}
			fence, code = "", ""
		case fence != "":
			code += line
		case strings.HasPrefix(bare, "```"):
			fence, opened = strings.ToLower(strings.Fields(bare)[0]), number
		case strings.HasPrefix(bare, "## "):
			f.sections = append(f.sections, section{Known: props.Known{Name: strings.TrimSpace(bare[len("## "):])}})
			into = &f.sections[len(f.sections)-1].text
		case bare != "" && !strings.HasPrefix(bare, breaks) && !runsLine.MatchString(bare) && len(f.sections) > 0:
			f.sections[len(f.sections)-1].annotated = true
		}
		*into += line
	}
	if fence != "" {
		return f, fmt.Errorf("%s:%d: this block of code is never closed", name, opened)
	}
	if seed := seedLine.FindStringSubmatch(f.head); seed != nil {
		if f.Seed, err = strconv.ParseUint(seed[1], 10, 64); err != nil {
			return f, fmt.Errorf("%s: the seed %q is no number", name, seed[1])
		}
	}
	return f, nil
}

func (f *File) addProgram(fence, code string) error {
	if len(f.sections) == 0 || !strings.HasSuffix(fence, "objc") || f.sections[len(f.sections)-1].Program != nil {
		return nil
	}
	read, err := source.Read("program.m", strings.NewReader(code))
	if err == nil && len(read) != 1 {
		err = errors.New("it is not one program")
	}
	if err == nil {
		f.sections[len(f.sections)-1].Program = &read[0].Program
	}
	return err
}

// Known lists the file's differences, each once.
func (f File) Known() (all []props.Known) {
	for _, s := range f.sections {
		if !slices.ContainsFunc(all, func(k props.Known) bool { return k.Name == s.Name }) {
			all = append(all, s.Known)
		}
	}
	return all
}

// Set writes the section of a difference, in the place of one of that name.
func (f *File) Set(d props.Difference) {
	c := d.Example
	text := fmt.Sprintf("## %s\n\n%s%s.\n\n%s%s", d.Name, breaks, strings.Join(d.Breaks, ", "), fenced("objc", c.Program.Source()), fenced("", beside(d.Expected, c.Trace)))
	// A runtime that has lost its way may print any bytes.
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\x00", "?")
	s := section{Known: props.Known{Name: d.Name, Program: &c.Program}, text: text}
	if i := slices.IndexFunc(f.sections, func(s section) bool { return s.Name == d.Name }); i >= 0 {
		f.sections[i] = s
	} else {
		f.sections = append(f.sections, s)
	}
}

var runsLine = regexp.MustCompile(`(?m)^Runs that showed it: (\d{1,9}), with ([1-9]\d{0,8}) programs\.$`)

// SetRuns records how often a difference showed in a search of so many programs.
func (f *File) SetRuns(name string, runs, programs int) {
	line := fmt.Sprintf("Runs that showed it: %d, with %d programs.", runs, programs)
	for i, s := range f.sections {
		if s.Name != name {
			continue
		} else if runsLine.MatchString(s.text) {
			f.sections[i].text = runsLine.ReplaceAllString(s.text, line)
		} else {
			f.sections[i].text = strings.TrimRight(s.text, "\n") + "\n\n" + line + "\n"
		}
	}
}

// HasSpread reports whether a difference showed far more often than the file says, as it does when a new bug
// looks like it. usual is what the file expects of so many programs. The margin leaves room for another seed.
func (f File) HasSpread(name string, runs, programs int) (usual int, spread bool) {
	const factor, slack = 3, 20
	for _, s := range f.sections {
		if recorded := runsLine.FindStringSubmatch(s.text); s.Name == name && recorded != nil {
			then, _ := strconv.Atoi(recorded[1])
			of, _ := strconv.Atoi(recorded[2])
			// A short search says little of a rare difference, so the slack grows with a longer one.
			return then * programs / of, runs > (factor*then*programs+slack*max(programs, of))/of
		}
	}
	return 0, false
}

// Delete removes the section of a name, unless a person has written in it. It reports whether none is left.
func (f *File) Delete(name string) bool {
	f.sections = slices.DeleteFunc(f.sections, func(s section) bool { return s.Name == name && !s.annotated })
	return !slices.ContainsFunc(f.sections, func(s section) bool { return s.Name == name })
}

func (f File) String() string {
	parts := []string{strings.TrimRight(f.head, "\n")}
	for _, s := range f.sections {
		parts = append(parts, strings.TrimRight(s.text, "\n"))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + fence + "\n"
}

// beside shows two traces, up to a few lines past the first that differs.
func beside(expected, actual model.Trace) string {
	const before, after = 20, 6
	first := expected.FirstDifference(actual)
	column := func(title string, trace model.Trace) []string {
		return append([]string{title, ""}, trace[max(0, first-before):min(len(trace), max(0, first)+after)].Lines()...)
	}
	left, right := column("objc4", expected), column("this runtime", actual)
	rows, width := max(len(left), len(right)), len(slices.MaxFunc(left, func(a, b string) int { return len(a) - len(b) }))
	left, right = append(left, make([]string, rows)...), append(right, make([]string, rows)...)
	var text strings.Builder
	for i := range rows {
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%-*s  | %s", width, left[i], right[i]), " "))
	}
	return text.String()
}
