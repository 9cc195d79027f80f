package model

import (
	"slices"
	"strings"
)

// Longhand returns p as it is printed, and with the same trace. Its shorthand
// is written out, but for [Dlopen], [List], [Start] and [Wait], which have no
// longer form. Main and the threads become functions in a last file of the executable.
func (p Program) Longhand() Program {
	x := expand(p)
	for file := range x.program.Files() {
		file.Functions = append(x.helpersOf[file], file.Functions...)
	}
	return x.program
}

// expansion writes out the shorthand of one program.
type expansion struct {
	program Program
	names   nameSet
	// helpers are the functions that the shorthand calls, such as the idioms.
	// No file has them yet; helpersOf says which file needs which.
	helpers   []Function
	helpersOf map[*File][]Function
	renamed   map[string]string
	saved     map[symbolKey]Var
	// homes has the image of each class. It is nil for a part of a program.
	homes map[string]*Image
	// altered has the selectors that may give another result than NSObject's.
	altered map[string]bool
}

// shorthandSite is where a statement stands. Outside a method, method is nil.
type shorthandSite struct {
	image  *Image
	file   *File
	method *Method
}

func expand(p Program) *expansion {
	x := newExpansion(p)
	x.homes = map[string]*Image{}
	for i := range x.program.Images {
		for d := range x.program.Images[i].Defs() {
			if d.IsClass() {
				x.homes[d.Class] = &x.program.Images[i]
			}
		}
	}
	x.addMainFile()
	x.bodies()
	return x
}

func newExpansion(p Program) *expansion {
	return &expansion{
		program: p.Clone(), names: namesIn(p), altered: alteredSelectors(p),
		helpersOf: map[*File][]Function{}, renamed: map[string]string{}, saved: map[symbolKey]Var{},
	}
}

func (x *expansion) bodies() {
	for i := range x.program.Images {
		img := &x.program.Images[i]
		for f := range img.Files {
			at := shorthandSite{image: img, file: &img.Files[f]}
			for j := range at.file.Functions {
				at.file.Functions[j].Body = x.body(at, at.file.Functions[j].Body)
			}
			for j := range at.file.Defs {
				d := &at.file.Defs[j]
				d.Body = x.body(at, d.Body)
				for k := range d.Methods {
					m := &d.Methods[k]
					m.Body = x.body(shorthandSite{img, writtenIn(img, at.file, m), m}, m.Body)
				}
			}
		}
	}
}

// writtenIn is the file whose statics a method sees.
func writtenIn(img *Image, file *File, m *Method) *File {
	if m.Origin != nil && m.Origin.File >= 0 && m.Origin.File < len(img.Files) {
		return &img.Files[m.Origin.File]
	}
	return file
}

func (x *expansion) body(at shorthandSite, body []Stmt) []Stmt {
	var expanded []Stmt
	inner := func(body []Stmt) []Stmt { return x.body(at, body) }
	for _, s := range body {
		s = WithChildren(s, inner, func(e Expr) Expr { return x.expr(at, e) })
		expanded = append(expanded, x.statement(at, s)...)
	}
	return expanded
}

func (x *expansion) expr(at shorthandSite, e Expr) Expr {
	if class, ok := e.(ClassRef); ok {
		return x.class(at, string(class))
	}
	return WithChildren(e, func(body []Stmt) []Stmt { return x.body(at, body) }, func(e Expr) Expr { return x.expr(at, e) })
}

func (x *expansion) statement(at shorthandSite, s Stmt) []Stmt {
	switch s := s.(type) {
	case Send:
		return x.send(x.class(at, s.To), s.Sel)
	case SendSelf:
		return []Stmt{Do{MessageTo(SelfVar, s.Sel, x.passOn(at.method, s.Sel)...)}}
	case SendSuper:
		return []Stmt{Do{MessageTo(nil, s.Sel, x.passOn(at.method, s.Sel)...)}}
	case IfSelf:
		class := x.class(at, s.Class)
		if x.altered["class"] {
			return []Stmt{Do{MessageTo(class, "class")}, If{Cond: Binary{Op: Equal, Left: SelfVar, Right: class}, Then: s.Body}}
		}
		return []Stmt{If{Cond: Binary{Op: Equal, Left: SelfVar, Right: MessageTo(class, "class")}, Then: s.Body}}
	case Once:
		token := Variable{Name: x.names.fresh("once"), Type: IntType, Static: true}
		at.file.Variables = append(at.file.Variables, token)
		return []Stmt{Do{CallOf("dispatch_once", AddressOf{Of: Var(token.Name)}, Block{Result: VoidType, Body: s.Body})}}
	case Swizzle:
		return []Stmt{x.swizzle(at, s)}
	case Original:
		return []Stmt{x.original(at)}
	default:
		return []Stmt{s}
	}
}

// send has an instance to go on with, whatever +alloc gives.
func (x *expansion) send(class Expr, sel Selector) []Stmt {
	switch alloc := MessageTo(class, Alloc.Name); {
	case sel.Side == ClassSide:
		return []Stmt{Do{MessageTo(class, sel.Name)}}
	case x.altered[Alloc.Name] || x.altered["allocWithZone:"]:
		return []Stmt{Do{alloc}, Do{MessageTo(CallOf("class_createInstance", class, Number(0)), sel.Name)}}
	default:
		return []Stmt{Do{MessageTo(alloc, sel.Name)}}
	}
}

// class looks a class up by its name, unless the linker can find it.
func (x *expansion) class(at shorthandSite, name string) Expr {
	home := x.homes[name]
	if x.homes == nil || foundationClasses[name] || home != nil && (home == at.image || home.System || slices.Contains(at.image.Links, home.Name)) {
		return ClassRef(name)
	}
	return CallOf("objc_getClass", CString(name))
}

// passOn is the arguments of a method that sends its own selector, which get names here.
func (x *expansion) passOn(m *Method, selector string) (args []Expr) {
	if m == nil || m.Sel.Name != selector {
		return nil
	}
	m.Params = x.names.parameters(m.Params, strings.Count(selector, ":"))
	for _, param := range m.Params {
		args = append(args, Var(param.Name))
	}
	return args
}

// alteredSelectors are those that a program may hook, or answer with a result of its own.
func alteredSelectors(p Program) map[string]bool {
	altered := map[string]bool{}
	for _, img := range p.Images {
		for d := range img.Defs() {
			for _, m := range d.Methods {
				if img.System || contains[ReturnStmt](m.Body) || contains[Opaque](m.Body) {
					altered[m.Sel.Name] = true
				}
			}
		}
	}
	for node := range p.Nodes() {
		switch n := node.(type) {
		case Swizzle:
			altered[n.Sel.Name], altered[n.With] = true, true
		case SelectorRef:
			altered[string(n)] = true
		case CString:
			altered[string(n)] = true
		case String:
			altered[string(n)] = true
		default:
		}
	}
	return altered
}

// contains reports whether a body has a node of type N, at any depth.
func contains[N Node](body []Stmt) bool {
	for node := range Nodes(body) {
		if _, ok := node.(N); ok {
			return true
		}
	}
	return false
}
