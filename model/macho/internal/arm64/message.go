package arm64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// sendSelector is objc_msgSend.
func (f *function) sendSelector() value {
	if sel := f.registers[1]; sel.kind == selector {
		return f.send(f.registers[0], f.text(sel))
	}
	return f.callNamed("objc_msgSend", f.arguments(max(2, len(f.definedArguments(argumentRegisters))))...)
}

// messageArguments follow the receiver and the selector.
func (f *function) messageArguments(sel string) []value {
	return f.arguments(min(2+strings.Count(sel, ":"), maxParameters))[2:]
}

var (
	endsInFormat = setOf("stringWithFormat: initWithFormat: stringByAppendingFormat: appendFormat: localizedStringWithFormat:")
	endsInNil    = setOf("arrayWithObjects: initWithObjects: setWithObjects: orderedSetWithObjects: dictionaryWithObjectsAndKeys: initWithObjectsAndKeys:")
)

// send is a message whose arguments are where the calling convention puts them.
func (f *function) send(receiver value, sel string) value {
	args := f.messageArguments(sel)
	switch {
	case endsInFormat[sel]:
		args = append(args, f.formatArguments(args[0])...)
	case endsInNil[sel] && args[0] != constant(0):
		args = append(args, f.argumentsUntilNil()...)
	case sel == "countByEnumeratingWithState:objects:count:" && args[0].kind == stack:
		return f.enumerate(receiver, args[0].n)
	case sel == "arrayWithObjects:count:" && f.isImport(receiver, classPrefix+"NSArray"):
		if elements, ok := f.elements(args[0], args[1]); ok {
			return f.keep(f.collection(model.Array, elements))
		}
	case sel == "dictionaryWithObjects:forKeys:count:" && f.isImport(receiver, classPrefix+"NSDictionary"):
		objects, hasObjects := f.elements(args[0], args[2])
		keys, hasKeys := f.elements(args[1], args[2])
		if hasObjects && hasKeys {
			return f.keep(f.collection(model.Dictionary, interleave(keys, objects)))
		}
	}
	return f.message(receiver, sel, args...)
}

func interleave[T any](keys, objects []T) []T {
	var both []T
	for i, key := range keys {
		both = append(both, key, objects[i])
	}
	return both
}

func (f *function) message(receiver value, sel string, args ...value) value {
	pos := f.pos()
	f.block.activity.include(f.activityOfMessage(receiver, sel))
	return f.perform(f.compose(func(e []model.Expr) model.Expr {
		return model.Message{Receiver: e[0], Sel: f.useSelector(sel), Args: e[1:], Pos: pos}
	}, append([]value{f.escape(receiver)}, f.lendAll(args)...)...))
}

// sendToSuper takes a pointer to the receiver and a class.
func (f *function) sendToSuper(name string) value {
	receiver, class := f.load(f.registers[0], wordSize), f.load(f.add(f.registers[0], wordSize), wordSize)
	target := f.collection(model.CArray, []value{f.escape(receiver), class})
	if f.registers[1].kind != selector {
		return f.callNamed(name, slices.Concat([]value{target}, f.arguments(max(2, len(f.definedArguments(argumentRegisters))))[1:])...)
	}
	sel, pos := f.text(f.registers[1]), f.pos()
	args := f.messageArguments(sel)
	f.block.activity.acts = true
	if name != "objc_msgSendSuper2" || f.method == nil || receiver != f.parameters[0] || !f.isOwnClass(class) {
		return f.callNamed(name, slices.Concat([]value{target, f.registers[1]}, args)...)
	}
	return f.perform(f.compose(func(e []model.Expr) model.Expr {
		return model.Message{Sel: f.useSelector(sel), Args: e, Pos: pos}
	}, f.lendAll(args)...))
}

func (f *function) isOwnClass(v value) bool {
	class, side, ok := f.classOf(v)
	return ok && class == f.method.Def.Class && side == f.method.Method.Sel.Side
}

// elements reads the array from which a literal is made.
func (f *function) elements(array, count value) ([]value, bool) {
	if count.kind != number || count.n < 0 || count.n > maxArray || !f.spend(int(count.n)) {
		return nil, false
	}
	elements := make([]value, count.n)
	for i := range count.n {
		elements[i] = f.escape(f.load(f.add(array, wordSize*i), wordSize))
	}
	return elements, true
}

// formatArguments are on the stack, as all variadic arguments are on Apple's systems.
func (f *function) formatArguments(format value) []value {
	const guess = 4
	if format.kind != address {
		f.assume(argumentCountGuess)
		return f.stackArguments(guess)
	}
	text, _ := f.imageOf(format).stringAt(uint64(format.n))
	return f.stackArguments(min(strings.Count(text, "%")-2*strings.Count(text, "%%"), maxParameters))
}

func (f *function) argumentsUntilNil() []value {
	args := f.stackArguments(min(len(f.slots), maxArray))
	end := slices.IndexFunc(args, func(v value) bool { return v == constant(0) || !v.known() })
	if end < 0 {
		return []value{unknownValue}
	}
	return args[:end+1]
}

// The words of an NSFastEnumerationState. The last two are spare.
const (
	enumerationBegun = wordSize * iota
	enumerationItems
	enumerationGuard
	enumerationArray
	enumerationIndex
)

// enumerate stands for the collection's side of a for-in loop, which the compiler
// has taken apart. It copies the collection at the first call, and then hands out
// one item at each. Since the count is 1, the loop over each batch folds away.
func (f *function) enumerate(collection value, state int64) value {
	array, index := f.slots.at(state+enumerationArray), f.add(f.slots.at(state+enumerationIndex), 1)
	if f.slots.at(state+enumerationBegun) != constant(1) {
		array, index = f.copyCollection(collection), constant(0)
	}
	for i, v := range []value{constant(1), {kind: loopItems, n: state}, {kind: loopGuard}, array, index} {
		f.slots.store(state+wordSize*int64(i), wordSize, v)
	}
	count := f.keep(f.binary(model.Less, index, f.message(array, "count")))
	f.variable(count).boolean = true
	return count
}

func (f *function) copyCollection(collection value) value {
	array, pos := f.keep(f.collection(model.Array, nil)), f.pos()
	array = f.message(array, "mutableCopy")
	f.variable(array).pinned = true
	f.emit(effect{needed: true, of: f.collection(model.CArray, []value{array, collection}), statement: func(of model.Expr) model.Stmt {
		both := of.(model.Collection).Elements
		add := model.Message{Receiver: both[0], Sel: "addObject:", Args: []model.Expr{model.Var("item")}, Pos: pos}
		return model.ForIn{Name: "item", Collection: both[1], Body: []model.Stmt{model.Do{Expr: add}}, Pos: pos}
	}})
	return array
}

func (f *function) loopItem(state int64) value {
	return f.message(f.slots.at(state+enumerationArray), "objectAtIndex:", f.slots.at(state+enumerationIndex))
}
