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
		case ours.kind == undefined, ours == theirs && !f.block.phis.mayHave(location{at: int64(r)}):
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
	phi, has := f.block.phis.at(l)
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
	f.block.phis.add(l, phi)
	return phi
}

// phis are those of one block.
type phis struct {
	byLocation map[location]value
	// filter has a bit for each location, which others share. It spares most lookups.
	filter uint64
}

func (l location) bit() uint64 {
	if l.size == 0 {
		return 1 << (l.at & 31)
	}
	return 1 << (32 + l.at/wordSize&31)
}

func (p *phis) mayHave(l location) bool { return p.filter&l.bit() != 0 }

func (p *phis) at(l location) (phi value, has bool) {
	if p.mayHave(l) {
		phi, has = p.byLocation[l]
	}
	return phi, has
}

func (p *phis) add(l location, phi value) {
	if p.byLocation == nil {
		p.byLocation = map[location]value{}
	}
	p.byLocation[l], p.filter = phi, p.filter|l.bit()
}
