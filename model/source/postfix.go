package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

func (p *parser) postfix() operand {
	start := p.at
	return p.suffixed(start, p.primary())
}

// suffixed reads the calls, dots and subscripts after an operand that began at start.
func (p *parser) suffixed(start int, o operand) operand {
	depth := p.depth
	for {
		switch t := p.token(); {
		case t.text == "(":
			o = p.call(start, o)
		case t.text == "[" && !t.startsLine:
			o = p.subscript(o)
		case t.text == ".":
			o = p.dot(o)
		case t.text == "->":
			p.at++
			o = p.arrow(o, p.word().text)
		case t.text == "++" || t.text == "--":
			o = p.increment(start, o)
		default:
			p.depth = depth
			return o
		}
		p.descend()
	}
}

func (p *parser) call(start int, callee operand) operand {
	call := model.FunctionCall{Function: callee.expr, Pos: p.position(p.tokens[start])}
	if macro := stdargMacro(callee); macro != "" {
		return p.stdargCall(macro, call.Pos)
	}
	if pointer, ok := callee.expr.(model.Deref); ok && callee.typ.kind == model.Untyped {
		call.Function = pointer.Pointer // (*function)(…), of a type that is not declared
	}
	args := make([]operand, 0, 4)
	p.expect("(")
	for !p.accept(")") {
		args = append(args, p.argument())
		if !p.is(")") {
			p.expect(",")
		}
	}
	if fixed, isVariadic := fixedParameters(callee); isVariadic {
		p.passVariadic(args, fixed, p.tokens[start])
	}
	call.Args, call.Signature = arguments(args, callee.typ), p.castSignature(callee, args)
	if call.Signature != "" && callee.typ.isVariadic {
		call.Variadic = max(len(args)-len(callee.typ.fields), 0)
	}
	result := p.completed(callee.typ.innerType())
	if name, isNamed := call.Function.(model.FunctionRef); isNamed && callee.typ.isUnknown() {
		if known, isBuiltin := p.builtin(string(name), args, call.Pos); isBuiltin {
			return known
		}
		result = functionResults[string(name)]
	}
	if len(call.Args) == 1 && (call.Function == model.FunctionRef("NSClassFromString") || call.Function == model.FunctionRef("objc_getClass")) {
		p.nameClass(call.Args[0])
	}
	if s := result.scalar; call.Function == model.FunctionRef("objc_msgSend") && model.Bool < s && s < model.Int64 && !p.isWholeStatement(start) {
		// The cast says how the result is read, whatever the method gives.
		return operand{expr: model.Convert{To: s, Of: call}, typ: result}
	}
	return operand{expr: call, typ: result}
}

// castSignature has the types with which a call passes its arguments, unless those must be the callee's own.
func (p *parser) castSignature(callee operand, args []operand) model.Signature {
	name, isNamed := callee.expr.(model.FunctionRef)
	isCast := callee.typ.kind == model.ImpType || isRuntimeName(string(name))
	if isNamed && !isCast || !p.followsClang() {
		return ""
	}
	passed := slices.Clone(callee.typ.fields)
	for _, arg := range args[min(len(passed), len(args)):] {
		if arg.typ.scalar.IsFloating() {
			arg.typ = doubleType
		}
		passed = append(passed, field{typ: arg.typ.decayed()})
	}
	return functionOf(callee.typ.innerType(), passed...).signature("")
}

// nameClass lets a class that a header declares exist, if it is looked up by name.
func (p *parser) nameClass(name model.Expr) {
	switch name := name.(type) {
	case model.String:
		p.namedClasses = append(p.namedClasses, string(name))
	case model.CString:
		p.namedClasses = append(p.namedClasses, string(name))
	default:
	}
}

// argument reads up to a comma. An unknown macro may take a type there.
func (p *parser) argument() (arg operand) {
	if p.token().kind == identifier && p.isTypeArgument() {
		for !p.is(",") && !p.is(")") {
			p.skip()
		}
		return operand{expr: model.Unknown{}}
	}
	arg.expr = p.orOpaque(func() model.Expr {
		arg = p.assignment()
		return arg.expr
	}, ",")
	return arg
}

func (p *parser) isTypeArgument() bool {
	next := p.afterAngles(p.at + 1)
	if p.tokenAt(next).text == "*" && (p.tokenAt(next+1).text == ")" || p.tokenAt(next+1).text == ",") {
		return true
	}
	if s := p.lookUp(p.token().text); s != nil {
		return s.kind == typeSymbol && (p.tokenAt(next).text == ")" || p.tokenAt(next).text == ",")
	}
	return isSpecifierKeyword(p.token().text)
}

func (p *parser) subscript(of operand) operand {
	pos := p.pos()
	p.expect("[")
	key := p.expression()
	p.expect("]")
	_, isNumber := key.expr.(model.Number)
	if key.typ.isUnknown() && !isNumber && of.typ.kind == model.ObjectType && !strings.HasSuffix(of.typ.name, "Dictionary") {
		p.assume(subscriptKind, "")
	}
	switch {
	case of.typ.isPointer():
		return p.pointee(model.Index{Of: of.expr, At: key.expr, As: p.accessAs(of.typ.innerType())}, of.typ)
	case key.typ.isPointer() && of.typ.isNumber():
		return p.pointee(model.Index{Of: key.expr, At: of.expr, As: p.accessAs(key.typ.innerType())}, key.typ)
	case of.typ.shape == undeclared:
		return operand{expr: unknown(of.expr, key.expr), typ: of.typ}
	case key.typ.isNumber() || isNumber && key.typ.kind != model.ObjectType || strings.HasSuffix(of.typ.name, "Array"):
		getter := model.Message{Receiver: of.expr, Sel: "objectAtIndexedSubscript:", Args: []model.Expr{key.expr}, Pos: pos}
		return operand{expr: getter, typ: objectType, setter: "setObject:atIndexedSubscript:"}
	}
	getter := model.Message{Receiver: of.expr, Sel: "objectForKeyedSubscript:", Args: []model.Expr{key.expr}, Pos: pos}
	return operand{expr: getter, typ: objectType, setter: "setObject:forKeyedSubscript:"}
}

// dot reads a property or a field. of.expr is nil for super.
func (p *parser) dot(of operand) operand {
	p.expect(".")
	pos, name := p.pos(), p.word()
	if of.typ.shape == structure || of.typ.shape == union || of.typ.shape == undeclared {
		return p.fieldOf(of, name.text)
	}
	if of.expr == model.Expr(model.SelfVar) && p.within != nil && p.within.lacksInterface {
		p.within.assumed = append(p.within.assumed, name.text)
	}
	found := p.property(of.typ.name, name.text)
	got := p.send(of, model.Message{Sel: found.getter, Pos: pos}, nil)
	if got.typ.isUnknown() && !found.typ.isNumber() && found.typ.shape != structure || got.typ.kind == model.ObjectType && got.typ.name == "" && found.typ.kind == model.ObjectType {
		got.typ = found.typ
	}
	got.setter = found.setter
	return got
}
