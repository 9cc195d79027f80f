package page

import (
	"fmt"
	"io"
	"slices"

	"github.com/objcspec/objcspec/props/audit/report"
)

type chains struct {
	frame
	// Findings end with so many Warnings, which are folded away.
	Findings  []report.Finding
	Warnings  int
	Unchecked []report.Unchecked
	SDKs      []sdk
	Chains    []chain
}

// sdk is an image or a static library that has hooks.
type sdk struct {
	Name  string
	Hooks int
	// Hue tells it from the others at a glance.
	Hue int
}

type chain struct {
	report.Chain
	Shared bool
	Links  []link
	// Findings are the positions of those that name one of its hooks.
	Findings []int
}

type link struct {
	report.Hook
	Hue int
}

// Hooks draws each hooked method's chain, with the SDKs on it.
func Hooks(w io.Writer, title string, h report.Hooks) error {
	view := drawChains(h.Chains, nil)
	view.frame = frame{title, fmt.Sprintf("%s on %s.", report.Count(len(h.All()), "hook"), report.Count(len(h.Chains), "method")), h.Notes}
	return write(w, "chains.html", view)
}

// Audit draws the findings and warnings above the chains.
func Audit(w io.Writer, title string, r report.Report) error {
	view := drawChains(r.Chains, slices.Concat(r.Findings, r.Warnings))
	view.frame, view.Warnings = frame{title, r.Verdict(), r.Notes}, len(r.Warnings)
	view.Unchecked = r.Unchecked
	return write(w, "chains.html", view)
}

// drawChains puts first the methods that have findings, and then those that SDKs share.
func drawChains(all []report.Chain, findings []report.Finding) chains {
	view := chains{Findings: findings}
	naming := map[string][]int{}
	for i, f := range findings {
		for _, d := range f.Definitions {
			naming[d.Name] = append(naming[d.Name], i)
		}
	}
	for _, c := range all {
		drawn := chain{Chain: c, Shared: len(c.Images()) > 1}
		for _, hook := range c.Hooks {
			drawn.Links = append(drawn.Links, link{hook, view.count(hook.Image)})
			drawn.Findings = append(drawn.Findings, naming[hook.Name]...)
		}
		drawn.Findings = slices.Compact(slices.Sorted(slices.Values(drawn.Findings)))
		view.Chains = append(view.Chains, drawn)
	}
	slices.SortStableFunc(view.Chains, func(a, b chain) int { return b.urgency() - a.urgency() })
	return view
}

func (c chain) urgency() int {
	switch {
	case len(c.Findings) > 0:
		return 2
	case c.Shared:
		return 1
	}
	return 0
}

// count adds a hook to its SDK, and gives that SDK's hue.
func (v *chains) count(name string) int {
	// Steps of the golden angle keep any number of hues apart.
	const first, step = 215, 137
	i := slices.IndexFunc(v.SDKs, func(s sdk) bool { return s.Name == name })
	if i < 0 {
		i = len(v.SDKs)
		v.SDKs = append(v.SDKs, sdk{Name: name, Hue: (first + i*step) % 360})
	}
	v.SDKs[i].Hooks++
	return v.SDKs[i].Hue
}
