package arm64

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cFunction is a function that the recovered code calls, or takes the address of.
type cFunction struct {
	name string
	// analysis is set as soon as it begins, and parameters is -1 until it has ended.
	analysis   *function
	parameters int
	requested  bool
}

func (img *image) cFunctionAt(start uint64) *cFunction {
	if img.functions[start] == nil {
		img.functions[start] = &cFunction{parameters: -1}
	}
	return img.functions[start]
}

// functionAt sees to it that the function becomes part of the program.
func (img *image) functionAt(start uint64) *cFunction {
	c := img.cFunctionAt(start)
	if !c.requested {
		c.requested = true
		if c.name == "" {
			c.name = img.uniqueName(img.symbolAt(start), "function", start)
		}
		img.later(func() { img.recoverFunction(c, start) })
	}
	return c
}

// maxCallChain limits how many functions wait for a callee to be analyzed. A large one counts as several.
const maxCallChain = 64

// parameterCount is not known in a recursion.
func (img *image) parameterCount(start uint64) (count int, known bool) {
	c := img.cFunctionAt(start)
	if c.analysis == nil && c.parameters < 0 && img.callChain < maxCallChain {
		c.analysis = img.newFunction(nil, maxParameters)
		img.withOwnBudget(func() { c.analysis.analyze(start) })
		c.parameters = c.analysis.parametersUsed()
	}
	return c.parameters, c.parameters >= 0
}

func (img *image) recoverFunction(c *cFunction, start uint64) {
	img.parameterCount(start)
	f := c.analysis
	c.analysis = nil
	recovered := model.Function{Name: c.name, Params: f.writeParameters(0), Pos: model.Pos{Address: start}}
	recovered.Body = model.NumberBlocks(f.writeBody(start))
	img.Functions = append(img.Functions, recovered)
}

func (img *image) recoverEntry(e *Entry) {
	if e.Method == nil {
		f := img.newFunction(nil, 0)
		f.isVoid = true
		f.analyze(e.Address)
		e.Def.Body = model.NumberBlocks(f.writeBody(e.Address))
		return
	}
	f := img.newFunction(nil, 2+strings.Count(e.Method.Sel.Name, ":"))
	f.method, f.isVoid = e, e.IsVoid
	f.variable(f.parameters[0]).name, f.variable(f.parameters[1]).name = string(model.SelfVar), string(model.CmdVar)
	f.analyze(e.Address)
	e.Method.Params = f.writeParameters(2)
	e.Method.Body = model.NumberBlocks(f.writeBody(e.Address))
}

// reserved are the names of local variables, and of the function that starts a program.
var reserved = regexp.MustCompile(`^(v[0-9]+|item|self|_cmd|main)$`)

// isPunctuation is for symbols such as "load.onceToken" and "-[Shop open:]".
func isPunctuation(r rune) bool { return strings.ContainsRune(".+-[]() :", r) }

// uniqueName names a function or a global by its symbol, or else by its address.
// Statics of many files may have one symbol, and so may one of the system's.
func (r *reader) uniqueName(symbol, kind string, at uint64) string {
	name := fmt.Sprintf("%s_%x", kind, at)
	if symbol != "" {
		name = r.Identifier(strings.Join(strings.FieldsFunc(strings.TrimPrefix(symbol, "_"), isPunctuation), "_"))
	}
	if r.taken[name] || reserved.MatchString(name) {
		name = fmt.Sprintf("%s_%x", name, at)
	}
	for r.taken[name] {
		name += "_"
	}
	r.taken[name] = true
	return name
}
