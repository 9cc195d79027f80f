package model

import (
	"strconv"
	"strings"
)

// expr prints e. An expression without a type of its own, such as nil, takes
// the one that is wanted. VoidType says that the value is not used.
func (pr *printer) expr(expr Expr, want Type) cCode {
	switch e := expr.(type) {
	case Number:
		return pr.number(e, want)
	case Float:
		return floatLiteral(e)
	case Convert:
		return pr.conversion(e)
	case Box:
		return pr.box(e)
	case Struct:
		return pr.structLiteral(e)
	case Field:
		return pr.field(e)
	case ProtocolRef:
		return primary("@protocol("+pr.protocolName(string(e))+")", ObjectType).cast("id", ObjectType)
	case String:
		return pr.stringLiteral(string(e), want == CStringType)
	case CString:
		return pr.stringLiteral(string(e), want != ObjectType)
	case SelectorRef:
		return pr.selectorRef(string(e))
	case ClassRef:
		return pr.call(CallOf("objc_getClass", CString(e)), want)
	case FunctionRef:
		return primary(pr.functionName(e), ImpType).cast("IMP", ImpType)
	case Var:
		return held(pr.variableSlot(string(e)))
	case Member:
		return pr.memberOf(e)
	case Index:
		return pr.index(e, want)
	case Deref:
		want = pointee(e.As, want)
		return cCode{text: "*" + pr.pointerTo(pr.valueAs(e.Pointer, PointerType), want), typ: want, binding: unaryLevel}
	case AddressOf:
		return pr.addressOf(e)
	case Assign:
		return pr.assign(e)
	case Not:
		return cCode{text: "!" + pr.anyValue(e.Of).within(unaryLevel), typ: BoolType, binding: unaryLevel}
	case Binary:
		return pr.binary(e, want)
	case Conditional:
		return pr.conditional(e, want)
	case Message:
		return pr.message(e, want)
	case FunctionCall:
		return pr.call(e, want)
	case Block:
		return pr.block(e)
	case Collection:
		return pr.collection(e)
	case Unknown:
		return pr.unknown(e, want)
	default:
		return zero(want)
	}
}

func (pr *printer) stringLiteral(text string, isC bool) cCode {
	switch {
	case isC:
		return primary(quoteC(text), CStringType)
	case pr.header != "":
		return primary("objcspec_string("+quoteC(text)+")", ObjectType)
	}
	return primary("@"+quoteC(text), ObjectType)
}

func (pr *printer) binary(e Binary, want Type) cCode {
	join := func(left, right cCode, t Type, level precedence) cCode {
		return cCode{text: left.within(level+1) + " " + e.Op.String() + " " + right.within(level+1), typ: t, binding: level}
	}
	switch e.Op {
	case Comma:
		left, right := pr.expr(e.Left, VoidType), pr.exactly(pr.expr(e.Right, want))
		return primary("("+left.text+", "+right.text+")", right.typ)
	case And, Or:
		left := pr.anyValue(e.Left)
		if chained, ok := e.Left.(Binary); ok && chained.Op == e.Op {
			left.binding++
		}
		return join(left, pr.anyValue(e.Right), BoolType, logicalLevel)
	case Equal, NotEqual:
		if e.In == AnyScalar {
			left, right := pr.alike(e.Left, e.Right)
			if left.typ.isNumber() && right.typ.isNumber() {
				left, right, _ = castOperands(e, left, right)
			}
			return join(left, right, BoolType, comparisonLevel)
		}
		fallthrough
	case Less, LessOrEqual, Greater, GreaterOrEqual:
		left, right, _ := pr.operands(e)
		return join(left, right, BoolType, comparisonLevel)
	default:
		left, right, in := pr.operands(e)
		c := join(left, right, scalarType(in.Promoted()), arithmeticLevel)
		if in != in.Promoted() {
			return c.castTo(in)
		}
		if e.Op == BitAnd || e.Op == BitOr || e.Op == BitXor {
			// In C these bind less tightly than a comparison.
			c.binding = logicalLevel
		}
		return c
	}
}

