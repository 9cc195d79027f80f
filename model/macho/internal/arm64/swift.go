package arm64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Swift passes self, or a closure's context, in x20, and the place for a large
// result in x8. They are the parameters after those of x0 to x7. One more points
// to where the caller wants the error that comes back in x21.
const (
	contextRegister = 20
	resultRegister  = 8
	errorRegister   = 21
	swiftRegisters  = argumentRegisters + 3
)

func isSwiftSymbol(symbol string) bool {
	return strings.HasPrefix(symbol, "_$s") || strings.HasPrefix(symbol, "_$S")
}

// mayBeSwift is false of a function whose symbol is of another language.
func (img *image) mayBeSwift(start uint64) bool {
	symbol := img.symbolAt(start)
	return img.hasSwift && (symbol == "" || isSwiftSymbol(symbol) || strings.Contains(symbol, "swift"))
}

// isSwift tells a function without a symbol by the libraries that it calls.
func (img *image) isSwift(start uint64) bool {
	if !img.hasSwift || img.symbolAt(start) != "" {
		return img.hasSwift && isSwiftSymbol(img.symbolAt(start))
	}
	c := img.cFunctionAt(start)
	for pc, end := start, img.functionEnd(start); !c.isClassified && !c.callsSwift && pc < end; pc += instructionSize {
		if in := img.instructionAt(pc); in.flow == calls || in.flow == jumps {
			callee := img.Imports[in.target]
			c.callsSwift = isSwiftSymbol(callee) || strings.HasPrefix(callee, "_swift_")
		}
	}
	c.isClassified = true
	return c.callsSwift
}

// enterSwift sets the registers that only Swift's functions are given.
func (f *function) enterSwift(start uint64, entry *state) {
	if f.inRegisters != swiftRegisters {
		return
	}
	if f.symbolAt(start) == "" {
		f.assume(swiftFunctionGuess)
	}
	x := entry.registers[:]
	x[contextRegister], x[resultRegister], x[errorRegister] = f.parameters[argumentRegisters], f.parameters[argumentRegisters+1], constant(0)
	f.variable(x[contextRegister]).dereferenced = true
	if conformance := f.conformanceOf(start); conformance != 0 {
		x[1] = f.addressValue(conformance)
	}
}

// callSwift calls what may be a function of Swift's. If the callee is known, it takes
// count arguments, and unread has a bit for each that it ignores.
func (f *function) callSwift(callee value, registers []value, count int, unread uint32) value {
	x := f.registers[:]
	result := x[resultRegister]
	if result.kind != stack && result.kind != local || f.current.indirect && f.current.word.rn() == resultRegister {
		result = value{}
	}
	errorPlace, thrown := f.placeForError()
	args := append(registers, slices.Repeat([]value{constant(0)}, argumentRegisters-len(registers))...)
	args = slices.Concat(args, []value{x[contextRegister], result, errorPlace}, f.stackArguments(max(count-swiftRegisters, 0)))[:count]
	for i := range args {
		if unread&(1<<i) != 0 {
			args[i] = constant(0)
		}
	}
	for len(args) > len(registers) && (args[len(args)-1] == constant(0) || args[len(args)-1].kind == undefined) {
		args = args[:len(args)-1]
	}
	answer := f.callLending(callee, args)
	if thrown.known() {
		f.registers[errorRegister] = thrown
	}
	return answer
}

// placeForError is a new variable if the code after the call at hand looks at x21, and
// else the caller's own place if it is about to return.
func (f *function) placeForError() (place, variable value) {
	if f.registers[errorRegister] != constant(0) {
		return constant(0), value{}
	}
	for _, next := range f.block.instructions[f.position+1:] {
		if w := next.word; w.is(0xfe00001f, 0xb4000000|errorRegister) || w.is(0xffffffe0, 0xaa0003e0|errorRegister<<16) { // cbz, cbnz, mov
			variable = f.pin(constant(0))
			f.variable(variable).isError = true
			return f.addressOf(variable), variable
		} else if next.flow == calls && f.Imports[next.target] == "" || next.word.rd() == errorRegister {
			return constant(0), value{}
		}
	}
	if f.inRegisters == swiftRegisters && f.block.successors == nil {
		return f.parameters[swiftRegisters-1], value{}
	}
	return constant(0), value{}
}

