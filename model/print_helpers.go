package model

import (
	"slices"
	"strconv"
	"strings"
)

// This file has the functions that written-out shorthand needs: the idioms, main and the threads.

func (x *expansion) swizzle(at shorthandSite, s Swizzle) Stmt {
	class := x.class(at, s.Class)
	if s.Class == Self {
		class = CallOf(x.helper(at.file, classOfDefinition), SelfVar)
	}
	if s.Sel.Side == ClassSide {
		class = CallOf("object_getClass", class)
	}
	args := []Expr{class, SelectorRef(s.Sel.Name), SelectorRef(s.With)}
	if !s.Idiom.Exchanges() {
		args = append(args, x.savedOriginal(at.file, s.With))
	}
	return Do{CallOf(x.helper(at.file, *s.Idiom.Definition()), args...)}
}

// classOfDefinition is what [Self] stands for. A method's sign does not tell
// whether its receiver is a class: NSObject's instance methods answer classes too.
var classOfDefinition = Function{
	Name: "class_of", Static: true, Params: []Param{{Name: "receiver", Type: ObjectType}}, Result: ClassType,
	Body: []Stmt{ReturnStmt{Conditional{
		Cond: CallOf("class_isMetaClass", CallOf("object_getClass", Var("receiver"))),
		Then: Var("receiver"),
		Else: CallOf("object_getClass", Var("receiver")),
	}}},
}

func (x *expansion) original(at shorthandSite) Stmt {
	var hook string
	if at.method != nil {
		hook = at.method.Sel.Name
	}
	args := x.passOn(at.method, hook)
	function := x.helper(at.file, originalTaking(len(args)))
	return Do{CallOf(function, append([]Expr{x.savedOriginal(at.file, hook), SelfVar, CmdVar}, args...)...)}
}

// originalTaking is [OriginalDefinition] for a method with so many arguments.
func originalTaking(count int) Function {
	f := *OriginalDefinition()
	if count == 0 {
		return f
	}
	params := nameSet{}.parameters(nil, count)
	f.Name, f.Params = f.Name+strconv.Itoa(count), slices.Concat(f.Params, params)
	f.Body = Rewriter{Expr: func(e Expr) Expr {
		if call, ok := e.(FunctionCall); ok && call.Function == impVar {
			for _, param := range params {
				call.Args = append(call.Args, Var(param.Name))
			}
			return call
		}
		return e
	}}.Body(f.Body)
	return f
}

// savedOriginal is the address of the file's variable for a hook.
func (x *expansion) savedOriginal(file *File, hook string) Expr {
	key := symbolKey{file, hook}
	if x.saved[key] == "" {
		variable := SavedOriginal(strings.TrimSuffix(hook, ":"))
		variable.Name = x.names.fresh(variable.Name)
		file.Variables, x.saved[key] = append(file.Variables, variable), Var(variable.Name)
	}
	return AddressOf{Of: x.saved[key]}
}

// helper notes that a file calls f, and returns a name for f that the program has not used.
func (x *expansion) helper(file *File, f Function) string {
	name, known := x.renamed[f.Name]
	if !known {
		name = x.names.fresh(f.Name)
		x.renamed[f.Name] = name
	}
	f.Name = name
	if !known {
		x.helpers = append(x.helpers, f)
	}
	if !slices.ContainsFunc(x.helpersOf[file], func(other Function) bool { return other.Name == name }) {
		x.helpersOf[file] = append(x.helpersOf[file], f)
	}
	return name
}

// addMainFile leaves each thread as the call of one function, and Main empty.
func (x *expansion) addMainFile() {
	p := &x.program
	i := slices.IndexFunc(p.Images, func(img Image) bool { return img.Kind == Executable })
	if i < 0 {
		return
	}
	file := File{Name: "main.m"}
	for j, t := range p.Threads {
		if threadFunction(t) == "" {
			name := x.names.fresh(t.Name)
			file.Functions = append(file.Functions, Function{Name: name, Result: VoidType, Body: t.Body})
			p.Threads[j].Body = []Stmt{Do{CallOf(name)}}
		}
	}
	main := mainOf(&p.Images[i])
	switch {
	case main == nil:
		file.Functions = append(file.Functions, Function{Name: "main", Result: IntType, Body: p.Main})
	case len(p.Main) > 0:
		main.Body = append(x.withoutReturns(main.Body), p.Main...)
	}
	if p.Main = nil; len(file.Functions) > 0 {
		p.Images[i].Files = append(p.Images[i].Files, file)
	}
}

// threadFunction is empty unless the thread does nothing but call one function.
func threadFunction(t Thread) FunctionRef {
	if len(t.Body) != 1 {
		return ""
	}
	do, _ := t.Body[0].(Do)
	call, _ := do.Expr.(FunctionCall)
	function, _ := call.Function.(FunctionRef)
	if len(call.Args) > 0 || !strings.HasPrefix(string(function), identifierFor(t.Name)) {
		return ""
	}
	return function
}

func mainOf(executable *Image) *Function {
	for _, file := range executable.Files {
		if i := slices.IndexFunc(file.Functions, func(f Function) bool { return f.Name == "main" }); i >= 0 {
			return &file.Functions[i]
		}
	}
	return nil
}

// withoutReturns makes a body run on into whatever follows it.
func (x *expansion) withoutReturns(body []Stmt) []Stmt {
	if !contains[ReturnStmt](body) {
		return []Stmt{Group{body}}
	}
	end := x.names.fresh("main_returned")
	var jump func(body []Stmt) []Stmt
	jump = func(body []Stmt) (changed []Stmt) {
		for _, s := range body {
			switch r, returns := s.(ReturnStmt); {
			case !returns:
				changed = append(changed, WithChildren(s, jump, func(e Expr) Expr { return e }))
			case r.Value == nil || r.Value == Number(0):
				changed = append(changed, Goto{end})
			default:
				changed = append(changed, Do{r.Value}, Goto{end})
			}
		}
		return changed
	}
	return []Stmt{Group{jump(body)}, Label{end}}
}
