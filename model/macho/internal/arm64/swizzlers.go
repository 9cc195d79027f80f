package arm64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Working back from a swizzle ends after so many messages, or functions of Swift's. At a
// selector such as init, which so many classes implement, it goes on by the method's class instead.
const (
	maxSenders      = 4
	maxSwiftCallers = 7
	maxImplementers = 8
)

// findSwizzlers works back from each call of a swizzling function to the code
// that leads to it. The nearest come first.
func (r *reader) findSwizzlers() (found []value) {
	type step struct {
		callee value
		swift  int
	}
	var steps, afterMessage []step
	for _, name := range model.SwizzlingFunctions {
		steps = append(steps, step{callee: r.resolve("_" + name)})
	}
	for range maxSenders + 1 {
		for ; len(steps) > 0; steps = steps[1:] {
			for _, img := range r.images {
				for _, pc := range img.usersOf(steps[0].callee) {
					start, swift := img.functionHolding(pc), steps[0].swift
					if img.isSwift(start) {
						swift++
					}
					if c := img.cFunctionAt(start); !c.leadsToSwizzle && swift <= maxSwiftCallers {
						c.leadsToSwizzle, found = true, append(found, img.addressValue(start))
						steps = append(steps, step{img.addressValue(start), swift})
						for _, name := range img.namesOf(start) {
							afterMessage = append(afterMessage, step{name, r.swiftPassedAfter(name, swift)})
						}
					}
				}
			}
		}
		steps, afterMessage = afterMessage, nil
	}
	return found
}

// swiftPassedAfter ends the way through Swift's code soon after a message without arguments. Its
// senders cannot say what is swizzled, and by way of a shared instance they are most of an SDK.
func (r *reader) swiftPassedAfter(name value, passed int) int {
	if name.kind == selector && !strings.Contains(r.text(name), ":") {
		return max(passed, maxSwiftCallers-1)
	}
	return passed
}

// namesOf gives the selectors and classes that lead to the function at an address.
func (img *image) namesOf(start uint64) (names []value) {
	for _, m := range img.methodsAt[start] {
		if m.Method == nil {
			continue
		}
		if len(img.bySelector[m.Method.Sel.Name]) <= maxImplementers {
			names = append(names, img.named(selector, m.Method.Sel.Name))
		} else if class, isOurs := img.classValues[m.Def.Class]; isOurs {
			names = append(names, class)
		}
	}
	return names
}

// requestSwizzler asks for a function that leads to a swizzle, if it may be called
// by other code than is recovered: a method, an exported function, or one of Swift's.
func (img *image) requestSwizzler(start uint64) {
	for _, m := range img.methodsAt[start] {
		img.useClass(m.Def.Class)
		img.request(m)
	}
	isExported := slices.ContainsFunc(img.symbolsAt(start), func(s Symbol) bool { return s.Exported })
	if img.methodsAt[start] == nil && (isExported || img.mayBeSwift(start)) {
		img.functionAt(start)
	}
}

// noteCall records that the recovered code has a call of a function of the system.
func (f *function) noteCall(name string, pc uint64) {
	if slices.Contains(model.SwizzlingFunctions, name) {
		f.recoveredCalls[pc] = true
	}
	f.useNames(Names{Selectors: sentInReturn[name]})
	switch name {
	case "NSSelectorFromString", "sel_registerName", "sel_getUid":
		f.names.makesSelectors = true
	case "class_copyMethodList":
		f.names.listsMethods = true
	}
}

// missedSwizzles yields the calls of swizzling functions that no recovered code has.
func (img *image) missedSwizzles(yield func(name string, pc uint64) bool) {
	for _, name := range model.SwizzlingFunctions {
		for _, pc := range img.usersOf(img.resolve("_" + name)) {
			in := img.instructionAt(pc)
			if (in.flow == calls || in.flow == jumps) && !img.recoveredCalls[pc] && !yield(name, pc) {
				return
			}
		}
	}
}

// keepUnreadSwizzle puts a call that could not be recovered into the program
// all the same, so that it is reported with its place.
func (img *image) keepUnreadSwizzle(name string, pc uint64) {
	call := model.FunctionCall{Function: model.FunctionRef(name), Pos: model.Pos{Address: pc}}
	for range argumentCount(name) {
		call.Args = append(call.Args, model.Unknown{})
	}
	img.Functions = append(img.Functions, model.Function{
		Name: img.uniqueName("", "unread", pc), Pos: call.Pos,
		Body: append(opaqueBody("the code around a swizzle", pc), model.Do{Expr: call}),
	})
}
