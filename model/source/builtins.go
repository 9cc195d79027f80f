package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// builtin reads a call of one of the system's macros or inline functions, which a program does not declare.
func (p *parser) builtin(name string, args []operand, pos model.Pos) (result operand, found bool) {
	if t, makes := structMakers[name]; makes && len(args) == len(t.fields) {
		return madeOf(t, args...), true
	}
	switch {
	case (name == "CGRectMake" || name == "NSMakeRect") && len(args) == 4:
		return madeOf(rectType, madeOf(pointType, args[:2]...), madeOf(areaType, args[2:]...)), true
	case name == "NSMaxRange" && len(args) == 1:
		first, r := p.kept(operand{expr: args[0].expr, typ: rangeType})
		return after(first, combine(model.Add, p.fieldOf(r, "location"), p.fieldOf(r, "length"), pos)), true
	case (name == "fprintf" || name == "vfprintf") && len(args) > 1 && (args[0].expr == model.Var("stdout") || args[0].expr == model.Var("stderr")):
		onConsole := model.FunctionRef(strings.Replace(name, "fprintf", "printf", 1))
		return operand{expr: model.FunctionCall{Function: onConsole, Args: arguments(args[1:], cType{}), Pos: pos}, typ: intType}, true
	case name == "memset" && len(args) == 3 && args[1].expr == model.Number(0) && isWhole(args[0], args[2]):
		return p.storeThrough(args[0], operand{expr: model.Nil{}}), true
	case name == "memcpy" && len(args) == 3 && isWhole(args[0], args[2]) && args[0].typ.encoding() == args[1].typ.encoding().Unqualified():
		return p.storeThrough(args[0], p.dereference(args[1])), true
	case name == "MIN" && len(args) == 2:
		return p.pick(args[0], model.Less, args[1], pos), true
	case name == "MAX" && len(args) == 2:
		return p.pick(args[0], model.Greater, args[1], pos), true
	case name == "ABS" && len(args) == 1:
		first, n := p.kept(args[0])
		return after(first, p.pick(n, model.Greater, negated(n), pos)), true
	}
	return operand{}, false
}

// isWhole reports whether a size in bytes is that of the one number or struct behind a pointer.
func isWhole(pointer, size operand) bool {
	t := pointer.typ.innerType()
	return pointer.typ.shape == plain && (t.isNumber() || t.shape == structure) && t.size() > 0 && size.expr == model.Number(t.size())
}

// storeThrough gives the pointer, as memcpy does.
func (p *parser) storeThrough(pointer, value operand) operand {
	first, pointer := p.kept(pointer)
	return after(first, after(p.assign(p.dereference(pointer), value, true).expr, pointer))
}

var structMakers = byWords(map[string]cType{"NSMakeRange": rangeType, "CGPointMake NSMakePoint": pointType, "CGSizeMake NSMakeSize": areaType})

func madeOf(t cType, fields ...operand) operand {
	made := model.Struct{Type: t.encoded}
	for i, f := range fields {
		made.Fields = append(made.Fields, converted(f, t.fields[i].typ))
	}
	return operand{expr: made, typ: t}
}

// pick is a op b ? a : b, with each evaluated once.
func (p *parser) pick(a operand, op model.Operator, b operand, pos model.Pos) operand {
	first, a := p.kept(a)
	second, b := p.kept(b)
	return after(first, after(second, choice(combine(op, a, b, pos).expr, a, b, pos)))
}

// available reads (iOS 17.2, macOS 14, *) as the call that clang makes of it.
func (p *parser) available(pos model.Pos) operand {
	const iOS = 2
	start := p.at
	p.skip()
	list := p.tokens[start:p.at]
	i := slices.IndexFunc(list, func(t token) bool { return strings.EqualFold(t.text, "iOS") })
	if i < 0 {
		return intOperand(1)
	}
	args := []model.Expr{model.Number(iOS)}
	for _, part := range strings.Split(list[i+1].text+".0.0", ".")[:3] {
		args = append(args, model.Number(numberOrZero(part)))
	}
	return operand{expr: model.FunctionCall{Function: model.FunctionRef("__isPlatformVersionAtLeast"), Args: args, Pos: pos}, typ: boolType}
}
