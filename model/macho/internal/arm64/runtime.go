package arm64

import (
	"strconv"
	"strings"
)

// The model frees nothing and runs no two threads at once, so these calls come to nothing.
var (
	givesItsArgument = setOf(`objc_retain objc_autorelease objc_retainAutorelease objc_autoreleaseReturnValue objc_retainAutoreleaseReturnValue
		objc_retainAutoreleasedReturnValue objc_claimAutoreleasedReturnValue objc_unsafeClaimAutoreleasedReturnValue CFRetain`)
	doesNothing = setOf(`objc_release objc_destroyWeak objc_autoreleasePoolPush objc_autoreleasePoolPop objc_sync_enter objc_sync_exit
		objc_enumerationMutation _Block_release CFRelease`)
)

// shortcuts are functions that a compiler calls in place of a message.
var shortcuts = map[string]string{
	"objc_alloc": "alloc", "objc_opt_new": "new", "objc_opt_class": "class", "objc_opt_self": "self", "swift_getInitializedObjCClass": "self",
	"objc_opt_isKindOfClass": "isKindOfClass:", "objc_opt_respondsToSelector": "respondsToSelector:",
}

const selectorStub = "_objc_msgSend$"

// foldRuntimeCall turns a call that the compiler wrote back into what the source said.
func (f *function) foldRuntimeCall(name string) (result value, ok bool) {
	x := f.registers[:argumentRegisters]
	if sel, ok := strings.CutPrefix(name, selectorStub[1:]); ok {
		return f.send(x[0], sel), true
	}
	if sel, ok := shortcuts[name]; ok {
		receiver, answer := x[0], f.message(x[0], sel, f.arguments(1 + strings.Count(sel, ":"))[1:]...)
		if sel == "self" && f.inSwift {
			// Swift only has the class initialized so, and goes on to read its metadata.
			return receiver, true
		}
		return answer, true
	}
	if digits, ok := strings.CutPrefix(name, "objc_retain_x"); ok {
		register, _ := strconv.ParseUint(digits, 10, 5)
		return f.get(uint32(register)), true
	}
	switch {
	case givesItsArgument[name]:
		return x[0], true
	case doesNothing[name], strings.HasPrefix(name, "objc_release_x"):
		return value{}, true
	}
	switch name {
	case "objc_msgSend":
		return f.sendSelector(), true
	case "objc_msgSendSuper", "objc_msgSendSuper2":
		return f.sendToSuper(name), true
	case "objc_alloc_init":
		return f.message(f.message(x[0], "alloc"), "init"), true
	case "objc_allocWithZone":
		return f.message(x[0], "allocWithZone:", constant(0)), true
	case "objc_retainBlock", "_Block_copy":
		if f.isBlock(x[0]) {
			return f.keep(f.escape(x[0])), true
		}
		return x[0], true
	case "_Block_object_dispose":
		f.endByref(x[0])
		return value{}, true
	}
	if strings.HasPrefix(name, "swift_") || strings.HasPrefix(name, "$s") {
		return f.foldSwiftCall(name, x)
	}
	return f.foldMemoryCall(name, x)
}

// foldMemoryCall is for the functions that load and store.
func (f *function) foldMemoryCall(name string, x []value) (result value, ok bool) {
	switch name {
	case "objc_storeStrong", "objc_storeWeak", "objc_initWeak":
		f.store(x[0], wordSize, x[1])
		return x[1], true
	case "objc_loadWeak", "objc_loadWeakRetained":
		return f.load(x[0], wordSize), true
	case "objc_copyWeak", "objc_moveWeak":
		f.store(x[0], wordSize, f.load(x[1], wordSize))
		return value{}, true
	case "objc_getProperty":
		return f.load(f.sum(x[0], x[2]), wordSize), true
	case "objc_setProperty":
		f.store(f.sum(x[0], x[2]), wordSize, x[3])
		return value{}, true
	case "objc_setProperty_atomic", "objc_setProperty_nonatomic", "objc_setProperty_atomic_copy", "objc_setProperty_nonatomic_copy":
		f.store(f.sum(x[0], x[3]), wordSize, x[2])
		return value{}, true
	case "memcpy", "memmove":
		return x[0], f.fillStack(x[0], x[2], func(offset int64) value { return f.load(f.add(x[1], offset), wordSize) })
	case "memset":
		return x[0], x[1] == constant(0) && f.fillStack(x[0], x[2], func(int64) value { return constant(0) })
	case "bzero":
		return value{}, f.fillStack(x[0], x[1], func(int64) value { return constant(0) })
	}
	return value{}, false
}

// fillStack is how unoptimized code gives an array or a struct its first value.
func (f *function) fillStack(at, size value, word func(offset int64) value) bool {
	if at.kind != stack || size.kind != number || size.n%wordSize != 0 || size.n < 0 || size.n > maxArray*wordSize || !f.spend(int(size.n/wordSize)) {
		return false
	}
	for offset := int64(0); offset < size.n; offset += wordSize {
		f.store(at.plus(offset), wordSize, word(offset))
	}
	return true
}
