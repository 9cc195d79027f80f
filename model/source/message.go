package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// isSuper is false for a variable of that name.
func (p *parser) isSuper() bool { return p.is("super") && p.locals["super"] == nil }

// super is the receiver that has no expression.
func (p *parser) super() operand {
	if !p.code.isMethod || p.within.def.Class == model.Root || p.within.def.IsRoot {
		p.fail()
	}
	p.at++
	return operand{typ: instanceOf(p.within.def.Class)}
}

func (p *parser) message() operand {
	m := model.Message{Pos: p.pos()}
	p.expect("[")
	var receiver operand
	if p.isSuper() && p.peek(1).text != "." {
		receiver = p.super()
	} else {
		receiver = p.assignment()
	}
	first := *p.token()
	args := make([]operand, 0, 4)
	if p.peek(1).text == "]" {
		m.Sel = p.word().text
	} else {
		m.Sel = p.selectorWith(func() { args = append(args, p.assignment()) })
	}
	for p.accept(",") && !p.is("]") {
		args = append(args, p.assignment())
	}
	p.expect("]")
	p.passVariadic(args, strings.Count(m.Sel, ":"), first)
	if receiver.expr == nil {
		p.within.sentToSuper = append(p.within.sentToSuper, model.Selector{Side: p.code.side, Name: m.Sel})
	}
	p.noteSelector(m.Sel, first, sentSelector)
	// [a b] alone is MATLAB too, whose files also end in .m.
	p.isObjectiveC = p.isObjectiveC || len(args) > 0 || m.Sel == "alloc" || m.Sel == "new"
	return p.send(receiver, m, args)
}

// send completes a message by what is declared of its method.
func (p *parser) send(receiver operand, m model.Message, args []operand) operand {
	t, direct := p.methodFor(receiver, m.Sel)
	m.Receiver, m.Args, m.Direct = receiver.expr, arguments(args, t), direct
	result := t.innerType()
	if result.name == instanceType.name {
		result = instanceOf(receiver.typ.name)
	}
	return operand{expr: m, typ: p.completed(result)}
}

// arguments converts each to the type of its parameter.
func arguments(args []operand, callee cType) (exprs []model.Expr) {
	exprs = slices.Grow(exprs, len(args))
	for i, arg := range args {
		if i < len(callee.fields) {
			arg.expr = converted(arg, callee.fields[i].typ)
		}
		exprs = append(exprs, arg.expr)
	}
	return exprs
}

// selectorWith reads one or more "part:", and calls argument after each.
func (p *parser) selectorWith(argument func()) string {
	var selector strings.Builder
	for p.is(":") || p.token().kind == identifier && p.peek(1).text == ":" {
		if !p.is(":") {
			selector.WriteString(p.word().text)
		}
		p.at++
		selector.WriteByte(':')
		argument()
	}
	if selector.Len() == 0 {
		p.fail()
	}
	return selector.String()
}

// methodKey is the name of a method's symbol. Without a class, it stands for all methods of the selector.
func methodKey(class string, sel model.Selector) string { return class + sel.Side.String() + sel.Name }

// declareMethod notes the type of a method, and whether it is direct.
func (p *parser) declareMethod(class string, sel model.Selector, t cType, direct bool) {
	s := &symbol{kind: methodSymbol, typ: t, attributes: attributes{direct: direct}}
	if key := methodKey(class, sel); class != "" && p.declaredSymbol(key) == nil {
		p.symbols[key] = s
	}
	key := methodKey("", model.Minus(sel.Name))
	switch other := p.declaredSymbol(key); {
	case other == nil:
		p.symbols[key] = s
	case other.typ.inner != nil && !takesAndGivesAlike(other.typ, t):
		p.symbols[key] = &symbol{kind: methodSymbol}
	}
}

func takesAndGivesAlike(a, b cType) bool {
	alike := func(a, b cType) bool { return a.kind == b.kind && a.scalar == b.scalar && a.encoded == b.encoded }
	return alike(*a.inner, *b.inner) && slices.EqualFunc(a.fields, b.fields, func(a, b field) bool { return alike(a.typ, b.typ) })
}

// declaredSymbol finds a method or a protocol, which no file changes.
func (p *parser) declaredSymbol(key string) *symbol {
	if s := declared(p.unit, key, func(u *unit) map[string]*symbol { return u.symbols }); s != nil {
		return s
	}
	return p.elsewhere.symbols[key]
}

// methodFor is the type of the method that a message means, and its class if it is direct.
func (p *parser) methodFor(receiver operand, name string) (t cType, direct string) {
	class, sel := receiver.typ.name, model.Selector{Side: p.sideOf(receiver), Name: name}
	anywhere := p.declaredSymbol(methodKey("", model.Minus(name)))
	for level, owner := 0, class; anywhere != nil && owner != "" && level < model.MaxHierarchy; level, owner = level+1, p.superclassOf(owner) {
		if s := p.declaredSymbol(methodKey(owner, sel)); s != nil && s.direct {
			return s.typ, owner
		} else if s != nil {
			return s.typ, ""
		}
	}
	if anywhere != nil && !system.HasPrefix(class) {
		// The method may be another class's, so only the kind of its result carries over.
		result := anywhere.typ.innerType()
		// clang does the same for a receiver of the type id.
		if receiver.typ.kind != model.ObjectType || class != "" {
			p.assume(methodByName, name)
		}
		if result.kind == model.ObjectType && result.name != instanceType.name {
			result = objectType
		}
		return functionOf(result, anywhere.typ.fields...), ""
	}
	if result, found := systemResults[name]; found {
		return functionOf(result), ""
	}
	return cType{}, ""
}

func (p *parser) sideOf(receiver operand) model.Side {
	if _, isClass := receiver.expr.(model.ClassRef); isClass {
		return model.ClassSide
	}
	if receiver.expr == nil || receiver.expr == model.Expr(model.SelfVar) {
		return p.code.side
	}
	return model.InstanceSide
}

func (p *parser) superclassOf(name string) string {
	for level, c := range p.interfaces(name) {
		if level == 0 && c.name.text != "" {
			return c.super
		}
	}
	if p.within != nil && p.within.def.Class == name {
		return p.within.def.Super
	}
	return ""
}
