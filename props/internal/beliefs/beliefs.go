// Package beliefs holds what people say about a launch and is false, as claims
// for the search to refute.
//
// Each claim is worded as a believer would accept it, so that its counterexample
// is the real surprise and no technicality.
package beliefs

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// Belief is a false claim, with what happens instead.
type Belief struct {
	props.Claim
	Truth string
	// Rule is the invariant that says so.
	Rule string
	// among keeps the search to the programs that the belief is about.
	among props.Search
}

// All lists the beliefs.
func All() []Belief {
	return slices.Concat(aboutLoad, aboutInitialize, aboutCategories, aboutSwizzling, aboutHooks, aboutSubclasses, aboutForwarding, aboutLives, aboutUnwinding, aboutQueues)
}

// Search is where the belief's counterexample is sought. Some are rare, and a
// search ends at the first.
func (b Belief) Search(seed uint64) props.Search {
	search := b.among
	search.Seed, search.Cases, search.StopAtFirst = seed, 100_000, true
	return search
}

func drawn(o gen.Options) props.Search { return props.Search{Options: o} }

// drawnBy keeps a counterexample to what the generator can draw, so a claim may
// rely on how that names its code and on the facts that its programs log.
func drawnBy(programs *rapid.Generator[model.Program]) props.Search {
	return props.Search{Programs: programs}
}

// plain is one image on one thread, without swizzles.
var plain = drawn(gen.Options{Without: gen.Libraries | gen.Threads | gen.Swizzles | gen.RootCategories | gen.RootOverrides})

func claim(name, sentence string, check func(*props.Case)) props.Claim {
	return props.Claim{Name: name, Sentence: sentence, Check: check}
}

// defs lists, in compile order, the definitions of a kind that implement sel.
func defs(p model.Program, kind func(model.Def) bool, sel model.Selector) (found []*model.Def) {
	for d := range p.Defs() {
		if kind(*d) && d.Implements(sel) {
			found = append(found, d)
		}
	}
	return found
}

// bodyOf is the body of a method that d has.
func bodyOf(d *model.Def, sel model.Selector) []model.Stmt {
	return d.Methods[slices.IndexFunc(d.Methods, func(m model.Method) bool { return m.Sel == sel })].Body
}

func anyKind(model.Def) bool { return true }

func runs(d *model.Def, sel model.Selector) model.Match { return model.Runs(d.Class, d.Category, sel) }

func happened(c *props.Case, m model.Match) bool { return c.Trace.Index(m) >= 0 }

// expectOrder has nothing to say unless both happen.
func expectOrder(c *props.Case, first, second model.Match) {
	if happened(c, first) && happened(c, second) {
		c.Expect(c.Trace.Before(first, second), first, second)
	}
}

// sent reports whether any statement sends the selector by hand.
func sent(p model.Program, sel model.Selector) bool {
	for s := range p.Statements() {
		if send, ok := s.(model.Send); ok && send.Sel == sel || s == (model.SendSuper{Sel: sel.Name}) || s == (model.SendSelf{Sel: sel.Name}) {
			return true
		}
	}
	return false
}

// callers lists the calls that are open at a line of a trace without threads.
func callers(t model.Trace, line int) (open model.Trace) {
	depth := t[line].Depth
	for _, e := range slices.Backward(t[:line]) {
		if e.Depth < depth {
			open, depth = append(open, e), e.Depth
		}
	}
	return open
}
