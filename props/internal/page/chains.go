package page

import (
	"fmt"
	"io"
	"slices"

	"github.com/objcspec/objcspec/props/audit/report"
)

// chains is the page of hooks, and with its findings that of an audit.
type chains struct {
	frame
	// Coverage is the rest of an audit's verdict, after its result.
	Coverage                     string
	Findings, Warnings, Accepted []*finding
	Unchecked, AcceptedUnchecked []report.Unchecked
	Ignored                      []report.Ignored
	SDKs                         []sdk
	Chains                       []*chain
	// HasUnknownClass says that some chain is on a class that is chosen at run time.
	HasUnknownClass bool
}

// sdk is an image or a static library that has hooks.
type sdk struct {
	Name  string
	Hooks int
}

type chain struct {
	report.Chain
	// Anchor names the chain in a link.
	Anchor string
	Shared bool
	Links  []link
	// Marks lead to the findings that name one of its hooks.
	Marks []mark
}

// link is a hook, with the position of its SDK.
type link struct {
	report.Hook
	SDK int
}

// hue tells an SDK from the others at a glance. Steps of the golden angle keep any number of them apart.
func hue(sdk int) int {
	const first, step = 215, 137
	return (first + sdk*step) % 360
}

// Hooks draws each hooked method's chain, with the SDKs on it.
func Hooks(w io.Writer, title string, h report.Hooks) error {
	view := drawChains(h.Chains)
	view.frame = frame{title, fmt.Sprintf("%s on %s.", report.Count(len(h.All()), "hook"), report.Count(len(h.Chains), "method")), h.Notes}
	view.sortChains()
	return write(w, "chains.html", view)
}

func drawChains(all []report.Chain) (view chains) {
	for i, c := range all {
		drawn := &chain{Chain: c, Anchor: fmt.Sprint("method-", i+1), Shared: len(c.Images()) > 1}
		for _, hook := range c.Hooks {
			drawn.Links = append(drawn.Links, link{hook, view.count(hook.Image)})
		}
		view.Chains, view.HasUnknownClass = append(view.Chains, drawn), view.HasUnknownClass || c.Class == nil
	}
	return view
}

// sortChains puts first the methods that have findings, and then those that SDKs share.
func (v *chains) sortChains() {
	slices.SortStableFunc(v.Chains, func(a, b *chain) int { return b.urgency() - a.urgency() })
}

func (c *chain) urgency() int {
	switch {
	case slices.ContainsFunc(c.Marks, func(m mark) bool { return m.Standing == standsAsFinding }):
		return 2
	case c.Shared:
		return 1
	}
	return 0
}

// count adds a hook to its SDK, and gives that SDK's position.
func (v *chains) count(name string) int {
	i := slices.IndexFunc(v.SDKs, func(s sdk) bool { return s.Name == name })
	if i < 0 {
		i = len(v.SDKs)
		v.SDKs = append(v.SDKs, sdk{Name: name})
	}
	v.SDKs[i].Hooks++
	return i
}
