package arm64

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Working back from a swizzle ends after so many messages. At a selector such as
// init, which so many classes implement, it goes on by the method's class instead.
const (
	maxSenders      = 4
	maxImplementers = 8
)

// requestSwizzlers works back from each call of a swizzling function to the
// methods and exported functions that lead to it, the nearest first.
func (r *reader) requestSwizzlers() {
	seen := map[value]bool{}
	var callees, names []value
	for _, name := range model.SwizzlingFunctions {
		callees = append(callees, r.resolve("_"+name))
	}
	for range maxSenders + 1 {
		for ; len(callees) > 0; callees = callees[1:] {
			for _, img := range r.images {
				for _, pc := range img.usersOf(callees[0]) {
					caller := img.addressValue(img.functionHolding(pc))
					if !seen[caller] {
						seen[caller], callees = true, append(callees, caller)
						names = append(names, img.requestCaller(uint64(caller.n))...)
					}
				}
			}
		}
		callees, names = names, nil
	}
}

// requestCaller returns the selectors and classes that lead to the function at an address.
func (img *image) requestCaller(start uint64) (names []value) {
	for _, m := range img.methodsAt[start] {
		img.useClass(m.Def.Class)
		img.request(m)
		if m.Method == nil {
			continue
		}
		if len(img.bySelector[m.Method.Sel.Name]) <= maxImplementers {
			names = append(names, img.named(selector, m.Method.Sel.Name))
		} else if class, isOurs := img.classValues[m.Def.Class]; isOurs {
			names = append(names, class)
		}
	}
	if slices.ContainsFunc(img.symbolsAt(start), func(s Symbol) bool { return s.Exported }) && img.methodsAt[start] == nil {
		img.functionAt(start)
	}
	return names
}

// noteCall records that the recovered code has a call of a function of the system.
func (f *function) noteCall(name string, pc uint64) {
	if slices.Contains(model.SwizzlingFunctions, name) {
		f.recoveredCalls[pc] = true
	}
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
	for range argumentCounts[name] {
		call.Args = append(call.Args, model.Unknown{})
	}
	img.Functions = append(img.Functions, model.Function{
		Name: img.uniqueName("", "unread", pc), Pos: call.Pos,
		Body: append(opaqueBody("the code around a swizzle", pc), model.Do{Expr: call}),
	})
}
