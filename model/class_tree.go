package model

import "iter"

// ClassTree has the superclass of each class that a program defines. That of a root class is empty.
type ClassTree map[string]string

// ClassTree reads the hierarchy as it is written, whatever a run does to it.
func (p Program) ClassTree() ClassTree {
	tree := ClassTree{}
	for d := range p.Defs() {
		if d.IsClass() {
			tree[d.Class] = d.Superclass()
		}
	}
	return tree
}

// Lineage yields a class and then each superclass. It ends even where an invalid program has a circle.
func (t ClassTree) Lineage(class string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for c, level := class, 0; c != "" && level <= MaxHierarchy && yield(c); level++ {
			c = t[c]
		}
	}
}

// IsBelow reports whether a class descends from another, and is not that one.
func (t ClassTree) IsBelow(class, ancestor string) bool {
	for c := range t.Lineage(t[class]) {
		if c == ancestor {
			return true
		}
	}
	return false
}
