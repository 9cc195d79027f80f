package model

// The macros of <stdarg.h> are calls of these functions. Each takes the address of a va_list first.
const (
	// VaStart sets the list to the arguments that follow the parameters of the calling method, function or block.
	VaStart FunctionRef = "__builtin_va_start"
	// VaArg takes the next argument from the list. It is also given the [Encoding] of that, as a [CString].
	VaArg FunctionRef = "__builtin_va_arg"
	// VaCopy is also given another list.
	VaCopy FunctionRef = "__builtin_va_copy"
	// VaEnd does nothing.
	VaEnd FunctionRef = "__builtin_va_end"
)
