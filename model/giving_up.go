package model

import "strings"

// GivesUp reports whether a statement throws, or ends the process.
func GivesUp(s Stmt) bool {
	do, _ := s.(Do)
	switch e := do.Expr.(type) {
	case Message:
		return strings.HasPrefix(e.Sel, "raise") || strings.HasPrefix(e.Sel, "handleFailureIn") || e.Sel == "doesNotRecognizeSelector:"
	case FunctionCall:
		name, _ := e.Function.(FunctionRef)
		return name == "abort" || name == "exit" || name == "__builtin_trap" || name == "__assert_rtn"
	default:
		_, throws := s.(Throw)
		return throws
	}
}
