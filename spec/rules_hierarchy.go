package spec

import (
	"fmt"
	"iter"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Hierarchy is some class definitions, with the classes that a runtime made of them.
type Hierarchy struct {
	Defs    []model.Def
	Classes model.ClassTable
}

// String has two lines for each class: where isa leads from an instance, and
// the superclasses of the class and its metaclass.
func (h Hierarchy) String() string {
	var text []string
	for name := range h.classes() {
		c := h.Classes[name]
		text = append(text,
			fmt.Sprintf("an instance of %s -> %v -> %v -> %v", name, c, isaOf(c), isaOf(isaOf(c))),
			fmt.Sprintf("  above %v: %v; above %v: %v", c, superclassOf(c), isaOf(c), superclassOf(isaOf(c))))
	}
	return strings.Join(text, "\n")
}

// classes yields the name of each class and of its superclass, the root first.
func (h Hierarchy) classes() iter.Seq2[string, string] {
	return func(yield func(name, super string) bool) {
		if !yield(model.Root, "") {
			return
		}
		for _, d := range h.Defs {
			if d.IsClass() && !yield(d.Class, d.Superclass()) {
				return
			}
		}
	}
}

func (h Hierarchy) metaclass(name string) *model.ClassObject { return isaOf(h.Classes[name]) }

func isaOf(c *model.ClassObject) *model.ClassObject {
	if c == nil {
		return nil
	}
	return c.ISA
}

func superclassOf(c *model.ClassObject) *model.ClassObject {
	if c == nil {
		return nil
	}
	return c.Superclass
}

func expectPointer(v *Verdict, pointer string, of, got, due *model.ClassObject) {
	if got != due && got.String() == due.String() {
		v.Reject(nil, "the %s of %v is a copy of %v", pointer, of, due)
	} else if got != due {
		v.Reject(nil, "the %s of %v must be %v, not %v", pointer, of, due, got)
	}
}

var classPair = inRuntime("objc_initializeClassPair_internal")

var isaLeadsToClassThenMetaclass = Invariant[Hierarchy]{
	Rule{
		Name:         "isa-leads-to-class-then-metaclass",
		Sentence:     "An instance's isa is its class, and the class's isa is a metaclass of its own.",
		Precondition: "A class is defined.",
		Standing:     Observed,
		Source:       classPair,
	},
	func(h Hierarchy, v *Verdict) {
		for name, super := range h.classes() {
			v.Exercised = v.Exercised || super != ""
			if c := h.Classes[name]; c == nil || c.Meta || c.Name != name {
				v.Reject(nil, "the isa of an instance of %s is %v", name, c)
			} else if meta := c.ISA; meta == nil || !meta.Meta || meta.Name != name {
				v.Reject(nil, "the isa of %v must be its metaclass, not %v", c, meta)
			}
		}
	},
}

var isaChainEndsInRootMetaclass = Invariant[Hierarchy]{
	Rule{
		Name:         "isa-chain-ends-in-root-metaclass",
		Sentence:     "Every metaclass's isa is the root metaclass, which therefore points to itself.",
		Precondition: "A class stands two or more levels below the root.",
		Standing:     Observed,
		Source:       classPair,
	},
	func(h Hierarchy, v *Verdict) {
		for name, super := range h.classes() {
			v.Exercised = v.Exercised || super != "" && super != model.Root
			expectPointer(v, "isa", h.metaclass(name), isaOf(h.metaclass(name)), h.metaclass(model.Root))
		}
	},
}

var metaclassesMirrorClasses = Invariant[Hierarchy]{
	Rule{
		Name:         "metaclasses-mirror-classes",
		Sentence:     "A class's superclass is the one it names, and its metaclass's superclass is that class's metaclass.",
		Precondition: "A class stands two or more levels below the root.",
		Standing:     Observed,
		Source:       classPair,
	},
	func(h Hierarchy, v *Verdict) {
		for name, super := range h.classes() {
			if super != "" {
				v.Exercised = v.Exercised || super != model.Root
				expectPointer(v, "superclass", h.Classes[name], superclassOf(h.Classes[name]), h.Classes[super])
				expectPointer(v, "superclass", h.metaclass(name), superclassOf(h.metaclass(name)), h.metaclass(super))
			}
		}
	},
}

var rootMetaclassInheritsFromRoot = Invariant[Hierarchy]{
	Rule{
		Name:         "root-metaclass-inherits-from-root",
		Sentence:     "The root metaclass's superclass is the root class, which has none; so the root's instance methods answer for classes too.",
		Precondition: "The root class exists.",
		Standing:     Observed,
		Source:       classPair,
	},
	func(h Hierarchy, v *Verdict) {
		root := h.Classes[model.Root]
		v.Exercised = root != nil
		expectPointer(v, "superclass", isaOf(root), superclassOf(isaOf(root)), root)
		expectPointer(v, "superclass", root, superclassOf(root), nil)
	},
}
