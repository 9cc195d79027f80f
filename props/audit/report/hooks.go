package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// Hooks says who hooks what.
type Hooks struct {
	// Chains are sorted by class and selector, with the classes that are chosen at run time last.
	Chains []Chain
	// Notes are sentences on what could not be followed.
	Notes []string
}

// Chain is one method with its hooks.
type Chain struct {
	// Class is nil if it is chosen at run time.
	Class *string `json:"class"`
	// Selector has its sign.
	Selector string `json:"selector"`
	// Hooks go from the top down: a message meets the first one first.
	Hooks []Hook `json:"hooks"`
	// Original is the method below them. It is empty if there is none, or it is not known.
	Original string `json:"original,omitzero"`
	// Extension is the app extension whose process this is, if any.
	Extension string `json:"extension,omitzero"`
}

// Hook is an implementation that the program installs at run time.
type Hook struct {
	// Place is where the hook was written. Its Image is the static library, if
	// the hook came from one.
	Place
	Class    *string `json:"class"`
	Selector string  `json:"selector"`
	// Name is the hook's method, function or block.
	Name          string        `json:"hook"`
	When          When          `json:"when"`
	CallsOriginal CallsOriginal `json:"calls_original"`
	// Trigger is the +load, +initialize, constructor or other code that installs it.
	Trigger      string `json:"trigger"`
	TriggerPlace Place  `json:"trigger_place,omitzero"`
	// Alternatives are the hooks that the trigger installs in its place on other branches. No launch has both.
	Alternatives []string `json:"alternatives,omitzero"`
	Extension    string   `json:"extension,omitzero"`
}

// When is the time at which a hook is installed.
type When string

// A hook that a +initialize installs has OnInitialize, even if that runs during the launch.
const (
	AtLaunch     When = "launch"
	OnInitialize When = "initialize"
	Later        When = "later"
)

// CallsOriginal says whether a hook calls the implementation that it displaced.
type CallsOriginal string

// Never is said only of a hook all of whose code is understood.
const (
	Always    CallsOriginal = "yes"
	Never     CallsOriginal = "no"
	Sometimes CallsOriginal = "sometimes"
	NotKnown  CallsOriginal = "unknown"
)

// Method is "-[Class selector]", with "?" for a class that is chosen at run time.
func (c Chain) Method() string {
	class := "?"
	if c.Class != nil {
		class = *c.Class
	}
	return c.Selector[:1] + "[" + class + " " + c.Selector[1:] + "]" + inExtension(c.Extension)
}

// Images are those with a hook in the chain. With more than one, SDKs share the method.
func (c Chain) Images() []string {
	return SortedSet(each(c.Hooks, func(h Hook) string { return h.Image }))
}

// All lists the hooks of every chain.
func (h Hooks) All() []Hook {
	var all []Hook
	for _, c := range h.Chains {
		all = append(all, c.Hooks...)
	}
	return all
}

// shared are the chains on which several images meet.
func (h Hooks) shared() (chains []Chain) {
	for _, c := range h.Chains {
		if len(c.Images()) > 1 {
			chains = append(chains, c)
		}
	}
	return chains
}

// WriteJSON writes {"hooks": [...]}, with the methods that are shared and the notes.
func (h Hooks) WriteJSON(w io.Writer) error {
	return writeJSON(w, struct {
		Hooks  []Hook   `json:"hooks"`
		Shared []string `json:"shared"`
		Notes  []string `json:"notes"`
	}{h.All(), each(h.shared(), Chain.Method), h.Notes})
}

var callPhrases = map[CallsOriginal]string{
	Always: "calls the original", Never: "never calls the original", Sometimes: "sometimes calls the original",
	NotKnown: "not known to call the original",
}

var whenPhrases = map[When]string{AtLaunch: "at launch", OnInitialize: "on first use", Later: "later"}

// Phrase is "installed at launch", or the like.
func (w When) Phrase() string { return "installed " + whenPhrases[w] }

// Phrase is "calls the original", or the like.
func (c CallsOriginal) Phrase() string { return callPhrases[c] }

// String is the listing for people: each chain, what is shared, the notes, the sum.
func (h Hooks) String() string {
	var lines []string
	for _, c := range h.Chains {
		lines = append(lines, c.Method())
		for i, hook := range c.Hooks {
			indent := "  "
			if slices.ContainsFunc(c.Hooks[:i], func(above Hook) bool { return slices.Contains(hook.Alternatives, above.Name) }) {
				indent = "  or "
			}
			lines = append(lines, indent+Definition{hook.Name, hook.Place}.String(),
				fmt.Sprintf("    %s by %s; %s", hook.When.Phrase(), hook.Trigger, hook.CallsOriginal.Phrase()))
		}
		if c.Original != "" {
			lines = append(lines, "  "+c.Original+", the original")
		}
		lines = append(lines, "")
	}
	for _, c := range h.shared() {
		lines = append(lines, fmt.Sprintf("shared: %s is hooked by %s", c.Method(), List(c.Images())))
	}
	for _, note := range h.Notes {
		lines = append(lines, "note: "+note)
	}
	sum := "No hooks."
	if len(h.Chains) > 0 {
		sum = fmt.Sprintf("%s on %s, %d of them shared.", Count(len(h.All()), "hook"), Count(len(h.Chains), "method"), len(h.shared()))
	}
	return strings.Join(each(append(lines, sum), Printable), "\n") + "\n"
}
