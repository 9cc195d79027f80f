package outline

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// source is something that a value may have been made from.
type source struct {
	kind sourceKind
	// name is that of a selector, a class or a function, or a string.
	name string
	// number is that of a parameter or a block.
	number int
}

type sourceKind uint8

const (
	fromParameter sourceKind = iota
	fromSelector
	fromCode
	fromName
)

// flows says what each local variable of a routine may have been made from, in whatever order its statements run.
type flows map[string][]source

func flowsOf(r *Routine) flows {
	f := flows{}
	for i, p := range r.Params {
		if p.Type != model.ClassType {
			f[p.Name] = []source{{kind: fromParameter, number: i}}
		}
	}
	for node := range model.Nodes(r.Body) {
		switch n := node.(type) {
		case model.Declare:
			f.store(n.Name, n.Value)
		case model.ForIn:
			f.store(n.Name, n.Collection)
		case model.Assign:
			if name, isVariable := n.To.(model.Var); isVariable {
				f.store(string(name), n.Value)
			}
		default:
		}
	}
	return f
}

// mostSources keeps the work small in machine code, where one variable holds many things in turn.
const mostSources = 24

func (f flows) store(variable string, value model.Expr) {
	for _, s := range f.of(value) {
		if len(f[variable]) < mostSources && !slices.Contains(f[variable], s) {
			f[variable] = append(f[variable], s)
		}
	}
}

// of lists the sources of some expressions. A method comes from its selector, and of its class only from the name.
func (f flows) of(values ...model.Expr) (sources []source) {
	var add func(model.Expr)
	add = func(value model.Expr) {
		switch e := value.(type) {
		case nil:
		case model.Var:
			sources = append(sources, f[string(e)]...)
		case model.SelectorRef:
			sources = append(sources, source{kind: fromSelector, name: string(e)})
		case model.FunctionRef:
			sources = append(sources, source{kind: fromCode, name: string(e)})
		case model.Block:
			sources = append(sources, source{kind: fromCode, number: e.Number})
		case model.ClassRef:
			sources = append(sources, source{kind: fromName, name: string(e)})
		case model.String:
			sources = append(sources, source{kind: fromName, name: string(e)})
		case model.CString:
			sources = append(sources, source{kind: fromName, name: string(e)})
		case model.FunctionCall:
			args := e.Args
			if name, _ := e.Function.(model.FunctionRef); slices.Contains(methodFinders, string(name)) && len(args) > 0 {
				class := f.of(args[0])
				sources = append(sources, slices.DeleteFunc(class, func(s source) bool { return s.kind != fromName })...)
				args = args[1:]
			}
			for _, arg := range args {
				add(arg)
			}
		case model.Message:
			// What an object of the program answers is its own, and not its giver's.
			if slices.Contains(passingSelectors, e.Sel) || strings.HasPrefix(e.Sel, "string") {
				add(e.Receiver)
			}
			for _, arg := range e.Args {
				add(arg)
			}
		default:
			model.EachChild(e, func([]model.Stmt) {}, add)
		}
	}
	for _, value := range values {
		add(value)
	}
	return sources
}

var methodFinders = []string{"class_getInstanceMethod", "class_getClassMethod", "class_getMethodImplementation", "class_copyMethodList"}

// passingSelectors give a string, or a part of a collection, that their receiver holds.
var passingSelectors = []string{
	"UTF8String", "cStringUsingEncoding:", "copy", "pointerValue", "firstObject", "lastObject", "allKeys",
	"objectAtIndex:", "objectAtIndexedSubscript:", "objectForKey:", "objectForKeyedSubscript:",
}
