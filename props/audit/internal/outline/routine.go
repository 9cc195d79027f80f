package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Routine is a named piece of code.
type Routine struct {
	Kind RoutineKind
	Name model.Impl
	// Number is its index in [Outline.Routines].
	Number int
	// File is where it was written.
	File *File
	// Def holds a method, or is the constructor.
	Def *Def
	// Index is its place among the methods of Def, or the functions or variables of File.
	Index  int
	Static bool
	Params []model.Param
	Body   []model.Stmt
	Pos    model.Pos

	mentions *Mentions
	sides    map[model.Pos]Sides
}

// RoutineKind is the kind of a [Routine].
type RoutineKind uint8

// A variable counts as a routine, since its value may hold blocks and name functions.
const (
	Method RoutineKind = iota
	Constructor
	Function
	Variable
)

// Site is the routine as a log names it, without a place in it.
func (r *Routine) Site() model.Site {
	return model.Site{Image: r.File.Image.Name, File: r.File.Name, In: r.Name}
}

// RunsAtStart reports whether the routine is a +load or a constructor.
func (r *Routine) RunsAtStart() bool { return r.Kind == Constructor || r.Name.Sel == model.Load }

// Mentions is what the routine's text names.
func (r *Routine) Mentions() *Mentions {
	if r.Body == nil {
		return &noMentions
	}
	if r.mentions == nil {
		r.mentions = MentionsOf(r.Body)
	}
	return r.mentions
}

var noMentions Mentions

// Mentions are the names in a body, with repeats.
type Mentions struct {
	model.Mentions
	// Names are those of functions and of variables, which [Outline.Named] finds alike.
	Names []string
}

// IsSwizzling reports whether the runtime's function of that name can change a method.
func IsSwizzling(function string) bool { return model.ChangesMethods(function) }

// MentionsOf reads a body.
func MentionsOf(body []model.Stmt) *Mentions {
	m := model.MentionsOf(body)
	return &Mentions{*m, slices.Concat(m.Functions, m.Variables)}
}
