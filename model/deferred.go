package model

// Deferred is code that is read only when a run reaches it, as most of a large
// binary never is. Such a body is one [Opaque] statement with a Deferred number,
// and to all but the interpreter it stays opaque. Runs may share a Deferred.
type Deferred interface {
	// Read gives the code that a number stands for. It is not ok if that stays opaque.
	Read(number int) (code DeferredCode, ok bool)
	// Exporter finds a function or a global that such code has named. It gives
	// the name of its image and a file that has it alone, or else a nil file.
	Exporter(name string) (image string, file *File)
}

// DeferredCode is a body that has been read, with what else its method or function lacked until then.
type DeferredCode struct {
	Params      []Param
	Body        []Stmt
	Assumptions []Assumption
}

// DeferredNumber is 0 unless the body is one that [Program.Deferred] has yet to read.
func DeferredNumber(body []Stmt) int {
	if len(body) != 1 {
		return 0
	}
	stub, _ := body[0].(Opaque)
	return stub.Deferred
}
