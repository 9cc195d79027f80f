package model

import "fmt"

// bodyScope is what surrounds the statement that is being printed.
type bodyScope struct {
	// file is where names are looked up.
	file *File
	// class and self are set in a method.
	class   *Def
	self    *slot
	routine routineHead
	// result is that of the innermost method, function or block, and defaultResult what a bare return gives.
	result        *slot
	defaultResult Expr
	// hasOpaque tells that a bare return may give an unknown value instead.
	hasOpaque bool
	// blocks counts those of the method or function so far.
	blocks int
	// visible has the locals of each name, innermost last, and declared their names in the order of declaration.
	visible  map[string][]*slot
	declared []string
}

// local is the next slot that belongs to a body. Each pass meets them in the same order.
func (pr *printer) local(t Type) *slot { return pr.localOf(Declare{Type: t}) }

func (pr *printer) localOf(d Declare) *slot {
	if pr.localsMet == len(pr.locals) {
		pr.locals = append(pr.locals, pr.variableOf(d.Type, d.Encoding, d.Value))
	}
	pr.localsMet++
	return pr.locals[pr.localsMet-1]
}

// nameLocal never lets a local hide another name, since C would then also hide that from its initializer.
func (pr *printer) nameLocal(s *slot, name string) {
	switch {
	case s.name != "":
	case canDeclare(name) && !pr.claimed[name] && len(pr.visible[name]) == 0:
		s.name = name
	default:
		s.name = pr.names.fresh(name)
	}
}

func (pr *printer) bind(name string, s *slot) {
	pr.nameLocal(s, name)
	pr.visible[name], pr.declared = append(pr.visible[name], s), append(pr.declared, name)
}

// declare binds a local and has its value printed. Only a __block variable is in sight of its own value.
func (pr *printer) declare(d Declare, v *slot, printValue func()) {
	if d.Shared {
		pr.bind(d.Name, v)
		printValue()
	} else {
		printValue()
		pr.bind(d.Name, v)
	}
}

// unbindFrom forgets the locals that were declared since there were so many.
func (pr *printer) unbindFrom(count int) {
	for _, name := range pr.declared[count:] {
		pr.visible[name] = pr.visible[name][:len(pr.visible[name])-1]
	}
	pr.declared = pr.declared[:count]
}

func (pr *printer) localDeclarator(d Declare, v *slot) string {
	text := pr.ownedDeclarator(v, d.Ownership, d.Value)
	if d.Shared {
		text = "__block " + text
	}
	if d.Ownership == Strong && v.typ.isObject() && pr.file.Memory == ARC && pr.header != "" {
		// The model lets a local live to the end of its scope, which an optimizer need not.
		text += " __attribute__((objc_precise_lifetime))"
	}
	if cleanup, isNamed := d.Cleanup.(FunctionRef); isNamed {
		text += " __attribute__((cleanup(" + pr.functionName(cleanup) + ")))"
	}
	return text
}

// localInitializer spells out the zero that a local has by default, as C would leave it unset.
func (pr *printer) localInitializer(d Declare, v *slot) string {
	text := pr.initializer(v, d.Value, zero(v.typ).text)
	if d.Unset || v.typ == VaListType && d.Value == nil {
		return ""
	}
	return text
}

// declareApart gives a variable its value in statements of their own.
func (pr *printer) declareApart(d Declare) (declaration string, assignments []string) {
	v := pr.localOf(d)
	if array, ok := d.Value.(Collection); ok && array.Kind == CArray {
		var elements []string
		pr.declare(d, v, func() {
			element := pr.elementOf(v, array)
			for _, e := range array.Elements {
				elements = append(elements, pr.value(e, element).text)
			}
		})
		v.length = max(array.Length, len(elements))
		for i, element := range elements {
			assignments = append(assignments, fmt.Sprintf("%s[%d] = %s;", v.name, i, element))
		}
		if !d.Unset {
			declaration = " = {}"
		}
	} else {
		var value string
		pr.declare(d, v, func() { value = pr.localInitializer(d, v) })
		if value != "" {
			assignments = []string{v.name + value + ";"}
		}
	}
	if contains[Block]([]Stmt{d}) {
		assignments = []string{braces(assignments)}
	}
	return pr.localDeclarator(d, v) + declaration + ";", assignments
}
