package source

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// The model's printer writes what Objective-C cannot say as calls of functions
// whose names begin with objcspec_, and as pragmas. This file reads them back.

// pragma is the text after a #pragma objcspec in a source file.
type pragma struct {
	image, file int
	text        string
	line        int
}

const printedPrefix = "objcspec_"

// restoreCalls turns each call that stands for a statement or a value into that.
func restoreCalls(p *model.Program) {
	for node := range p.Nodes() {
		if name, ok := node.(model.FunctionRef); ok && strings.HasPrefix(string(name), printedPrefix) {
			r := restorer{started: map[model.CString]bool{}}
			*p = model.Rewriter{Stmt: r.statement, Expr: restoreValue}.Program(*p)
			p.Threads = append(p.Threads, r.threads...)
			restoreInitialValues(p)
			return
		}
	}
}

type restorer struct {
	threads []model.Thread
	started map[model.CString]bool
}

// printedCall gives the name of a printed function that e calls, less the prefix, and its first two arguments.
func printedCall(e model.Expr) (name string, first, second model.Expr) {
	call, _ := e.(model.FunctionCall)
	function, _ := call.Function.(model.FunctionRef)
	name, printed := strings.CutPrefix(string(function), printedPrefix)
	if !printed {
		return "", nil, nil
	}
	args := append(slices.Clip(call.Args), nil, nil)
	return name, args[0], args[1]
}

func (r *restorer) statement(s model.Stmt) model.Stmt {
	do, _ := s.(model.Do)
	name, first, second := printedCall(do.Expr)
	text, isText := first.(model.CString)
	switch {
	case name == "return":
		return model.ReturnStmt{}
	case !isText:
	case name == "opaque":
		return model.Opaque{Text: string(text), Pos: do.Expr.(model.FunctionCall).Pos}
	case name == "list":
		selector, _ := second.(model.CString)
		if sel, err := model.ParseSelector(string(selector)); err == nil {
			return model.List{Class: string(text), Sel: sel}
		}
	case name == "start" && second != nil:
		if !r.started[text] {
			r.started[text] = true
			r.threads = append(r.threads, model.Thread{Name: string(text), Body: []model.Stmt{model.Do{Expr: model.FunctionCall{Function: second}}}})
		}
		return model.Start{Thread: string(text)}
	case name == "wait":
		return model.Wait{Thread: string(text)}
	}
	return s
}

func restoreValue(e model.Expr) model.Expr {
	name, first, second := printedCall(e)
	number, isNumber := first.(model.Number)
	block, isBlock := second.(model.Block)
	switch {
	case name == "unknown":
		return model.Unknown{}
	case name == "block" && isNumber && isBlock:
		block.Number = int(number)
		return block
	}
	return e
}

// restoreInitialValues gives a static the value that C could only put into a function.
func restoreInitialValues(p *model.Program) {
	for file := range p.Files() {
		values := map[model.FunctionRef]model.Expr{}
		file.Functions = slices.DeleteFunc(file.Functions, func(f model.Function) bool {
			if strings.HasPrefix(f.Name, printedPrefix+"value_of_") && len(f.Body) == 1 {
				result, _ := f.Body[0].(model.ReturnStmt)
				values[model.FunctionRef(f.Name)] = result.Value
			}
			return values[model.FunctionRef(f.Name)] != nil
		})
		for i, v := range file.Variables {
			if converted, ok := v.Value.(model.Convert); ok {
				v.Value = converted.Of
			}
			if name, ok := v.Value.(model.FunctionRef); ok && values[name] != nil {
				file.Variables[i].Value = values[name]
			}
		}
	}
}

// The words of a pragma are quoted, as they may be anything that a trace can name.
var (
	namePragma    = regexp.MustCompile(`^name\s*"([^"]+)"\s*"([^"]+)"$`)
	libraryPragma = regexp.MustCompile(`^library\s*"(.+)"$`)
	methodPragma  = regexp.MustCompile(`^method\s*"([^"]+)"\s*"([^"]+)"\s*"([^"]*)"$`)
)

// restoreNames obeys the pragmas, in p and in the classes that it only declares.
// One gives a class, a category, a function or an instance variable the name
// that no identifier could have. One names the static library of a file. The third
// gives a method its selector, and the category from which a linker moved it.
func restoreNames(p *model.Program, declared []model.Def, pragmas []pragma) error {
	names := map[string]string{}
	methods := map[*model.File]map[string]*model.Method{}
	for _, pragma := range pragmas {
		file, text := &p.Images[pragma.image].Files[pragma.file], strings.TrimSpace(pragma.text)
		if words := namePragma.FindStringSubmatch(text); words != nil {
			names[words[1]] = unquoted(words[2])
			continue
		}
		if words := libraryPragma.FindStringSubmatch(text); words != nil {
			file.Library = unquoted(words[1])
			continue
		}
		if methods[file] == nil {
			methods[file] = methodsIn(file)
		}
		words := methodPragma.FindStringSubmatch(text)
		if words == nil || methods[file][unquoted(words[1])] == nil {
			return &model.Error{File: file.Name, Line: pragma.line, Err: fmt.Errorf("#pragma objcspec %q names nothing in this file; remove it, or print the program again", text)}
		}
		m := methods[file][unquoted(words[1])]
		m.Sel.Name, m.Origin = unquoted(words[2]), &model.Origin{Category: unquoted(words[3]), File: pragma.file}
	}
	if len(names) > 0 {
		rename := func(name string) string {
			if written, ok := names[name]; ok {
				return written
			}
			return name
		}
		*p = model.Renaming{Class: rename, Category: rename, Function: rename, Ivar: rename}.Program(*p)
		for i, d := range declared {
			declared[i].Class, declared[i].Super = rename(d.Class), rename(d.Super)
		}
	}
	return nil
}

func methodsIn(file *model.File) map[string]*model.Method {
	methods := map[string]*model.Method{}
	for _, d := range file.Defs {
		for i, m := range d.Methods {
			methods[d.Impl(m).String()] = &d.Methods[i]
		}
	}
	return methods
}

// unquoted undoes the escapes of a word that stood in quotes.
func unquoted(word string) string {
	if text, err := strconv.Unquote(`"` + word + `"`); err == nil {
		return text
	}
	return word
}
