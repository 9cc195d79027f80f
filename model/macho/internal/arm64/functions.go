package arm64

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cFunction is a function that the recovered code calls, or takes the address of.
type cFunction struct {
	name string
	// analysis is set as soon as it begins, and parameters is -1 until it has ended.
	analysis   *function
	parameters int
	// unread has a bit for each of the parameters that it does not read.
	unread    uint32
	requested bool
	routine
	// leadsToSwizzle is set if it was met on the way back from one.
	leadsToSwizzle bool
	// callsSwift holds once it is classified.
	isClassified, callsSwift bool
}

func (img *image) cFunctionAt(start uint64) *cFunction {
	if img.functions[start] == nil {
		img.functions[start] = &cFunction{parameters: -1}
	}
	return img.functions[start]
}

// functionAt sees to it that the function becomes part of the program.
func (img *image) functionAt(start uint64) {
	if c := img.nameFunction(start); !c.requested {
		c.requested = true
		img.schedule(&c.routine, func() model.DeferredCode { return img.recoverFunction(c, start) }, func(code model.DeferredCode) { img.keepFunction(start, code) })
	}
}

func (img *image) keepFunction(start uint64, code model.DeferredCode) {
	img.Functions = append(img.Functions, model.Function{Name: img.functions[start].name, Params: code.Params, Body: code.Body, Pos: model.Pos{Address: start}})
	img.Assumptions = append(img.Assumptions, code.Assumptions...)
}

func (img *image) nameFunction(start uint64) *cFunction {
	c := img.cFunctionAt(start)
	if c.name == "" {
		c.name, img.namedFunctions = img.uniqueName(img.symbolAt(start), "function", start), append(img.namedFunctions, start)
		if img.deferrals != nil {
			stub := c.unreadFunction(start)
			stub.Body = img.stub(&c.routine, stub.Body[0].(model.Opaque))
			img.definitions[c.name] = Definition{Binary: int(img.number), Address: start, Function: &stub}
		}
	}
	return c
}

// maxSwiftDistance is through how many functions of Swift's the code is followed,
// away from what leads to a swizzle. They would soon lead to all of an SDK.
const maxSwiftDistance = 4

// weightOf counts a function with a loop as two, and a long one as the last. Those of
// Swift's collections are so, and take long to run on values that are not known.
func (img *image) weightOf(start uint64) (weight int) {
	const long = 256 * instructionSize
	end := img.functionEnd(start)
	if end-start > long {
		return maxSwiftDistance
	}
	for pc := start; pc < end; pc += instructionSize {
		if in := img.instructionAt(pc); in.flow == branches && start <= in.target && in.target <= pc {
			return 2
		}
	}
	return 1
}

// functionNamed is functionAt for a function that the code at hand names.
func (img *image) functionNamed(start uint64) string {
	c, distance := img.nameFunction(start), img.distance
	switch {
	case c.leadsToSwizzle:
		img.distance = 0
	case img.isSwift(start) && distance >= maxSwiftDistance:
		return c.name
	case img.isSwift(start):
		img.distance += img.weightOf(start)
	}
	img.functionAt(start)
	img.distance = distance
	return c.name
}

// addUnreadFunctions defines those that were named but not recovered.
func (img *image) addUnreadFunctions() {
	for _, start := range img.namedFunctions {
		if c := img.functions[start]; !c.requested {
			img.Functions = append(img.Functions, c.unreadFunction(start))
		}
	}
}

func (c *cFunction) unreadFunction(start uint64) model.Function {
	return model.Function{Name: c.name, Body: opaqueBody("Swift code that is far from any swizzle", start), Pos: model.Pos{Address: start}}
}

// maxCallChain limits how many functions wait for a callee to be analyzed. A large one counts as several.
const maxCallChain = 64

// parameterCount is not known in a recursion.
func (img *image) parameterCount(start uint64) (count int, known bool) {
	c := img.cFunctionAt(start)
	if c.analysis == nil && c.parameters < 0 && img.callChain < maxCallChain {
		c.analysis = img.newFunction(nil, maxParameters)
		if img.mayBeSwift(start) {
			c.analysis.inRegisters = swiftRegisters
		}
		if img.isSwift(start) {
			// Its callers pass nothing on the stack.
			c.analysis.parameters = c.analysis.parameters[:swiftRegisters]
		}
		img.withOwnBudget(func() { c.analysis.analyze(start) })
		c.parameters = c.analysis.parametersUsed()
		for i, parameter := range c.analysis.parameters {
			if c.analysis.variable(parameter).uses == 0 {
				c.unread |= 1 << i
			}
		}
	}
	return c.parameters, c.parameters >= 0
}

func (img *image) recoverFunction(c *cFunction, start uint64) model.DeferredCode {
	img.parameterCount(start)
	f := c.analysis
	c.analysis = nil
	return f.writeRoutine(start, 0)
}

func (img *image) recoverEntry(e *Entry) model.DeferredCode {
	if img.cFunctionAt(e.Address).leadsToSwizzle {
		img.distance = 0
	} else if img.isPastLaunch {
		// Of a hook it matters only whether it calls the original.
		img.distance = max(img.distance, maxSwiftDistance-1)
	}
	if e.Method == nil {
		f := img.newFunction(nil, 0)
		f.isVoid = true
		f.analyze(e.Address)
		return f.writeRoutine(e.Address, 0)
	}
	f := img.newFunction(nil, 2+strings.Count(e.Method.Sel.Name, ":"))
	f.method, f.isVoid = e, e.IsVoid
	f.variable(f.parameters[0]).name, f.variable(f.parameters[1]).name = string(model.SelfVar), string(model.CmdVar)
	f.analyze(e.Address)
	return f.writeRoutine(e.Address, 2)
}

// writeRoutine leaves out so many parameters at the start.
func (f *function) writeRoutine(start uint64, implicit int) model.DeferredCode {
	before := f.blocksWritten
	f.inWriting = nil
	code := model.DeferredCode{Params: f.writeParameters(implicit), Body: f.writeBody(start)}
	if f.blocksWritten != before {
		code.Body = model.NumberBlocks(code.Body)
	}
	f.assume(f.inWriting...)
	code.Assumptions = f.about(start)
	f.releaseValues(f.values)
	return code
}

// reserved are the names of local variables, and of the function that starts a program.
var reserved = regexp.MustCompile(`^([vx][0-9]+|item|self|_cmd|main)$`)

// isPunctuation is for symbols such as "load.onceToken" and "-[Shop open:]".
func isPunctuation(r rune) bool { return strings.ContainsRune(".+-[]() :", r) }

// uniqueName names a function or a global by its symbol, or else by its address.
// Statics of many files may have one symbol, and so may one of the system's.
func (r *reader) uniqueName(symbol, kind string, at uint64) string {
	name := addressName(kind, at)
	if isSwiftSymbol(symbol) {
		symbol = swiftName(symbol)
	}
	if symbol != "" {
		name = r.Identifier(strings.Join(strings.FieldsFunc(strings.TrimPrefix(symbol, "_"), isPunctuation), "_"))
	}
	if r.taken[name] || reserved.MatchString(name) {
		name = addressName(name, at)
	}
	for r.taken[name] {
		name += "_"
	}
	r.taken[name] = true
	return name
}

func addressName(kind string, at uint64) string { return kind + "_" + strconv.FormatUint(at, 16) }
