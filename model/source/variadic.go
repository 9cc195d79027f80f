package source

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

var (
	// vaListType is a char * on arm64.
	vaListType = cType{kind: model.VaListType, encoded: "*"}

	stdargMacros = map[string]model.FunctionRef{"va_start": model.VaStart, "va_arg": model.VaArg, "va_copy": model.VaCopy, "va_end": model.VaEnd}
)

// stdargMacro gives the function that a macro of <stdarg.h> stands for, or "".
func stdargMacro(callee operand) model.FunctionRef {
	if name, isNamed := callee.expr.(model.FunctionRef); isNamed && callee.typ.isUnknown() {
		return stdargMacros[strings.TrimPrefix(string(name), "__builtin_")]
	}
	return ""
}

// stdargCall reads the arguments of such a macro.
func (p *parser) stdargCall(macro model.FunctionRef, pos model.Pos) operand {
	p.expect("(")
	args, result := []model.Expr{model.AddressOf{Of: p.assignment().expr}}, voidType
	switch {
	case !p.accept(","):
	case macro == model.VaArg:
		result = p.completed(p.declarator(p.specifiers().typ).typ)
		args = append(args, model.CString(result.encoding()))
	case macro == model.VaCopy:
		args = append(args, p.assignment().expr)
	default:
		p.typeOfOperand() // The last parameter, which is not evaluated.
	}
	p.expect(")")
	return operand{expr: model.FunctionCall{Function: macro, Args: args, Pos: pos}, typ: result}
}