// returnError hands over what a function that throws leaves in x21.
func (f *function) returnError() {
	if thrown := f.registers[errorRegister]; f.inRegisters == swiftRegisters && thrown.isComputed() {
		pos := f.pos()
		f.emit(effect{needed: true, of: f.newTerm(term{operands: []value{f.parameters[swiftRegisters-1], thrown}, lazy: true, build: func(e []model.Expr) model.Expr {
			return model.Binary{Op: model.And, Left: e[0], Right: model.Assign{To: model.Deref{Pointer: e[0]}, Value: e[1]}, Pos: pos}
		}})})
		f.variable(f.parameters[swiftRegisters-1]).pinned = true
	}
}

// swiftValueWords is the room for a value whose size only its type knows. An existential takes five.
const swiftValueWords = 6

// swiftValueAt is the words of a value on the stack, with room for what a callee puts there.
func (f *function) swiftValueAt(offset int64) (words []value) {
	f.assume(swiftValueGuess)
	for at := offset; len(words) < swiftValueWords && at < 0; at += wordSize {
		word := f.read(f.slots, at, wordSize)
		if word.kind > unknown && !word.isPlain() || f.isImport(word, stackBlockClass) {
			break
		}
		words = append(words, orUnknown(word))
	}
	return words
}

// allocateOnStack is alloca, by which Swift makes room for a value of a generic type.
func (f *function) allocateOnStack() value {
	f.assume(swiftValueGuess)
	room := f.allocate(slices.Repeat([]value{unknownValue}, swiftValueWords))
	f.variable(room).isRoom = true
	return room
}

func (f *function) allocate(words []value) value {
	v := f.pin(f.collection(model.CArray, words))
	f.variable(v).dereferenced = true
	return v
}

// allocateObject makes an instance of a class, an array's storage or a closure's context.
func (f *function) allocateObject(class, size value) value {
	const usualWords = 24
	words := slices.Repeat([]value{constant(0)}, usualWords)
	if size.kind == number && size.n > 0 && size.n <= maxArray*wordSize {
		words = slices.Repeat([]value{constant(0)}, int(size.n+wordSize-1)/wordSize)
	} else {
		f.assume(swiftValueGuess)
	}
	f.spend(len(words))
	words[0] = unknownValue
	if _, _, isClass := f.classOf(class); isClass && class.kind == address {
		words[0] = f.compose(func([]model.Expr) model.Expr { return f.imageOf(class).methodTable(uint64(class.n)) })
	}
	return f.allocate(words)
}

// fieldOffset is for a number that is added to an address. Swift keeps the offset of
// a field in a global, which is zero until the runtime has laid the class out.
func (f *function) fieldOffset(v value) value {
	if !f.inSwift || v.kind != local || f.variable(v).loadedFrom.kind != address || f.variable(v).bits != 8*wordSize {
		return v
	}
	const largest = 1 << 12
	at := f.variable(v).loadedFrom
	switch offset := f.imageOf(at).constantAt(uint64(at.n), wordSize); {
	case offset == constant(0):
		return f.named(ivarOffset, addressName("field", uint64(at.n)))
	case offset.kind == number && offset.n > 0 && offset.n < largest:
		return offset
	}
	return v
}

// callValueWitness is for a call through the table that lies before a type's
// metadata, by which generic code copies and destroys a value.
func (f *function) callValueWitness(callee value) (result value, ok bool) {
	const destroy, initializeWithCopy, initializeWithTake = 1 * wordSize, 2 * wordSize, 4 * wordSize
	if !f.inSwift || callee.kind != local {
		return value{}, false
	}
	table, _, witness := f.split(f.variable(callee).loadedFrom)
	if table.kind != local {
		return value{}, false
	}
	if _, _, before := f.split(f.variable(table).loadedFrom); before != -wordSize {
		return value{}, false
	}
	to, from := f.registers[0], f.registers[1]
	if (witness == initializeWithCopy || witness == initializeWithTake) && to.kind == local && f.variable(to).isRoom {
		for offset := int64(0); offset < swiftValueWords*wordSize; offset += wordSize {
			f.store(f.add(to, offset), wordSize, f.load(f.add(from, offset), wordSize))
		}
		return to, true
	}
	return value{}, witness == destroy
}

