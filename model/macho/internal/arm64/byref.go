package arm64

// The layout of the record that holds a __block variable.
const (
	forwardingOffset = 8
	// The variable follows at once, or after two helpers, or after those and a layout.
	byrefHeader = 24
	byrefWords  = 4
)

// noteByref watches the stores to the stack for the record of a __block
// variable, which points to itself. Code reaches the variable through that
// pointer, but may give it its first value directly, before or after.
func (f *function) noteByref(offset int64, stored value) {
	record := offset - forwardingOffset
	if stored == (value{kind: stack, n: record}) {
		f.beginByref(record)
		return
	}
	for field := int64(byrefHeader); field < byrefHeader+byrefWords*wordSize; field += wordSize {
		if forwarding := f.slots.at(offset - field + forwardingOffset); forwarding.kind == byref && forwarding.n == 0 {
			f.share(forwarding.plus(field), stored)
		}
	}
}

func (f *function) beginByref(record int64) {
	var words [byrefWords]value
	for i := range words {
		words[i] = f.result()
		f.assigned.pinned, f.assigned.shared, f.assigned.dereferenced = true, true, false
		f.emit(effect{result: words[i], of: constant(0), begins: true})
	}
	if words[byrefWords-1].index != words[0].index+byrefWords-1 {
		return
	}
	pointer := value{kind: byref, index: words[0].index}
	f.slots.store(record+forwardingOffset, wordSize, pointer)
	for field := int64(byrefHeader); field < byrefHeader+byrefWords*wordSize; field += wordSize {
		if first := f.slots.at(record + field); first.known() {
			f.share(pointer.plus(field), first)
		}
	}
}

func (f *function) share(at, v value) { f.emit(effect{result: f.sharedVariable(at), of: f.escape(v)}) }

// endByref lets the stack space of a __block variable be used for something else.
func (f *function) endByref(record value) {
	if record.kind == stack && f.slots.at(record.n+forwardingOffset).kind == byref {
		f.slots.store(record.n+forwardingOffset, wordSize, unknownValue)
	}
}

func (f *function) sharedVariable(at value) value {
	word := (at.n - byrefHeader) / wordSize
	if at.n < byrefHeader || at.n%wordSize != 0 || word >= byrefWords {
		return unknownValue
	}
	return value{kind: local, index: at.index + int32(word)}
}
