package source

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// declaration reads a declaration, or the definition of a function.
func (p *parser) declaration() {
	s := p.specifiers()
	for more := !p.is(";"); more; more = p.accept(",") {
		d := p.declarator(s.typ)
		switch {
		case d.name.text == "" && s.typedef:
		case d.name.text == "":
			p.fail()
		case s.typedef:
			p.declare(d.name.text, &symbol{kind: typeSymbol, typ: d.typ})
		case d.typ.shape == function && p.is("{") && p.code.name == "":
			p.defineFunction(s, d)
			return
		case d.typ.shape == function && p.code.name != "" && !s.extern && p.tokenAt(d.parameters+1).kind != identifier:
			p.fail() // C++ constructs an object so.
		case d.typ.shape == function:
			p.declareFunction(s, d)
		case p.code.name != "" && !s.static && !s.extern:
			p.localVariable(s, d)
		default:
			p.fileVariable(s, d)
		}
	}
	if p.code.name == "" {
		p.expect(";")
	} else {
		p.endStatement()
	}
}

func (p *parser) localOf(name string, t cType, value model.Expr) model.Declare {
	return model.Declare{Name: name, Type: t.kind, Value: value, Ownership: p.ownershipOf(t), Encoding: t.encoding()}
}

func (p *parser) localVariable(s specifiers, d declarator) {
	declared := p.declareLocal(d.name.text, d.typ)
	hasValue := p.is("=")
	value := p.initialValue(declared)
	variable := p.localOf(d.name.text, declared.typ, value)
	variable.Unset = !hasValue && p.startsUnset(p.completed(declared.typ))
	if hasValue && declared.typ.shape == undeclared && declared.typ.name != "" {
		p.assume(undeclaredType, declared.typ.name)
	}
	written := s.with(d.attributes)
	variable.Shared, declared.shared = written.shared, written.shared
	if name := written.cleanup; name != "" {
		variable.Cleanup = model.FunctionRef(name)
		if cleanup := p.lookUp(name); cleanup != nil {
			p.use(name, cleanup)
		}
	}
	if !declared.used || declared.typ.shape == array {
		p.emit(variable)
		return
	}
	// The value names the variable, as a block that calls the original does.
	assignment := model.Assign{To: model.Var(variable.Name), Value: variable.Value}
	variable.Value = nil
	p.emit(variable, model.Do{Expr: assignment})
}

// startsUnset is false of what ARC sets to nil. A type that is not declared may be an array or a struct, so it is true of that.
func (p *parser) startsUnset(t cType) bool {
	switch {
	case !p.followsClang():
		return false
	case t.shape == undeclared && t.kind == model.Untyped:
		return true
	case t.shape == array:
		return p.startsUnset(p.completed(*t.inner))
	case t.shape == structure:
		return t.encoded.IsStruct() && !slices.ContainsFunc(t.fields, func(f field) bool { return !p.startsUnset(p.completed(f.typ)) })
	case t.kind == model.ObjectType || t.kind == model.BlockType || t.kind == model.ClassType:
		return p.file.Memory == model.Manual && t.ownership.Ownership != model.Weak
	}
	return t.shape == plain && !t.isUnknown() && t.kind != model.OriginalType
}

// fileVariable reads a global, or a static of the file or of a function.
func (p *parser) fileVariable(s specifiers, d declarator) {
	variable := model.Variable{Name: d.name.text, Type: d.typ.kind, Static: s.static, Ownership: p.ownershipOf(d.typ), Encoding: d.typ.encoding()}
	if s.static && p.code.name != "" {
		variable.Name = p.freshName(variable.Name)
	}
	declared := &symbol{value: model.Var(variable.Name), typ: d.typ, static: s.static}
	if s.extern && p.locals[d.name.text] != nil {
		declared.value = p.pastLocals(variable.Name, d.typ)
	}
	p.declare(d.name.text, declared)
	if s.extern && !p.is("=") {
		return
	}
	start := p.at
	first := p.collect(func() { variable.Value = p.initialValue(declared) })
	switch {
	case p.code.name != "":
		p.emit(first...)
	case d.name.file != p.source && s.static:
		declared.define = p.headerVariable(variable, *declared, start)
		return
	case !s.static && p.isSnippet(d.name) && hasEffects(variable.Value):
		// C allows only a constant here, so this is a line of a main that the snippet leaves out.
		p.firstLoose = cmp.Or(p.firstLoose, &d.name)
		p.emit(append(first, model.Do{Expr: model.Assign{To: model.Var(variable.Name), Value: variable.Value}})...)
		variable.Value = nil
	default:
		p.outside = append(p.outside, first...)
	}
	p.addVariable(variable)
}

// pastLocals reaches a global by way of a static that points to it, since its own name would mean a local or a parameter.
func (p *parser) pastLocals(global string, t cType) model.Expr {
	pointer := model.Variable{Name: p.freshName(global), Type: model.PointerType, Static: true, Value: model.AddressOf{Of: model.Var(global)}}
	var place model.Expr = model.Deref{Pointer: model.Var(pointer.Name), As: p.accessAs(t)}
	if t.shape == array {
		// The variable of an array is a pointer already.
		pointer.Value, place = model.Var(global), model.Var(pointer.Name)
	}
	p.addVariable(pointer)
	return place
}

// headerVariable returns what defines a header's static in a file that uses it. A
// file that has it from a layer reads the value again, since code stands where it is imported.
func (p *parser) headerVariable(v model.Variable, declared symbol, value int) func(*parser) {
	tokens, closers := p.tokens, p.closers
	return func(user *parser) {
		own, s := v, declared
		if user != p {
			user.attemptIn(tokens, closers, func() {
				user.at = value
				user.collect(func() { own.Value = user.initialValue(&s) })
			})
		}
		user.addVariable(own)
	}
}

// addVariable lets a definition with a value complete one without.
func (p *parser) addVariable(v model.Variable) {
	v.Ownership = p.counted(v.Ownership)
	i, defined := p.variables[v.Name]
	if !defined {
		p.variables[v.Name] = len(p.file.Variables)
		p.file.Variables = append(p.file.Variables, v)
	} else if v.Value != nil {
		p.file.Variables[i] = v
	}
}

func hasEffects(e model.Expr) bool {
	switch e := e.(type) {
	case model.Message, model.Var:
		return true
	case model.FunctionCall:
		name, _ := e.Function.(model.FunctionRef)
		return !looksLikeMacro(string(name))
	default:
		return false
	}
}
