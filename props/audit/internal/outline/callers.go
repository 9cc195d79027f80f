package outline

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// Callers are the routines that may call r, as they name it or send its selector. Of
// those that send a common selector, such as init, only the ones that know the class count.
func (o *Outline) Callers(r *Routine) (callers []*Routine) {
	o.indexCallers()
	if r.Kind != Method {
		return o.callers[r]
	}
	sel, class := r.Name.Sel, o.Classes[r.Name.Class]
	isCommon := len(o.methods[sel.Name]) > mostNamesakes || len(o.senders[sel.Name]) > mostSenders || model.RootImplements(sel) || objc4.System.KnowsSelector(sel.Name)
	knows := func(name string) bool { return o.Classes[name].Inherits(class) }
	for _, sender := range o.senders[sel.Name] {
		if !isCommon || knows(sender.Name.Class) || slices.ContainsFunc(o.classesAround(sender, model.RootImplements(sel)), knows) {
			callers = append(callers, sender)
		}
	}
	return callers
}

// classesAround are those that a routine names, and unless it must do so itself, those that its file does.
func (o *Outline) classesAround(r *Routine, itself bool) []string {
	if itself {
		return r.Mentions().Classes
	}
	if r.File.classes == nil {
		r.File.classes = []string{}
		for _, other := range r.File.Routines {
			r.File.classes = append(r.File.classes, other.Mentions().Classes...)
		}
		slices.Sort(r.File.classes)
		r.File.classes = slices.Compact(r.File.classes)
	}
	return r.File.classes
}

// IsSent reports whether some routine sends a selector.
func (o *Outline) IsSent(sel string) bool {
	o.indexCallers()
	return o.senders[sel] != nil
}

func (o *Outline) indexCallers() {
	if o.callers == nil {
		o.callers, o.senders = map[*Routine][]*Routine{}, map[string][]*Routine{}
		for _, caller := range o.Routines {
			o.indexCalls(caller)
		}
	}
}

// Past this many methods or senders, a selector counts as common.
const (
	mostNamesakes = 3
	mostSenders   = 24
)

func (o *Outline) indexCalls(caller *Routine) {
	with := func(known []*Routine) []*Routine {
		if len(known) > 0 && known[len(known)-1] == caller {
			return known
		}
		return append(known, caller)
	}
	for _, name := range caller.Mentions().Names {
		for _, callee := range o.Named(name, caller.File) {
			o.callers[callee] = with(o.callers[callee])
		}
	}
	for _, sel := range caller.Mentions().Sent {
		o.senders[sel] = with(o.senders[sel])
	}
}

// approach is how a routine leads to a swizzle.
type approach struct {
	// distance is the number of calls to the nearest, and callees are those of its own that lead no farther away.
	distance int
	callees  []*Routine
}

// IsNeverSet is true of a static pointer to a function, as a routine names it, that no code which was understood assigns or points to.
func (o *Outline) IsNeverSet(name string, from *Routine) bool {
	mayHoldCode := func(v *Routine) bool {
		return v.Kind == Variable && v.Static && slices.Contains([]model.Type{model.ImpType, model.PointerType}, v.File.Variables[v.Index].Type)
	}
	if from == nil || !slices.ContainsFunc(o.Named(name, from.File), mayHoldCode) {
		return false
	}
	return !slices.ContainsFunc(from.File.Routines, func(r *Routine) bool {
		return r.Mentions().Opaque > 0 || slices.Contains(r.Mentions().Written, name)
	})
}

// LeadsToSwizzle reports whether a chain of calls may lead from r to a [Place].
func (o *Outline) LeadsToSwizzle(r *Routine) bool {
	if o.swizzlers == nil {
		o.swizzlers = map[*Routine]*approach{}
		pending := o.Swizzlers()
		for _, swizzler := range pending {
			o.swizzlers[swizzler] = &approach{}
		}
		for ; len(pending) > 0; pending = pending[1:] {
			callee := pending[0]
			distance := o.swizzlers[callee].distance
			for _, caller := range o.Callers(callee) {
				if o.swizzlers[caller] == nil {
					o.swizzlers[caller], pending = &approach{distance: distance + 1}, append(pending, caller)
				}
				if a := o.swizzlers[caller]; distance <= a.distance+1 && distance < farthestGoal && caller != callee {
					a.callees = append(a.callees, callee)
				}
			}
		}
	}
	return o.swizzlers[r] != nil
}

// IsRootsSwizzler reports whether a category of NSObject has a method of that name which swizzles, itself or by one more call.
func (o *Outline) IsRootsSwizzler(sel string) bool {
	return slices.ContainsFunc(o.Classes[model.Root].Named(sel), func(r *Routine) bool {
		return o.LeadsToSwizzle(r) && o.swizzlers[r].distance <= 1 && !objc4.System.KnowsSelector(sel)
	})
}

// farthestGoal is where a chain of senders says too little: in a large program, most code has one that ends in a swizzle.
const farthestGoal = 8

// Swizzlers are the routines that have a [Place].
func (o *Outline) Swizzlers() (routines []*Routine) {
	for _, p := range o.Places() {
		routines = append(routines, p.Routine)
	}
	return slices.Compact(routines)
}

// IsNamedElsewhere reports whether code outside a class and its categories names it.
func (o *Outline) IsNamedElsewhere(c *Class) bool {
	if o.namedElsewhere == nil {
		o.namedElsewhere = map[string]bool{}
		note := func(m *Mentions, own string) {
			for _, class := range m.Classes {
				o.namedElsewhere[class] = o.namedElsewhere[class] || class != own
			}
		}
		for _, r := range o.Routines {
			note(r.Mentions(), r.Name.Class)
		}
		for _, t := range o.Program.Threads {
			note(MentionsOf(t.Body), "")
		}
		note(MentionsOf(o.Program.Main), "")
	}
	return o.namedElsewhere[c.Name]
}

// HasWholeMain reports whether main does something, and hands over to no code that is not there, such as UIApplicationMain.
func (o *Outline) HasWholeMain() bool {
	m, file := MentionsOf(o.Program.Main), (*File)(nil)
	if o.Main != nil {
		m, file = o.Main.Mentions(), o.Main.File
	}
	leaves := func(name string) bool { return strings.HasSuffix(name, "Main") && o.Named(name, file) == nil }
	return m.Sent != nil && m.Opaque == 0 && !slices.ContainsFunc(m.Names, leaves)
}