// alike prints two expressions as values of one type. A number or nil takes the other's.
func (pr *printer) alike(a, b Expr) (cCode, cCode) {
	isLiteral := func(e Expr) bool { _, isNumber := e.(Number); return isNumber || e == Nil{} }
	if isLiteral(a) && !isLiteral(b) {
		second, first := pr.alike(b, a)
		return first, second
	}
	first := pr.anyValue(a)
	if first.typ == Untyped && first.slot != nil {
		return first, pr.value(b, first.slot)
	}
	if first.typ.isNumber() {
		return first, pr.numberValue(b, first.typ.widened().scalar())
	}
	return first, pr.valueAs(b, first.typ)
}

func (pr *printer) conditional(e Conditional, want Type) cCode {
	both := pr.local(Untyped)
	// The reader has given both branches one kind of number, which need not be the one that is wanted.
	if want != VoidType && want != OriginalType && (!want.isNumber() || both.used) {
		pr.learn(both, want)
	}
	// One branch gives the whole its type, so the other may be a bare nil.
	var text string
	var first cCode
	if e.Then == nil {
		first = pr.exactly(pr.value(e.Cond, both))
		text = first.within(logicalLevel) + " ?: "
	} else {
		text = pr.anyValue(e.Cond).within(logicalLevel) + " ? "
		first = pr.branch(e.Then, both, true)
		text += first.within(logicalLevel) + " : "
	}
	second := pr.branch(e.Else, both, first.literal != Nil{})
	c := cCode{typ: both.typ, binding: conditionalLevel, slot: both}
	if a, b := first.scalar(), second.scalar(); both.typ.isNumber() && max(a, b) != Bool {
		in := a.CommonWith(b)
		if !in.IsFloating() && in.Size() < Int64.Size() && !(in.Holds(a) && in.Holds(b)) {
			in, second = Int64, second.castTo(Int64)
		}
		c.typ = scalarType(in)
	}
	c.text = text + second.within(conditionalLevel)
	return c
}

func (pr *printer) branch(e Expr, both *slot, mayBeNil bool) cCode {
	c := pr.value(e, both)
	switch {
	case c.literal == Nil{} && mayBeNil:
		return c
	case c.implicit:
		return pr.voidPointer(c)
	}
	return pr.exactly(c)
}

func (pr *printer) unknown(e Unknown, want Type) cCode {
	var parts []string
	for _, operand := range e.Operands {
		parts = append(parts, pr.castable(pr.expr(operand, VoidType)).cast("void", VoidType).text)
	}
	c := primary(pr.functionName("objcspec_unknown")+"()", PointerType)
	if len(parts) > 0 {
		c.text = "(" + strings.Join(parts, ", ") + ", " + c.text + ")"
	}
	if want == VoidType {
		return c
	}
	return pr.convert(c, want)
}

func (pr *printer) collection(e Collection) cCode {
	if e.Kind == CArray {
		element := pr.local(Untyped)
		elements := inBraces(pr.elements(e, element))
		return cCode{text: "(" + pr.declarator(element.typ, brackets(e.Length)) + ")" + elements, typ: PointerType, binding: unaryLevel, implicit: true}
	}
	var text strings.Builder
	for i, element := range e.Elements {
		if e.Kind == Dictionary && i%2 == 1 {
			text.WriteString(": ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(pr.receiver(element).within(logicalLevel))
	}
	if e.Kind == Dictionary {
		pr.needs.literals.add("NSDictionary")
		return primary("@{"+text.String()+"}", ObjectType)
	}
	pr.needs.literals.add("NSArray")
	return primary("@["+text.String()+"]", ObjectType)
}

func (pr *printer) elements(array Collection, element *slot) []string {
	texts := make([]string, len(array.Elements))
	for i, e := range array.Elements {
		texts[i] = pr.part(e, element)
	}
	return texts
}

func inBraces(elements []string) string { return "{" + strings.Join(elements, ", ") + "}" }

func brackets(length int) string {
	if length == 0 {
		return "[]"
	}
	return "[" + strconv.Itoa(length) + "]"
}
