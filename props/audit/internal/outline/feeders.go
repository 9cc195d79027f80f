package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// FeedersOf lists the places that hand a selector to a swizzler, which may use it much later.
func (o *Outline) FeedersOf(sel string) []*Place { return o.indexPlaces().feeders[sel] }

// findFeeders looks at the classes with a swizzle whose selector is neither in its text nor a parameter.
// That one place stands for as many hooks as the class is given selectors.
func (o *Outline) findFeeders() {
	x, isSeen := o.places, map[*Class]bool{}
	for _, p := range slices.Clone(x.all) {
		c := o.Classes[p.Routine.Name.Class]
		isOpen := p.Selectors == nil && x.helpers[p.Routine] == nil && (p.Kind == CallsHelper || methodArguments[p.Callee] != nil && p.Kind == CallsRuntime)
		if !isOpen || c == nil || c.IsSystem() || isSeen[c] {
			continue
		}
		isSeen[c] = true
		for _, keeper := range p.Routine.File.Routines {
			if keeper.Name.Class == c.Name && keeper.Params != nil && x.helpers[keeper] == nil {
				o.findFeedersOf(keeper)
			}
		}
	}
}

func (o *Outline) findFeedersOf(keeper *Routine) {
	if len(o.methods[keeper.Name.Sel.Name]) > 1 || objc4.System.KnowsSelector(keeper.Name.Sel.Name) {
		return
	}
	for _, caller := range o.Callers(keeper) {
		if caller.Mentions().Selectors == nil || o.isDead(caller) {
			continue
		}
		for node := range model.Nodes(caller.Body) {
			if c, isCall := callAt(node); isCall && c.names(keeper) {
				o.addFeeder(c, caller)
			}
		}
	}
}

func (o *Outline) addFeeder(c call, r *Routine) {
	site := r.Site()
	site.Pos = c.pos
	for _, arg := range c.args {
		sel, isLiteral := arg.(model.SelectorRef)
		if isLiteral && objc4.System.KnowsSelector(string(sel)) && o.places.bySite[site] == nil {
			o.addPlace(FeedsSwizzler, r, c, nil)
			o.places.feeders[string(sel)] = append(o.places.feeders[string(sel)], o.places.bySite[site])
		}
	}
}
