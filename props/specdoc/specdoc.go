// Package specdoc writes the documentation of invariants in Markdown: for each
// one its sentence, its particulars and an example. It makes the project's
// specification, and the same for invariants of your own.
package specdoc

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/spec"
)

// Write writes a page on some invariants. The example of each is a small program
// that meets its precondition, found by a seeded search. It is an error if there
// is none, or if the reference runtime breaks the invariant on it.
func Write(ctx context.Context, w io.Writer, invariants ...props.Invariant) error {
	return Page{Chapters: []spec.Chapter{{Title: "Invariants", Invariants: invariants}}}.Write(ctx, w)
}

// Page is a page with more choices than [Write] has.
type Page struct {
	Chapters []spec.Chapter
	// Examples take the place of the search, each for the invariant that has its
	// program's name. The Trace of one, if any, is shown as one that is rejected.
	Examples []model.Recording
	// Search finds the other examples, and its Runtime runs them all.
	Search props.Search
	// Linkers says of each invariant whether it survives Apple's linkers. Set it
	// only if you have tested what their rules say of that.
	Linkers bool
	// NoContents leaves out the table of contents.
	NoContents bool
}

// Write writes the whole page, or nothing if an example cannot be made.
func (p Page) Write(ctx context.Context, w io.Writer) error {
	var page strings.Builder
	if !p.NoContents {
		var topics []Topic
		for _, chapter := range p.Chapters {
			topics = append(topics, TopicOf(chapter.Title, chapter.Invariants))
		}
		page.WriteString(Contents(topics...) + "\n")
	}
	for _, chapter := range p.Chapters {
		fmt.Fprintf(&page, "## %s\n\n", chapter.Title)
		for _, inv := range chapter.Invariants {
			example, err := p.example(ctx, inv)
			if err != nil {
				return fmt.Errorf("%s: %w", inv.Name, err)
			}
			text := Rule(inv.Rule)
			if p.Linkers {
				text += fmt.Sprintf("- Survives ld64: %s; Xcode's linker: %s\n", yesUnless(inv.BrokenByLD64), yesUnless(inv.BrokenByXcode))
			}
			page.WriteString(strings.TrimRight(text, "\n") + "\n\n" + example)
		}
	}
	_, err := io.WriteString(w, page.String())
	return err
}

func yesUnless(broken bool) string {
	if broken {
		return "no"
	}
	return "yes"
}

// Topic is a row of a table of contents.
type Topic struct {
	Title string
	Rules []spec.Rule
}

// TopicOf makes a topic of invariants on any subject.
func TopicOf[Subject any](title string, invariants []spec.Invariant[Subject]) Topic {
	topic := Topic{Title: title}
	for _, inv := range invariants {
		topic.Rules = append(topic.Rules, inv.Rule)
	}
	return topic
}

// Contents is a table with a link to each rule.
func Contents(topics ...Topic) string {
	rows := [][]string{{"topic", "invariants"}}
	for _, topic := range topics {
		var names []string
		for _, rule := range topic.Rules {
			names = append(names, rule.Name)
		}
		rows = append(rows, []string{topic.Title, links(names)})
	}
	return manual.Table(rows...)
}

func links(names []string) string {
	var all []string
	for _, name := range names {
		all = append(all, fmt.Sprintf("[%s](#%s)", name, strings.ToLower(strings.ReplaceAll(name, " ", "-"))))
	}
	return strings.Join(all, ", ")
}

// Rule is a rule's heading and sentence, and a list of the particulars that it has.
func Rule(r spec.Rule) string {
	text := fmt.Sprintf("### %s\n\n%s\n\n", r.Name, r.Sentence)
	add := func(label, value string) {
		if value != "" {
			text += "- " + label + ": " + value + "\n"
		}
	}
	add("Precondition", r.Precondition)
	add("Standing", r.Standing.String())
	add("Source", r.Source)
	add("A corollary of", links(r.CorollaryOf))
	if r.Probe != "" {
		add("A law", "it is checked on a second run, which ends in [this probe]("+r.Probe+")")
	} else if r.Law {
		add("A law", "it is checked on a second run")
	}
	return text
}
