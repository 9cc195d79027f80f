package model

import (
	"slices"
	"strings"
)

const memoryPragma = "#pragma objcspec memory "

// qualifier is what goes before the type of a variable, under the memory management of its file.
func qualifier(memory Memory, o Ownership, t Type) string {
	usual := Strong
	if t == ClassType {
		usual = Unowned
	}
	if !t.isObject() || o == usual || memory != ARC && o != Weak {
		return ""
	}
	return o.String() + " "
}

func (pr *printer) qualifier(o Ownership, t Type) string { return qualifier(pr.file.Memory, o, t) }

// sayMemory adds the pragma to the files that have code, but for those whose Memory goes without saying.
func (p Program) sayMemory(goesWithoutSaying func(Memory) bool) {
	for file := range p.Files() {
		if file.Source != "" && !goesWithoutSaying(file.Memory) && !strings.Contains(file.Source, memoryPragma) {
			file.Source = memoryPragma + file.Memory.String() + "\n" + file.Source
		}
	}
}

// ignoresARC reports whether p is so plain that its source has the same trace
// under ARC: nothing in it sees an object die, or keeps a class in an id.
func (p Program) ignoresARC() bool {
	if !p.isShorthand() {
		return false
	}
	for d := range p.Defs() {
		if slices.ContainsFunc(d.Methods, func(m Method) bool { return forbiddenByARC[m.Sel.Name] || m.Sel.Name == ".cxx_destruct" }) {
			return false
		}
	}
	for s := range p.Statements() {
		swizzle, _ := s.(Swizzle)
		_, isOriginal := s.(Original)
		if isOriginal || swizzle.Class == Self || forbiddenByARC[swizzle.Sel.Name] {
			return false
		}
	}
	return true
}

// hasBox is false of all that version 2 can hold, in which @1 is the number 1.
func (p Program) hasBox() bool {
	for node := range p.Nodes() {
		if _, is := node.(Box); is {
			return true
		}
	}
	return false
}

// helperMemory is that under which the header's functions are written, so that they own nothing.
func (p Program) helperMemory() Memory {
	for file := range p.Files() {
		if file.Memory == ARC {
			return ARC
		}
	}
	return NeverFreed
}

// bridge prints the two functions that stand for casts.
func (pr *printer) bridge(name FunctionRef, args []Expr) (c cCode, is bool) {
	switch {
	case len(args) != 1 || pr.file.Memory != ARC:
	case name == "CFBridgingRetain":
		return pr.receiver(args[0]).cast("__bridge_retained void *", PointerType), true
	case name == "CFBridgingRelease":
		return pr.voidPointer(pr.valueAs(args[0], PointerType)).cast("__bridge_transfer id", ObjectType), true
	}
	return c, false
}

func (pr *printer) try(s Try) string {
	text := "@try " + onLines(pr.statements(s.Body))
	for _, c := range s.Catches {
		text += " @catch " + pr.catch(c)
	}
	if len(s.Finally) > 0 || len(s.Catches) == 0 {
		text += " @finally " + onLines(pr.statements(s.Finally))
	}
	return text
}

func (pr *printer) catch(c Catch) string {
	defer pr.unbindFrom(len(pr.declared))
	caught := pr.local(ObjectType)
	if c.Name != "" {
		pr.bind(c.Name, caught)
	}
	head := "id "
	if c.Class != "" {
		head = pr.className(c.Class) + " *"
	}
	return "(" + strings.TrimSpace(head+caught.name) + ") " + onLines(pr.statements(c.Body))
}
