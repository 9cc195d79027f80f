package source

import "github.com/objcspec/objcspec/model"

// methodHeader is a method's declaration after its sign.
type methodHeader struct {
	name       string
	result     cType
	parameters []field
	attributes
}

func (h methodHeader) typ() cType { return functionOf(h.result, h.parameters...) }

func (p *parser) side() model.Side {
	if p.accept("+") {
		return model.ClassSide
	}
	p.expect("-")
	return model.InstanceSide
}

func (p *parser) methodHeader() methodHeader {
	h := methodHeader{result: p.methodType()}
	p.skipAttributes()
	if p.token().kind == identifier && p.peek(1).text != ":" {
		h.name = p.word().text
	} else {
		h.name = p.selectorWith(func() {
			t := p.methodType()
			p.skipAttributes()
			h.parameters = append(h.parameters, field{p.word().text, t})
		})
	}
	if p.accept(",") {
		p.expect("...")
	}
	p.skipAnnotations(&h.attributes)
	return h
}

// methodType takes a type that it does not understand, such as one of C++, for a struct.
func (p *parser) methodType() cType {
	if !p.is("(") {
		return objectType
	}
	t, end := cType{shape: undeclared}, p.after(p.at)
	p.attempt(func() { t = p.typeName() })
	p.at = end
	return t
}

// declareMethodsAhead lets the methods of an @implementation know those that come after them, as they do for clang.
func (p *parser) declareMethodsAhead(in section) {
	start := p.at
	for ; !p.atEnd() && !endsImplementation(*p.token()); p.skip() {
		if sign := p.at; (p.is("-") || p.is("+")) && p.peek(1).text == "(" {
			p.attempt(func() {
				side, h := p.side(), p.methodHeader()
				p.accept(";")
				if p.is("{") {
					p.declareMember(in, model.Selector{Side: side, Name: h.name}, h.typ(), h.direct || in.direct)
				}
			})
			p.at = sign
		}
	}
	p.at = start
}

func (p *parser) methodDefinition() {
	first := *p.token()
	side := p.side()
	h := p.methodHeader()
	p.accept(";")
	p.method(first, side, h)
}

// method reads a method's body.
func (p *parser) method(first token, side model.Side, h methodHeader) {
	if !p.is("{") {
		p.fail()
	}
	p.isObjectiveC = true
	if p.within == nil {
		p.beginLooseClass(first)
	}
	m := model.Method{Sel: model.Selector{Side: side, Name: h.name}, Result: h.result.kind, Pos: p.position(first)}
	declared := p.declaredSymbol(methodKey(p.within.def.Class, m.Sel))
	m.Signature, m.Direct = h.typ().signature(selfAndCmd), h.direct || declared != nil && declared.direct
	name := p.within.def.Impl(m).String()
	p.inRoutine(routine{name: name, isMethod: true, isInstanceMethod: side == model.InstanceSide, side: side, pos: m.Pos}, func() {
		p.declareLocal(string(model.SelfVar), instanceOf(p.within.def.Class))
		p.declareLocal(string(model.CmdVar), selectorType)
		m.Params, p.code.result = p.declareParameters(h.parameters), h.result
		m.Body = p.routineBody()
	})
	if p.within.implements[m.Sel] {
		p.note(first, "%s is defined again, and the first one is taken", name)
		return
	}
	p.within.implements[m.Sel] = true
	p.within.def.Methods = append(p.within.def.Methods, m)
}

// macroMethod reads MACRO(name:(id)argument) { … }, with which React Native
// and others define a method. A first argument may come before the selector.
func (p *parser) macroMethod() {
	first := p.word()
	p.expect("(")
	start := p.at
	for i := start; !p.tokens[i].closes(); i = p.after(i) {
		if p.tokens[i].text == "," {
			start = i + 1
		}
	}
	if start > p.at && p.tokenAt(start+1).text != ":" && p.peek(2) != p.tokenAt(start) {
		p.fail()
	}
	p.at = start
	h := p.methodHeader()
	p.expect(")")
	p.method(first, model.InstanceSide, h)
}
