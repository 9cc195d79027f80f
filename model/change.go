package model

// Change is what one of the runtime's four swizzling calls did to one method
// entry, as a wrapper around that call sees it. A runtime may report its changes
// beside its trace, and the invariants can then judge hooks however they were written.
//
// An exchange makes two changes, one after the other. A call that is given a null
// class, selector or method makes none, and neither does a class_addMethod that
// fails, nor setting or replacing an existing method with null.
type Change struct {
	Kind ChangeKind
	// Line is the number of lines that the trace had when the call returned. Thread
	// and Depth are those that a line printed at that moment would have.
	Line, Depth int
	Thread      string
	// Entry has the class that the call was given, or the one whose list holds the
	// Method that it was given. A metaclass shows as the sign of the selector.
	Entry Entry
	// Old is what the call returned, or for an exchange what the entry held before.
	// New is what the call was given, or for an exchange what the other entry held.
	// Each is zero if it is null, or code that prints no line.
	Old, New Impl
}

// ChangeKind is the call that made a [Change].
type ChangeKind uint8

// The four calls.
const (
	ByAdding     ChangeKind = iota // class_addMethod
	ByReplacing                    // class_replaceMethod
	BySetting                      // method_setImplementation
	ByExchanging                   // method_exchangeImplementations
)

var changeFunctions = []string{"class_addMethod", "class_replaceMethod", "method_setImplementation", "method_exchangeImplementations"}

// String is the name of the runtime's function.
func (k ChangeKind) String() string { return enumName(changeFunctions, k) }