// skipSwiftCheck takes out a test for an overflow or an index out of range. One for nil stays.
func (f *function) skipSwiftCheck(w word, condition value) value {
	if !f.inSwift || condition.kind == number || w.is(0x7e000000, 0x34000000) {
		return condition
	}
	for i, side := range f.block.successors {
		if len(side.instructions) > 0 && side.instructions[0].flow == traps {
			f.assume(swiftChecksGuess)
			return truth(i == 1)
		}
	}
	return condition
}

var (
	swiftGivesItsArgument = setOf(`swift_retain swift_retain_n swift_unknownObjectRetain swift_unknownObjectRetain_n swift_bridgeObjectRetain
		swift_bridgeObjectRetain_n swift_unownedRetain swift_unownedRetainStrong swift_errorRetain swift_getObjCClassMetadata swift_getObjCClassFromMetadata
		swift_getWitnessTable swift_dynamicCastObjCClassUnconditional swift_dynamicCastClassUnconditional swift_dynamicCastObjCProtocolUnconditional
		$s10ObjectiveC22_convertBoolToObjCBoolyAA0eF0VSbF $s10ObjectiveC22_convertObjCBoolToBoolySbAA0dE0VF`)
	swiftDoesNothing = setOf(`swift_release swift_release_n swift_unknownObjectRelease swift_unknownObjectRelease_n swift_bridgeObjectRelease
		swift_bridgeObjectRelease_n swift_unownedRelease swift_errorRelease swift_beginAccess swift_endAccess swift_setDeallocating swift_arrayDestroy
		swift_deallocObject swift_deallocClassInstance swift_deallocPartialClassInstance swift_weakDestroy swift_unknownObjectWeakDestroy
		swift_unknownObjectUnownedDestroy`)
)

// foldSwiftCall is foldRuntimeCall for Swift's runtime and libraries.
func (f *function) foldSwiftCall(name string, x []value) (result value, ok bool) {
	f.block.asksForType = f.block.asksForType || strings.HasPrefix(name, "swift_get")
	switch {
	case swiftGivesItsArgument[name]:
		return x[0], true
	case swiftDoesNothing[name]:
		return value{}, true
	case strings.HasPrefix(name, "swift_getTypeByMangledName"):
		f.block.namesType = true
		return unknownValue, true
	case strings.HasPrefix(name, "$sSo17OS_dispatch_queueC8DispatchE5async5group"):
		return f.callNamed("dispatch_async", f.registers[contextRegister], x[3]), true
	}
	switch name {
	case "swift_once":
		return f.callNamed("dispatch_once_f", x[0], x[2], x[1]), true
	case "swift_allocObject":
		return f.allocateObject(x[0], x[1]), true
	case "swift_initStackObject":
		return f.allocateObject(x[0], unknownValue), true
	case "swift_allocError":
		f.secondResult = f.allocateOnStack()
		return f.allocate([]value{unknownValue}), true
	case "swift_initStaticObject":
		return x[1], true
	case "swift_isEscapingClosureAtFileLocation":
		return constant(0), true
	case "swift_getObjectType":
		return f.keep(f.compose(func(e []model.Expr) model.Expr { return model.CallOf("object_getClass", e[0]) }, f.escape(x[0]))), true
	case "swift_dynamicCastObjCClass":
		object := x[0]
		return f.choose(f.message(object, "isKindOfClass:", x[1]), object, constant(0)), true
	case "swift_weakInit", "swift_weakAssign", "swift_unknownObjectWeakInit", "swift_unknownObjectWeakAssign", "swift_unknownObjectUnownedInit":
		f.store(x[0], wordSize, x[1])
		return x[0], true
	case "swift_weakLoadStrong", "swift_unknownObjectWeakLoadStrong", "swift_unknownObjectUnownedLoadStrong":
		return f.load(x[0], wordSize), true
	case "$ss27_bridgeAnythingToObjectiveCyyXlxlF":
		f.assume(swiftValueGuess)
		return f.load(x[0], wordSize), true
	}
	return f.foldStringCall(name, x)
}

// onlyCounts reports whether a symbol is that of a helper which retains or releases the parts of a value.
func onlyCounts(symbol string) bool {
	return isSwiftSymbol(symbol) && slices.Contains([]string{"WOe", "WOh", "WOr", "WOs", "WOy"}, symbol[len(symbol)-3:]) ||
		strings.HasPrefix(symbol, "___swift_destroy_boxed_opaque_existential")
}
