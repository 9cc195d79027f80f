package arm64

// maxParameters counts those in registers and on the stack.
const maxParameters = 16

func (img *image) newFunction(vs *values, parameters int) *function {
	if vs == nil {
		vs = img.newValues()
	}
	f := &function{image: img, values: vs, inRegisters: argumentRegisters, parameters: make([]value, min(parameters, maxParameters))}
	for i := range f.parameters {
		f.parameters[i] = f.newVariable(f)
	}
	return f
}

// analyze evaluates the code at an address, and finds which of its effects
// matter. It leaves no blocks if the code is past a limit.
func (f *function) analyze(start uint64) {
	defer func(below int) { f.decoded = f.decoded[:below] }(len(f.decoded))
	entry := f.clone(&noState)
	copy(entry.registers[:argumentRegisters], f.parameters)
	for r := scratchRegisters; r < stackPointer; r++ {
		entry.registers[r] = unknownValue
	}
	entry.registers[stackPointer], f.inSwift = value{kind: stack}, f.mayBeSwift(start)
	f.enterSwift(start, entry)
	for switches := -1; switches < len(f.switches); {
		switches = len(f.switches)
		f.blocks = f.graph(start)
		if f.blocks == nil || !f.evaluate(f.clone(entry)) {
			f.blocks = nil
			return
		}
	}
	var needed []*effect
	for _, b := range f.blocks {
		for _, e := range b.effects {
			if e.needed {
				needed = append(needed, e)
			} else {
				f.variable(e.result).assignments = append(f.variable(e.result).assignments, e)
			}
		}
	}
	for _, e := range needed {
		f.use(e.of)
	}
	for _, b := range f.blocks {
		f.use(b.outcome)
	}
	f.spareStates = append(f.spareStates, entry)
	f.releaseStates()
}

// releaseStates keeps only which edges can be taken, since a function may wait long to be written.
func (f *function) releaseStates() {
	for _, b := range f.blocks {
		f.release(b.exits)
		for i, exit := range b.exits {
			if exit != nil {
				b.exits[i] = &noState
			}
		}
	}
}

// noState is never changed.
var noState state

func (r *reader) release(exits [2]*state) {
	for i, s := range exits {
		if s != nil && (i == 0 || s != exits[0]) {
			r.spareStates = append(r.spareStates, s)
		}
	}
}

// use counts a read of v, and so of all that v is made from.
func (f *function) use(v value) {
	switch v.kind {
	case local:
		f.useVariable(v)
	case operation:
		f.use(f.operations[v.index].left)
		f.use(f.operations[v.index].right)
	case compound:
		t := f.terms[v.index]
		for _, operand := range t.operands {
			f.use(operand)
		}
		if t.literal != nil {
			f.useLiteral(t.literal)
		}
	}
}

// useLiteral counts the work for a block at each use, as each is a copy of it.
func (f *function) useLiteral(l *literal) {
	if l.function == nil {
		before := f.ownWork
		l.function = f.newBlock(f.values, l)
		l.work = before - f.ownWork
	} else if !f.spend(l.work) {
		l.function.blocks = nil
	}
}

func (f *function) useVariable(v value) {
	used := f.variable(v)
	used.uses++
	used.pinned = used.pinned || used.owner != f
	if used.uses > 1 {
		return
	}
	used.owner.used = append(used.owner.used, used)
	for _, e := range used.assignments {
		used.owner.use(e.of)
	}
	if used.meets != nil {
		used.owner.usePhi(v)
	}
}

// usePhi assigns a phi on each edge that leads to it.
func (f *function) usePhi(phi value) {
	v := f.variable(phi)
	v.hoisted = true
	for _, e := range v.meets.predecessors {
		f.state = e.from.exits[e.successor]
		if f.state == nil {
			continue
		}
		source := f.escape(f.at(v.location))
		if base, index, _ := f.split(source); v.dereferenced && base.kind == local && index.kind == undefined {
			f.variable(base).dereferenced = true
		}
		if source != phi && source.kind != undefined {
			e.from.copies[e.successor] = append(e.from.copies[e.successor], &effect{result: phi, of: source})
			f.use(source)
		}
	}
}

// parametersUsed is the number up to the last one that is read.
func (f *function) parametersUsed() int {
	count := len(f.parameters)
	for count > 0 && (f.parameters[count-1].kind != local || f.variable(f.parameters[count-1]).uses == 0) {
		count--
	}
	return count
}
