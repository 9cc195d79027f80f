package page

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/props/audit/report"
)

// standing is whether a finding makes the audit fail. It is also a class of the style sheet.
type standing string

const (
	standsAsFinding  standing = "finding"
	standsAsWarning  standing = "warning"
	standsAsAccepted standing = "accepted"
)

// finding is a finding with what the page adds to it.
type finding struct {
	report.Finding
	Standing standing
	Anchor   string
	// Methods are the chains that have one of its hooks.
	Methods []*chain
	// Path has the hooks of one of those in the order in which the failing message meets them.
	Path []link
}

// mark leads from a chain to a finding.
type mark struct {
	*finding
	// Effect is the finding's kind, or that of the further effect that names the chain's hook.
	Effect report.Kind
	// OtherOrder says that the finding needs the hooks in another order than the chain has now.
	OtherOrder bool
}

// Audit draws the findings and warnings above the chains, with links between them.
func Audit(w io.Writer, title string, r report.Report) error {
	view := drawChains(r.Chains)
	result, coverage, _ := strings.Cut(r.Verdict(), ". ")
	view.frame, view.Coverage = frame{title, result + ".", r.Notes}, coverage
	view.Unchecked, view.AcceptedUnchecked, view.Ignored = r.Unchecked, r.AcceptedUnchecked, r.Ignored
	view.Findings = view.drawFindings(r.Findings, standsAsFinding)
	view.Warnings = view.drawFindings(r.Warnings, standsAsWarning)
	view.Accepted = view.drawFindings(r.Accepted, standsAsAccepted)
	view.sortChains()
	return write(w, "chains.html", view)
}

func (v *chains) drawFindings(all []report.Finding, s standing) (drawn []*finding) {
	for i, source := range all {
		f := &finding{Finding: source, Standing: s, Anchor: fmt.Sprint(s, "-", i+1)}
		for _, c := range v.Chains {
			if effect, concerns := f.effectOn(c); concerns {
				path := f.pathThrough(c)
				if len(path) > max(len(f.Path), 1) {
					f.Path = path
				}
				inOrder := slices.IsSortedFunc(path, func(a, b link) int { return c.position(a.Name) - c.position(b.Name) })
				f.Methods, c.Marks = append(f.Methods, c), append(c.Marks, mark{f, effect, !inOrder})
			}
		}
		drawn = append(drawn, f)
	}
	return drawn
}

// position is that of a hook from the top, or -1.
func (c *chain) position(hook string) int {
	return slices.IndexFunc(c.Links, func(l link) bool { return l.Name == hook })
}

// effectOn finds one of the chain's hooks in a further effect of the finding, or among its definitions.
func (f *finding) effectOn(c *chain) (kind report.Kind, concerns bool) {
	namesHook := func(text string) bool {
		return slices.ContainsFunc(c.Links, func(l link) bool { return strings.Contains(text, l.Name) })
	}
	if i := slices.IndexFunc(f.Also, func(also report.Consequence) bool { return namesHook(also.Message) }); i >= 0 && !namesHook(f.Message) {
		return f.Also[i].Kind, true
	}
	return f.Kind, slices.ContainsFunc(f.Definitions, func(d report.Definition) bool { return c.position(d.Name) >= 0 })
}

// pathThrough gives the chain's hooks that are open at the line where the witness shows the finding, outermost first.
func (f *finding) pathThrough(c *chain) (path []link) {
	if f.Witness == nil {
		return nil
	}
	deepest := -1
	for _, line := range slices.Backward(f.Witness.Trace[:min(f.Witness.Line+1, len(f.Witness.Trace))]) {
		call := strings.TrimLeft(line, " ")
		if depth := len(line) - len(call); deepest < 0 || depth < deepest {
			deepest = depth
			i := slices.IndexFunc(c.Links, func(l link) bool { return strings.HasPrefix(call, l.Name+" ") })
			if i >= 0 && !slices.ContainsFunc(path, func(l link) bool { return l.Name == c.Links[i].Name }) {
				path = append(path, c.Links[i])
			}
		}
	}
	slices.Reverse(path)
	return path
}

// SDKs are the images that have a hook among the finding's definitions, that of its own place first.
func (f *finding) SDKs() (images []string) {
	for _, d := range f.Definitions {
		isHook := slices.ContainsFunc(f.Methods, func(c *chain) bool { return c.position(d.Name) >= 0 })
		if isHook && !slices.Contains(images, d.Image) {
			images = append(images, d.Image)
		}
	}
	return images
}

// Who says who breaks whom. It is empty if the finding is about no hook.
func (f *finding) Who() string {
	switch sdks := f.SDKs(); {
	case f.Rival != nil:
		return "With another SDK: " + f.Rival.String() + "."
	case len(sdks) > 1:
		return fmt.Sprintf("A hook of %s breaks one of %s.", sdks[0], report.List(sdks[1:]))
	case len(sdks) == 1:
		return fmt.Sprintf("The hook at fault is in %s.", sdks[0])
	}
	return ""
}

// Workarounds are for an app engineer who cannot edit the code at fault. There
// are none if it is one project's own source.
func (f *finding) Workarounds() (steps []string) {
	sdks := f.SDKs()
	if len(sdks) == 0 || len(sdks) == 1 && f.Place().Line > 0 {
		return nil
	}
	for _, c := range f.Constraints {
		c.Before, c.After = c.After, c.Before
		steps = append(steps, "See to it that "+c.String()+", and audit again.")
	}
	if len(f.Assumes) > 0 {
		steps = append(steps, "It happens only under the conditions above, so rule one of them out.")
	}
	return append(steps,
		fmt.Sprintf("If %s has a setting that turns its swizzling off, use that, and pass the calls on to it yourself.", strings.Join(sdks, " or ")),
		fmt.Sprintf("Send this page to the makers of %s.", sdks[0]),
		"If your app can live with it, accept it with -write-baseline.")
}
