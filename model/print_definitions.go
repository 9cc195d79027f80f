package model

import (
	"cmp"
	"slices"
	"strings"
)

// fileCode prints what a file defines, without the declarations that it shares with others.
func (pr *printer) fileCode(img *Image, file *File) string {
	pr.defined, pr.usedEarly = map[*symbol]bool{}, orderedSet[*symbol]{}
	var variables, parts []string
	for _, v := range file.Variables {
		if symbol := pr.variable(file, v.Name); !symbol.isDeclaredAtUse() {
			variables = append(variables, pr.variableDefinition(file, v, symbol))
		}
	}
	// A constructor may call a function of its file, but main reads best at the end.
	var main []string
	for _, f := range file.Functions {
		if f.Name == "main" && !f.Static {
			main = append(main, pr.mainDefinition(file, f))
		} else {
			parts = append(parts, pr.functionDefinition(file, f))
		}
	}
	for i := range file.Defs {
		parts = append(parts, pr.definition(img, file, &file.Defs[i]))
	}
	var prototypes []string
	for _, f := range pr.usedEarly.items {
		prototypes = append(prototypes, "static "+pr.prototype(f))
	}
	return strings.Join(slices.Concat(prototypes, variables, parts, main), "\n")
}

// enter begins a method or a function.
func (pr *printer) enter(file *File) {
	pr.bodyScope = bodyScope{file: file, visible: map[string][]*slot{}}
}

func (pr *printer) variableDeclarator(v *slot) string {
	if v.element != nil {
		return pr.declarator(v.element.typ, v.name+brackets(v.length))
	}
	return pr.declarator(v.typ, v.name)
}

func (pr *printer) ownedDeclarator(v *slot, ownership Ownership, value Expr) string {
	if array, isList := value.(Collection); isList && v.element != nil {
		return pr.qualifier(array.Ownership, v.element.typ) + pr.variableDeclarator(v)
	}
	return pr.qualifier(ownership, v.typ) + pr.variableDeclarator(v)
}

// initializer is " = value" for a variable, or empty if it needs none.
func (pr *printer) initializer(v *slot, value Expr, otherwise string) string {
	switch array, ok := value.(Collection); {
	case ok && array.Kind == CArray:
		return " = " + inBraces(pr.elements(array, pr.elementOf(v, array)))
	case value != nil:
		return " = " + pr.part(value, v)
	case otherwise == "" || v.typ == OriginalType || v.typ.isStruct():
		return ""
	}
	return " = " + otherwise
}

// elementOf makes a variable a C array.
func (pr *printer) elementOf(v *slot, array Collection) *slot {
	if v.element == nil {
		v.typ, v.fixed, v.element, v.length, pr.learned = PointerType, true, slotOf(pointee(array.As, Untyped)), array.Length, true
	}
	return v.element
}

func (pr *printer) variableDefinition(file *File, v Variable, symbol *symbol) string {
	pr.enter(file)
	var prefix, value string
	if isConstant(v.Value) {
		value = pr.initializer(symbol.slot, v.Value, "")
	} else {
		// C cannot give a static such a value. Package source takes it from the function.
		function := "objcspec_value_of_" + symbol.name
		c := pr.anyValue(v.Value)
		pr.learn(symbol.slot, c.typ)
		prefix = "static " + pr.declarator(c.typ, function) + "(void) { return " + c.text + "; }\n"
		value = " = " + pr.convert(primary(function, ImpType), symbol.typ).text
	}
	symbol.qualifier = strings.TrimSuffix(pr.ownedDeclarator(symbol.slot, v.Ownership, v.Value), pr.variableDeclarator(symbol.slot))
	if symbol.static {
		prefix += "static "
	}
	return prefix + symbol.qualifier + pr.variableDeclarator(symbol.slot) + value + ";"
}

func isConstant(value Expr) bool {
	switch e := value.(type) {
	case nil, Nil, Number, Float, Struct, String, CString, FunctionRef, Block:
		return true
	case AddressOf:
		_, named := e.Of.(Var)
		return named
	case Collection:
		return e.Kind == CArray && !slices.ContainsFunc(e.Elements, func(e Expr) bool { return !isConstant(e) })
	default:
		return false
	}
}

// parameters binds a routine's parameters, whose types are in its signature, and returns their names.
func (pr *printer) parameters(s *signature, params []Param) []string {
	names := make([]string, len(s.params))
	for i, param := range pr.names.parameters(params, len(s.params))[:len(s.params)] {
		if i >= len(params) {
			// A later pass may find more of these, so they take no slot.
			names[i] = param.Name
			continue
		}
		local := pr.local(Untyped)
		pr.bind(cmp.Or(param.Name, "unused"), local)
		// Its type is the signature's, and it teaches the signature what its uses show.
		pr.learn(s.params[i], local.typ)
		local.typ, local.fixed, names[i] = s.params[i].typ, s.params[i].typ != Untyped, local.name
	}
	return names
}

// parameterQualifier takes a parameter that is left out to own nothing.
func (pr *printer) parameterQualifier(written []Param, i int, t Type) string {
	switch {
	case written == nil:
		return ""
	case i < len(written):
		return pr.qualifier(written[i].Ownership, t)
	}
	return pr.qualifier(Unowned, t)
}

// functionHead has qualifiers unless written is nil.
func (pr *printer) functionHead(f *symbol, names []string, written []Param) string {
	params := make([]string, len(f.params))
	for i, param := range f.params {
		params[i] = pr.parameterQualifier(written, i, param.typ) + strings.TrimSpace(pr.declarator(param.typ, names[i]))
	}
	return pr.declarator(f.result.resultType(), f.name) + f.parameterList(params)
}

func (pr *printer) prototype(f *symbol) string {
	return pr.functionHead(f, make([]string, len(f.params)), nil) + ";"
}

func (pr *printer) functionDefinition(file *File, f Function) string {
	pr.enter(file)
	symbol := pr.function(file, f.Name)
	pr.defined[symbol] = true
	names := pr.parameters(symbol.signature, f.Params)
	pr.routine = routineHead{symbol.signature, names[:min(len(names), len(f.Params))]}
	head := pr.functionHead(symbol, names, append([]Param{}, f.Params...))
	if f.Weak && !symbol.static {
		head = "__attribute__((weak)) " + head
	}
	if symbol.helper {
		head = "static inline " + head
	} else if symbol.static {
		head = "static " + head
	}
	return head + " " + braces(pr.routineBody(f.Body, symbol.result, Nil{}))
}

func (pr *printer) mainDefinition(file *File, f Function) string {
	pr.enter(file)
	symbol, params := pr.function(file, f.Name), "void"
	if names := pr.parameters(symbol.signature, mainParams(f)); len(names) >= 2 {
		params = "int " + names[0] + ", char *" + names[1] + "[]"
	}
	pr.result, pr.defaultResult = symbol.result, Number(0)
	return "int main(" + params + ") " + braces(pr.statements(f.Body))
}
