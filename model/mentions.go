package model

import "slices"

// Mentions is the index of what some code names, whether or not it ever runs.
// Each list is in source order, with repeats. Shorthand counts as what it stands for.
type Mentions struct {
	// Functions and Variables are all that are named. Called has those of the functions
	// that are called directly, and Written the variables that are assigned, or whose address is taken.
	Functions, Called, Variables, Written []string
	// Sent has the selector of every message, and SentToSuper those of the messages to super.
	Sent, SentToSuper []string
	// Selectors are those that are named as values, as by @selector.
	Selectors []string
	// Strings are the string literals, of C and of Objective-C.
	Strings []string
	// Classes are named as classes, not by a string. Images are those of [Dlopen] statements.
	Classes, Images []string
	// Swizzles has the place of each [Swizzle], and of each call that [ChangesMethods].
	Swizzles []Pos
	// These count block literals, calls through a pointer, [Start] statements and [Opaque] ones.
	Blocks, PointerCalls, Starts, Opaque int
}

// MentionsOf reads a body, with the blocks in it.
func MentionsOf(body []Stmt) *Mentions {
	m := new(Mentions)
	for node := range Nodes(body) {
		m.Add(node)
	}
	return m
}

// Mentions reads all the code of p, and the values of its variables.
func (p Program) Mentions() *Mentions {
	m := new(Mentions)
	for node := range p.Nodes() {
		m.Add(node)
	}
	return m
}

// Add notes one node, without those inside it.
func (m *Mentions) Add(node Node) {
	switch n := node.(type) {
	case Send:
		m.Classes, m.Sent = append(m.Classes, n.To), append(m.Sent, n.Sel.Name)
	case SendSelf:
		m.addMessage(n.Sel, false)
	case SendSuper:
		m.addMessage(n.Sel, true)
	case Message:
		m.addMessage(n.Sel, n.Receiver == nil)
	case IfSelf:
		m.Classes = append(m.Classes, n.Class)
	case Swizzle:
		m.Classes, m.Selectors = append(m.Classes, n.Class), append(m.Selectors, n.Sel.Name, n.With)
		m.Swizzles = append(m.Swizzles, Pos{})
	case Original:
		m.PointerCalls++
	case List:
		m.Classes = append(m.Classes, n.Class)
	case Dlopen:
		m.Images = append(m.Images, n.Image)
	case Start:
		m.Starts++
	case Opaque:
		m.Opaque++
	case Block:
		m.Blocks++
	case SelectorRef:
		m.Selectors = append(m.Selectors, string(n))
	case String:
		m.Strings = append(m.Strings, string(n))
	case CString:
		m.Strings = append(m.Strings, string(n))
	case ClassRef:
		m.Classes = append(m.Classes, string(n))
	case Var:
		m.Variables = append(m.Variables, string(n))
	case FunctionRef:
		m.Functions = append(m.Functions, string(n))
	case Assign:
		m.addWritten(n.To)
	case AddressOf:
		m.addWritten(n.Of)
	case FunctionCall:
		m.addCall(n)
	default:
	}
}

func (m *Mentions) addMessage(sel string, toSuper bool) {
	m.Sent = append(m.Sent, sel)
	if toSuper {
		m.SentToSuper = append(m.SentToSuper, sel)
	}
}

func (m *Mentions) addWritten(place Expr) {
	if name, ok := place.(Var); ok {
		m.Written = append(m.Written, string(name))
	}
}

func (m *Mentions) addCall(call FunctionCall) {
	name, direct := call.Function.(FunctionRef)
	if !direct {
		m.PointerCalls++
		return
	}
	m.Called = append(m.Called, string(name))
	if ChangesMethods(string(name)) {
		m.Swizzles = append(m.Swizzles, call.Pos)
	}
}

// OpensImages reports whether the code may call dlopen.
func (m *Mentions) OpensImages() bool {
	return len(m.Images) > 0 || slices.Contains(m.Functions, "dlopen")
}

// Reset empties the index, and keeps its memory.
func (m *Mentions) Reset() {
	*m = Mentions{
		Functions: m.Functions[:0], Called: m.Called[:0], Variables: m.Variables[:0], Written: m.Written[:0],
		Sent: m.Sent[:0], SentToSuper: m.SentToSuper[:0], Selectors: m.Selectors[:0], Strings: m.Strings[:0],
		Classes: m.Classes[:0], Images: m.Images[:0], Swizzles: m.Swizzles[:0],
	}
}

// ChangesMethods reports whether the runtime's function of that name makes a [Change].
func ChangesMethods(function string) bool { return slices.Contains(changeFunctions, function) }
