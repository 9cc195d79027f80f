package source

import (
	"regexp"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// systemFormatters has the number of fixed parameters of the system's variadic functions that the model runs.
var systemFormatters = map[model.FunctionRef]int{"NSLog": 1, "printf": 1, "fprintf": 2, "sprintf": 2, "snprintf": 3}

// fixedParameters counts those before the "..." of a function or a block. It is not ok if there is no "...".
func fixedParameters(callee operand) (count int, ok bool) {
	name, _ := callee.expr.(model.FunctionRef)
	if callee.typ.isUnknown() {
		count, ok = systemFormatters[name]
		return count, ok
	}
	return len(callee.typ.fields), callee.typ.isVariadic
}

// passVariadic marks the ints among the arguments after the fixed ones, and checks them against a literal format.
func (p *parser) passVariadic(args []operand, fixed int, at token) {
	if fixed == 0 || fixed >= len(args) || !p.followsClang() {
		return
	}
	if !p.saysMemory {
		// The printer, which writes that pragma, takes any pointer for an object.
		p.checkFormat(args[fixed-1].expr, args[fixed:], at)
	}
	for i, arg := range args[fixed:] {
		n, isConstant := arg.expr.(model.Number)
		if s := arg.typ.scalar; s.Promoted() == model.Int32 && s != model.Bool && !s.IsUnsigned() && (!isConstant || n < 0) {
			args[fixed+i].expr = model.Convert{To: model.Int32, Of: arg.expr, Variadic: true}
		}
	}
}

var conversionLetter = regexp.MustCompile(`%[^a-zA-Z@%]*[hlqztjL]*[a-zA-Z@%]`)

// checkFormat notes what a run cannot see, since there a C string is like an NSString, and a number like an NSNumber.
func (p *parser) checkFormat(format model.Expr, args []operand, at token) {
	var text string
	switch literal := format.(type) {
	case model.String:
		text = string(literal)
	case model.CString:
		text = string(literal)
	default:
	}
	for _, conversion := range conversionLetter.FindAllString(text, -1) {
		args = args[min(strings.Count(conversion, "*"), len(args)):]
		if len(args) == 0 || strings.Contains(conversion, "$") {
			return
		}
		switch t, letter := args[0].typ, conversion[len(conversion)-1]; {
		case letter == '%':
			continue
		case letter == 's' && t.kind == model.ObjectType:
			p.note(at, "%s is given an object, of which a device prints garbage; use %%@", conversion)
		case letter == '@' && (t.isNumber() && args[0].expr != model.Number(0) || t.kind == model.SelectorType || t.decayed().kind == model.CStringType):
			p.note(at, "%s is given something that is no object, on which a device crashes", conversion)
		}
		args = args[1:]
	}
}
