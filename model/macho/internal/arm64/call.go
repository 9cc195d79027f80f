package arm64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// call runs a call or a tail call. It is false if the callee does not return.
func (f *function) call(in *instruction) bool {
	callee, limit := f.calleeAt(in.target), argumentRegisters
	if in.indirect {
		callee = f.get(in.word.rn())
		limit = min(limit, max(int(in.word.rn()), 1))
	}
	if callee.kind == address {
		callee = f.imageOf(callee).calleeAt(uint64(callee.n))
	}
	if callee.kind == imported {
		return f.callImport(strings.TrimPrefix(f.text(callee), "_"))
	}
	if strings.HasSuffix(f.Imports[in.target], "Tj") {
		f.assume(swiftOverrideGuess)
	}
	f.block.activity.acts = true
	if result, ok := f.callValueWitness(callee); ok {
		f.afterCall(result)
		return true
	}
	switch {
	case f.isInvokeOf(f.registers[0], callee):
		f.afterCall(f.callValue(f.registers[0], f.definedArguments(max(limit, 1))[1:]))
	case callee.kind == address && (!in.indirect || f.imageOf(callee).beginsFunction(uint64(callee.n))):
		f.afterCall(f.callFunction(callee))
	case (callee.kind == operation || callee.kind == address) && in.flow == jumps:
		f.noteSwitch(in, callee)
		f.opaque("a computed jump")
		return false
	case f.inSwift && f.registers[1].kind != selector:
		f.afterCall(f.callSwift(callee, f.definedArguments(limit), swiftRegisters, 0))
	default:
		f.afterCall(f.callValue(callee, f.definedArguments(limit)))
	}
	return true
}

// arguments are the first so many, from the registers and then from the stack.
// A float takes no integer register. Caller and callee both skip it, and so agree.
func (f *function) arguments(count int) []value {
	args := f.withStrings(slices.Clone(f.registers[:min(count, argumentRegisters)]))
	return append(args, f.stackArguments(count-len(args))...)
}

func (f *function) stackArguments(count int) []value {
	args := make([]value, count)
	if top := f.registers[stackPointer]; top.kind == stack {
		for i := range args {
			args[i] = f.loadFromStack(top.n+wordSize*int64(i), wordSize)
		}
	}
	return args
}

// definedArguments are for a callee of which nothing is known: all registers, up
// to a limit, that may have been set for it.
func (f *function) definedArguments(limit int) []value {
	f.assume(argumentCountGuess)
	for limit > 0 && f.registers[limit-1].kind == undefined {
		limit--
	}
	return f.arguments(limit)
}

// writtenArguments leave out the function's own parameters at the end, which a
// function of the system is unlikely to be passed just as they came.
func (f *function) writtenArguments() []value {
	args := f.definedArguments(argumentRegisters)
	for len(args) > 1 && len(args) <= len(f.parameters) && args[len(args)-1] == f.parameters[len(args)-1] {
		args = args[:len(args)-1]
	}
	return args
}

func (f *function) lendAll(args []value) []value {
	for i, arg := range args {
		args[i] = f.lend(arg)
	}
	return args
}

func (f *function) callValue(callee value, args []value) value {
	pos := f.pos()
	return f.perform(f.compose(func(e []model.Expr) model.Expr {
		return model.FunctionCall{Function: e[0], Args: e[1:], Pos: pos}
	}, append([]value{f.escape(callee)}, f.lendAll(args)...)...))
}

func (f *function) callNamed(name string, args ...value) value {
	pc := f.current.pc
	f.block.activity.include(activityOfFunction(name))
	return f.callValue(f.compose(func([]model.Expr) model.Expr {
		f.noteCall(name, pc)
		return model.FunctionRef(f.Identifier(name))
	}), args)
}

// callFunction recovers the callee first, to learn how many arguments it takes.
// One of Swift's may never be recovered, and gets all that could be meant for it.
func (f *function) callFunction(callee value) value {
	home, start := f.imageOf(callee), uint64(callee.n)
	if onlyCounts(home.symbolAt(start)) {
		return f.registers[0]
	}
	if strings.HasPrefix(home.symbolAt(start), "___swift_instantiateConcreteTypeFromMangledName") {
		return unknownValue
	}
	count, known := 0, false
	if !home.isSwift(start) {
		waiting := 1 + len(f.blocks)/256
		f.callChain += waiting
		count, known = home.parameterCount(start)
		f.callChain -= waiting
	}
	switch {
	case !known && home.mayBeSwift(start):
		return f.callSwift(callee, f.definedArguments(argumentRegisters), swiftRegisters, 0)
	case !known:
		return f.callLending(callee, f.definedArguments(argumentRegisters))
	case count <= argumentRegisters || !home.mayBeSwift(start):
		return f.callLending(callee, f.arguments(count))
	}
	return f.callSwift(callee, f.arguments(argumentRegisters), count, home.functions[start].unread)
}

func (f *function) callImport(name string) bool {
	if name == "__chkstk_darwin" {
		return true
	}
	f.secondResult = value{}
	if result, isFolded := f.foldRuntimeCall(name); isFolded {
		f.afterCall(result)
		f.registers[1] = f.secondResult
		return true
	}
	if name == "malloc" {
		f.assume(mallocGuess)
	}
	count := argumentCount(name)
	args, known := []value(nil), count >= 0
	if known {
		args = f.arguments(count)
	} else {
		args = f.writtenArguments()
	}
	if context := f.registers[contextRegister]; context.kind == stack && isSwiftSymbol("_"+name) {
		// A method of a struct may change it.
		f.forget(context.n, func(v value) bool { return v.kind == number || v.kind == swiftString })
	}
	if takesFormat[name] {
		args = append(args, f.formatArguments(args[count-1])...)
	}
	for _, arg := range args {
		if arg.kind == stack && !known {
			// The callee may fill a struct that was cleared for it.
			f.forget(arg.n, func(v value) bool { return v.kind == number })
		}
	}
	f.afterCall(f.callNamed(name, args...))
	if neverReturns[name] {
		f.opaque("a call that does not return")
	}
	return !neverReturns[name]
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	takesFormat  = setOf("NSLog printf sprintf snprintf asprintf")
	neverReturns = setOf(`abort exit _exit __assert_rtn __stack_chk_fail objc_exception_throw objc_exception_rethrow objc_terminate
		__cxa_throw __cxa_rethrow _Unwind_Resume dispatch_main pthread_exit`)
)

// argumentCount is -1 for a function of which the interpreter knows nothing.
func argumentCount(name string) int {
	if function, found := model.RuntimeFunctionNamed(name); found && !function.CastToCall {
		return len(function.Params)
	}
	return slices.IndexFunc(libraryFunctions, func(names map[string]bool) bool { return names[name] })
}

// libraryFunctions are those of other libraries than the runtime, by their number of arguments.
var libraryFunctions = []map[string]bool{
	0: setOf("dispatch_get_main_queue"),
	1: setOf("NSClassFromString NSSelectorFromString NSStringFromClass NSStringFromSelector NSLog printf puts free strlen"),
	2: setOf("dispatch_once dispatch_sync dispatch_async dispatch_barrier_sync dispatch_barrier_async dlopen dlsym strcmp sprintf asprintf"),
	3: setOf("dispatch_once_f dispatch_after dispatch_group_async dispatch_group_notify snprintf strncmp"),
	4: setOf("UIApplicationMain"),
}
