package model

// stdargCall spells a macro of <stdarg.h> as the compiler's own, which needs no header.
func (pr *printer) stdargCall(name FunctionRef, args []Expr) (c cCode, is bool) {
	if len(args) == 0 || name != VaStart && name != VaArg && name != VaCopy && name != VaEnd {
		return c, false
	}
	text, result := pr.listAt(args[0]), VoidType
	switch last := args[len(args)-1]; name {
	case VaStart:
		text += ", " + pr.makeVariadic()
	case VaArg:
		encoding, _ := last.(CString)
		result = pr.typeOf(Encoding(encoding), Encoding(encoding).kind())
		text += ", " + pr.typeName(result)
	case VaCopy:
		text += ", " + pr.valueAs(last, VaListType).text
	}
	return primary(string(name)+"("+text+")", result), true
}

// variadicArgument keeps a number that may be negative as wide as the model has it.
func (pr *printer) variadicArgument(e Expr) cCode {
	c := pr.anyValue(e)
	converted, _ := e.(Convert)
	n, isConstant := e.(Number)
	if s := c.typ.scalar(); s.Promoted() != Int32 || s == Bool || s.IsUnsigned() || converted.Variadic || isConstant && n >= 0 || pr.file.Memory == NeverFreed {
		return c
	}
	return c.castTo(Int64)
}

// listAt is the va_list that has an address.
func (pr *printer) listAt(address Expr) string {
	if of, isAddress := address.(AddressOf); isAddress {
		if name, isVar := of.Of.(Var); isVar && pr.variableSlot(string(name)).typ == VaListType {
			return pr.variableSlot(string(name)).name
		}
	}
	return "*" + pr.pointerTo(pr.valueAs(address, PointerType), VaListType)
}

// routineHead is the signature of a method, a function or a block, and the names of the parameters that it declares.
type routineHead struct {
	*signature
	names []string
}

// makeVariadic ends the head of the enclosing code in "...", and gives its last parameter.
func (pr *printer) makeVariadic() string {
	head := pr.routine
	if len(head.names) == 0 {
		return "0"
	}
	if !head.variadic {
		// A call may have taught it more parameters.
		head.variadic, head.params, pr.learned = true, head.params[:min(len(head.params), len(head.names))], true
	}
	return head.names[len(head.names)-1]
}

// parameterList ends in "..." if the signature takes more.
func (s *signature) parameterList(params []string) string {
	if s.variadic {
		params = append(params, "...")
	}
	return parameterList(params)
}
