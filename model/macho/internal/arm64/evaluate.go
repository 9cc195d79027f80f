package arm64

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// function is a method, a C function or a block that is being recovered. Its
// instructions are run on symbolic values until the state at each block is
// stable, as in sparse conditional constant propagation.
type function struct {
	*image
	*values
	blocks []*block
	// parameters are in the order of their registers, and then of the stack.
	parameters []value
	// method is set in a method, and literal in a block.
	method  *Entry
	literal *literal
	isVoid  bool
	// inRegisters is how many of the parameters do not come on the stack.
	inRegisters int
	// inSwift is set if the code may be Swift's.
	inSwift bool
	// used are the variables that it reads.
	used []*variable

	// These say where the evaluation stands.
	*state
	block    *block
	current  *instruction
	position int
	// assigned is the last variable that the current instruction has assigned.
	assigned *variable
	// secondResult is what the call at hand leaves in x1.
	secondResult value
}

// evaluation is what running a block last gave.
type evaluation struct {
	stale   bool
	phis    phis
	effects []*effect
	// activity is that of its calls, and once it is laid out that of all the blocks that it dominates.
	activity activity
	// These are set once it has asked Swift's runtime for a type, and has done so by a name.
	asksForType, namesType bool
	// setsFloat is set once it has written a register in which floats are passed.
	setsFloat bool
	// exits has the state on each edge that can be taken.
	exits [2]*state
	// outcome is the condition of a branch, or the value that is returned.
	outcome value
	// copies assign the phis of each successor.
	copies [2][]*effect
}

// evaluate is false if the budget ran out.
func (f *function) evaluate(entry *state) bool {
	const maxSweeps = 64
	// At worst, laying the blocks out takes the square of their number.
	f.spend(len(f.blocks) * len(f.blocks) / 512)
	f.blocks[0].stale = true
	for range maxSweeps {
		for _, b := range f.blocks {
			if b.stale && !f.update(b, entry) {
				return false
			}
		}
		if !slices.ContainsFunc(f.blocks, func(b *block) bool { return b.stale }) {
			return true
		}
	}
	return false
}

func (f *function) update(b *block, entry *state) bool {
	f.block, f.state = b, entry
	if b.order > 0 {
		f.state = f.merge(b)
	}
	before := b.exits
	b.evaluation = evaluation{phis: b.phis}
	if f.state != nil {
		f.spend(len(b.predecessors) * (1 + len(f.slots)/8))
		f.run(b)
	}
	for i, successor := range b.successors {
		successor.stale = successor.stale || !b.exits[i].equal(before[i])
	}
	f.release(before)
	return f.spend(1)
}

func (f *function) run(b *block) {
	for i := range b.instructions {
		f.current, f.position, f.assigned = &b.instructions[i], i, nil
		// A store takes longer the more slots there are.
		if !f.spend(1+len(f.slots)/256) || !f.step(f.current) {
			return
		}
	}
	b.exits[0] = f.state
}

// step is false if the instruction ends its block.
func (f *function) step(in *instruction) bool {
	switch in.flow {
	case goesOn:
		f.execute(in.word)
		return true
	case selects:
		f.selectCase(in)
		return true
	case calls:
		return f.call(in)
	case branches:
		f.branch(in.word)
	case jumps:
		if f.call(in) {
			f.leave()
		}
	case returns:
		f.leave()
	case traps:
		f.opaque("a trap")
	case unreadable:
		f.opaque("code that cannot be read")
	}
	return false
}

func (f *function) leave() {
	f.returnError()
	if result := f.registers[0]; !f.isVoid && result.kind != ownBlock && result.kind != stack {
		f.block.outcome = result
	}
}

func (f *function) pos() model.Pos { return model.Pos{Address: f.current.place} }

// result is the next variable that the current instruction assigns.
func (f *function) result() value {
	next := &f.current.result
	if f.assigned != nil {
		next = &f.assigned.nextResult
	}
	if *next == 0 {
		*next = f.newVariable(f).index
	}
	v := value{kind: local, index: *next}
	f.assigned = f.variable(v)
	*f.assigned = variable{owner: f, dereferenced: f.assigned.dereferenced, nextResult: f.assigned.nextResult}
	return v
}

func (f *function) emit(e effect) value {
	f.block.effects = append(f.block.effects, &e)
	return e.result
}

// keep evaluates an expression here, if its value is ever used.
func (f *function) keep(of value) value { return f.emit(effect{result: f.result(), of: of}) }

// perform evaluates an expression here.
func (f *function) perform(of value) value {
	return f.emit(effect{result: f.result(), of: of, needed: true})
}

func (f *function) opaque(why string) {
	statement := model.Opaque{Text: why, Pos: f.pos()}
	f.emit(effect{needed: true, statement: func(model.Expr) model.Stmt { return statement }})
}
