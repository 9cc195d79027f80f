package spec

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
)

// slot is a class together with a selector.
type slot struct {
	sides [2]versions
	// send is the latest of this selector to this class to be read.
	send *Send
}

type slotKey struct {
	class *Class
	sel   *selector
}

// noSlot stands in for each slot that holds nothing. It is never changed.
var noSlot slot

// slot is for reading. The first few selectors need no hashing.
func (l *Launch) slot(c *Class, sel *selector) *slot {
	if sel.id < len(c.slots) {
		return cmp.Or(c.slots[sel.id], &noSlot)
	}
	return cmp.Or(l.slots[slotKey{c, sel}], &noSlot)
}

// ownSlot is for writing.
func (l *Launch) ownSlot(c *Class, sel *selector) *slot {
	s := l.slot(c, sel)
	if s != &noSlot {
		return s
	}
	s = l.slotStore.add(slot{})
	if sel.id < len(c.slots) {
		c.slots[sel.id] = s
	} else {
		l.slots[slotKey{c, sel}] = s
	}
	return s
}

// versions are the methods that the text has for one class, selector and side.
type versions struct {
	// latest leads to all of them, through [Method.previous].
	latest *Method
	// front is the foremost of those that are there as soon as the class is, and
	// late one of those that dlopen brings in.
	front, late *Method
	// contested means that two images have one that could be the front.
	contested bool
	// changes are those made to the entry, oldest first.
	changes []*change
}

func (v *versions) hasHidden() bool { return v.latest != nil && v.latest.previous != nil }

type versionKey struct {
	versions *versions
	category string
}

// inCategory is the version that is named after a category, or nil.
func (l *Launch) inCategory(v *versions, category string) *Method {
	if v.latest == nil || v.latest.category == category {
		return v.latest
	}
	return l.olderVersions[versionKey{v, category}]
}

// add takes an image's methods in compile order.
func (v *versions) add(m *Method) {
	m.versions, m.previous, v.latest = v, v.latest, m
	m.LastCompiled = m
	m.HasRivals = m.previous != nil && m.previous.Image == m.Image
	if m.HasRivals && !m.hides(m.previous.LastCompiled) {
		m.LastCompiled = m.previous.LastCompiled
	}
	if m.isLate() {
		v.late = m
		return
	}
	v.contested = v.contested || v.front != nil && m.Image != v.front.Image
	if v.front == nil || m.hides(v.front) {
		v.front = m
	}
}

// isLate reports whether m is in a category that only dlopen brings in.
func (m *Method) isLate() bool { return m.InCategory && !m.Image.AtLaunch }

// hides reports whether m stands in front of another version, if neither is late.
func (m *Method) hides(other *Method) bool {
	switch {
	case m.InCategory != other.InCategory:
		return m.InCategory
	case m.Image != other.Image:
		return m.Image.listed < other.Image.listed
	}
	return m.Position > other.Position
}

// nearest is the method that the text gives a class for a selector, whatever
// swizzles have done since, or nil if it has none. It is not sure if a plugin's
// category or NSObject's own method may answer.
func (l *Launch) nearest(class *Class, sel *selector, side model.Side) (m *Method, sure bool) {
	root := l.Classes[0]
	for c := class; c != nil && sel.methods > 0; c = c.Super {
		root = c
		if v := &l.slot(c, sel).sides[side]; v.late != nil {
			return nil, false
		} else if v.front != nil {
			return v.front, true
		}
	}
	if model.RootImplements(model.Selector{Side: side, Name: sel.name}) {
		return nil, false
	}
	if side == model.ClassSide {
		return l.nearest(root, sel, model.InstanceSide)
	}
	return nil, true
}
