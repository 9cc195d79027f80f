package model

import (
	"cmp"
	"strconv"
	"strings"
)

// printedStruct is a struct, or one that wraps an array which is a part of something.
type printedStruct struct {
	name string
	// fields has one type for an array, whose length is then not 0.
	fields []Type
	length int
	// names is set for a struct that a header declares.
	names []string
}

func (t Type) isStruct() bool { return t >= firstStructType }

// typeOf is the exact type of a number or a struct, and for anything else the kind that is given.
func (s *symbols) typeOf(e Encoding, kind Type) Type {
	element, length := e.Array()
	switch {
	case e.Scalar() != AnyScalar:
		return scalarType(e.Scalar())
	case element == "" && !e.IsStruct():
		return kind
	}
	e = Encoding(quotedName.ReplaceAllString(string(e.Unqualified()), ""))
	if t, known := s.structTypes[e]; known {
		return t
	}
	tag, _, _ := strings.Cut(strings.TrimLeft(string(e), "{_?"), "=")
	declared, fields := printedStruct{length: length}, e.Fields()
	if element != "" {
		tag, fields = "Array", []Encoding{element}
	}
	for _, field := range fields {
		declared.fields = append(declared.fields, s.typeOf(field, field.kind()))
	}
	if sdkPartOf(tag) != ownPart {
		tag = "Like" + tag
	}
	declared.name = "struct " + s.names.fresh(cmp.Or(tag, "Struct"))
	s.structTypes[e], s.structs = firstStructType+Type(len(s.structs)), append(s.structs, declared)
	return s.structTypes[e]
}

// kind is the type that holds a value of e, which is no number and no struct.
func (e Encoding) kind() Type {
	switch text := string(e.Unqualified()); {
	case text == "#":
		return ClassType
	case text == ":":
		return SelectorType
	case text == "*":
		return CStringType
	case text == "^?":
		return ImpType
	case strings.HasPrefix(text, "^"):
		return PointerType
	case strings.HasPrefix(text, "b"):
		return IntType
	}
	return ObjectType
}

// exactTypes gives the result and the parameters of a routine what its signature adds to their kinds.
func (s *symbols) exactTypes(signature Signature, result Type, params []Param) (Type, []Param) {
	parts := signature.Parts()
	if len(parts) <= len(params) {
		return result, params
	}
	exact := make([]Param, len(params))
	for i, param := range params {
		param.Type = s.typeOf(parts[len(parts)-len(params)+i], param.Type)
		exact[i] = param
	}
	return s.typeOf(parts[0], result), exact
}

func (s *symbols) structOf(t Type) *printedStruct { return &s.structs[t-firstStructType] }

// field is the type of a field, and what follows the dot.
func (s *printedStruct) field(i int) (t Type, name string) {
	switch {
	case s.length > 0:
		return s.fields[0], "at[" + strconv.Itoa(i) + "]"
	case i < len(s.names):
		return s.fields[i], s.names[i]
	case i < len(s.fields):
		return s.fields[i], "field" + strconv.Itoa(i)
	}
	return IntType, "missing"
}

// structDeclarations has those that the code needed, each after those in it.
func (pr *printer) structDeclarations() string {
	var texts []string
	for t := firstStructType + Type(len(pr.structs)) - 1; t > firstStructType; t-- {
		if !pr.needs.structs.has[t] {
			continue
		}
		s := pr.structOf(t)
		text := s.name + " {"
		for i, field := range s.fields {
			_, name := s.field(max(i, s.length))
			text += " " + unretained(field) + pr.declarator(field, name) + ";"
		}
		texts = append([]string{text + " };\n"}, texts...)
	}
	return strings.Join(texts, "")
}

func unretained(t Type) string {
	if t.isObject() && t != ClassType {
		return Unowned.String() + " "
	}
	return ""
}

// structValue is the braces of an initializer.
func (pr *printer) structValue(e Struct) string {
	t := pr.typeOf(e.Type, Untyped)
	if !t.isStruct() {
		return "{}"
	}
	var texts []string
	for i, value := range e.Fields {
		field, _ := pr.structOf(t).field(i)
		texts = append(texts, pr.part(value, slotOf(field)))
	}
	if pr.structOf(t).length > 0 {
		return "{" + inBraces(texts) + "}"
	}
	return inBraces(texts)
}

// part is a value inside an initializer, or all of one. It is constant wherever the value is.
func (pr *printer) part(value Expr, to *slot) string {
	switch s, isStruct := value.(Struct); {
	case isStruct && pr.typeOf(s.Type, Untyped) == to.typ:
		return pr.structValue(s)
	case value == Nil{} && to.typ.isStruct():
		return "{}"
	}
	return pr.value(value, to).text
}

func (pr *printer) structLiteral(e Struct) cCode {
	t := pr.typeOf(e.Type, Untyped)
	return cCode{text: "(" + pr.typeName(t) + ")" + pr.structValue(e), typ: t, binding: unaryLevel}
}

func (pr *printer) field(e Field) cCode {
	t := pr.typeOf(e.Type, Untyped)
	if !t.isStruct() {
		return pr.unknown(Unknown{Operands: []Expr{e.Of}}, Untyped)
	}
	of := pr.expr(e.Of, t)
	if of.typ == Untyped {
		pr.learn(of.slot, t)
	}
	if of.typ != t && isPlace(e.Of) {
		of = cCode{text: "*(" + pr.declarator(t, "*") + ")(void *)&" + of.within(unaryLevel), binding: unaryLevel}
	} else {
		of = pr.convert(of, t)
	}
	field, name := pr.structOf(t).field(e.Index)
	pr.typeName(t)
	return primary(of.within(primaryLevel)+"."+name, field)
}

func isPlace(e Expr) bool {
	switch e.(type) {
	case Var, Member, Index, Deref, Field:
		return true
	default:
		return false
	}
}

// reinterpreted passes a value where no cast keeps it: a struct or a floating number that meets another type.
func (pr *printer) reinterpreted(c cCode, to Type) cCode {
	list := "(" + unretained(c.typ) + pr.declarator(c.typ, "[]") + "){" + c.text + "}"
	return cCode{text: "*(" + unretained(to) + pr.declarator(to, "*") + ")(void *)" + list, typ: to, binding: unaryLevel}
}
