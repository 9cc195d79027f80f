package arm64

// merge gives the state at the start of a block, or nil if nothing leads there.
func (f *function) merge(b *block) *state {
	var merged *state
	for _, e := range b.predecessors {
		incoming := e.from.exits[e.successor]
		switch {
		case incoming == nil:
		case merged == nil:
			merged = f.clone(incoming)
		default:
			f.mergeInto(merged, incoming)
		}
	}
	return merged
}

func (f *function) mergeInto(merged, other *state) {
	for r, theirs := range &other.registers {
		switch ours := merged.registers[r]; {
		case ours.kind == undefined, ours == theirs && f.block.phis == nil:
		case theirs.kind == undefined:
			merged.registers[r] = theirs
		default:
			merged.registers[r] = f.meet(location{at: int64(r)}, ours, theirs)
		}
	}
	if merged.flags != other.flags {
		merged.flags = flags{}
	}
	for i, ours := range merged.slots {
		merged.slots[i].value = f.meet(location{ours.offset, ours.size}, ours.value, other.slots.load(ours.offset, ours.size))
	}
	for _, theirs := range other.slots {
		if merged.slots.load(theirs.offset, theirs.size).kind == undefined {
			merged.slots.store(theirs.offset, theirs.size, f.meet(location{theirs.offset, theirs.size}, value{}, theirs.value))
		}
	}
}

// meet is the value of a location where two paths meet. Once it has been a phi
// it stays one, which makes the evaluation end.
func (f *function) meet(l location, a, b value) value {
	phi, has := f.block.phis[l]
	switch {
	case has:
		return phi
	case a == b || b.kind == undefined && a.kind != local && a.kind != operation:
		return a
	case a.kind == undefined && b.kind != local && b.kind != operation:
		return b
	}
	phi = f.newVariable(f)
	f.variable(phi).meets, f.variable(phi).location = f.block, l
	if f.block.phis == nil {
		f.block.phis = map[location]value{}
	}
	f.block.phis[l] = phi
	return phi
}
