package arm64

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// The layout of a block, from clang's Block ABI.
const (
	flagsOffset      = 8
	invokeOffset     = 16
	descriptorOffset = 24
	capturesOffset   = 32
)

// literal is a block where it is made. Its code is recovered there, since only
// the maker knows which captures are __block variables.
type literal struct {
	invoke    value
	signature string
	// captured is by offset in the literal.
	captured slots
	depth    int
	// function is set once the block is known to be used, and written when it has been.
	function *function
	written  model.Expr
	work     int
}

const (
	maxBlockDepth   = 8
	stackBlockClass = "__NSConcreteStackBlock"
)

func (f *function) isBlock(v value) bool {
	return v.kind == stack && f.isImport(f.slots.at(v.n), stackBlockClass)
}

// literalOf is nil unless v is a block that another has captured.
func (vs *values) literalOf(v value) *literal {
	if v.kind != compound {
		return nil
	}
	return vs.terms[v.index].literal
}

// signatureOf reads a block's types from its descriptor, such as v16@?0@8.
func (r *reader) signatureOf(flags, descriptor value) string {
	const hasHelpers, hasSignature = 1 << 25, 1 << 30
	if flags.kind != number || flags.n&hasSignature == 0 || descriptor.kind != address {
		return ""
	}
	img, slot := r.imageOf(descriptor), uint64(descriptor.n)+2*wordSize
	if flags.n&hasHelpers != 0 {
		slot += 2 * wordSize
	}
	return img.textAt(img.Pointer(slot).Address)
}

// SoundSignature is empty for types that no compiler would write, as a damaged binary may have.
func SoundSignature(types string) model.Signature {
	if strings.ContainsFunc(types, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return model.Signature(types)
}

var digits = regexp.MustCompile(`[0-9]+`)

// mostRegisters bounds the registers that a signature's parameters take. Its
// numbers are the size of them all, and the offset of each.
func mostRegisters(signature string) int {
	numbers := digits.FindAllString(signature, maxParameters)
	if len(numbers) < 2 || strings.Contains(signature, "{") {
		return maxParameters
	}
	return len(numbers) - 1
}

// stackBlock is the block whose literal is at a stack offset. The block is
// itself captured by so many others.
func (f *function) stackBlock(offset int64, capturedBy int) value {
	l := &literal{invoke: f.slots.at(offset + invokeOffset), depth: 1}
	if l.invoke.kind == local {
		return f.blockOfAnyCode(offset)
	}
	if f.literal != nil {
		l.depth += f.literal.depth
	}
	size, descriptor := unknownValue, f.slots.at(offset+descriptorOffset)
	l.signature = f.signatureOf(f.slots.load(offset+flagsOffset, 4), descriptor)
	if descriptor.kind == address {
		size = constant(int64(f.imageOf(descriptor).numberAt(uint64(descriptor.n)+wordSize, 2)))
	}
	for _, s := range f.slots[f.slots.from(offset+capturesOffset):] {
		if s.offset >= offset+size.n || !f.spend(1) {
			break
		}
		l.captured = append(l.captured, slot{s.offset - offset, s.size, f.capture(s.value, capturedBy)})
	}
	return f.newTerm(term{literal: l})
}

// blockOfAnyCode is for a literal whose function comes as an argument, as it does
// once Swift has merged the code that makes like blocks. Such a block captures a closure.
func (f *function) blockOfAnyCode(offset int64) value {
	const words = capturesOffset/wordSize + 2
	literal, pos := make([]value, words), f.pos()
	for i := range literal {
		if literal[i] = f.read(f.slots, offset+wordSize*int64(i), wordSize); i < invokeOffset/wordSize || !literal[i].isPlain() {
			literal[i] = unknownValue
		}
	}
	return f.newTerm(term{operands: literal, lazy: true, build: func(e []model.Expr) model.Expr {
		f.blocksWritten++
		call := model.FunctionCall{Function: e[invokeOffset/wordSize], Args: []model.Expr{model.Collection{Elements: e}}, Pos: pos}
		var params []model.Param
		for i := 1; i < argumentRegisters; i++ {
			name := "x" + strconv.Itoa(i)
			params, call.Args = append(params, model.Param{Name: name}), append(call.Args, model.Var(name))
		}
		return model.Block{Params: params, Body: []model.Stmt{model.ReturnStmt{Value: call}}, Pos: pos}
	}})
}

func (f *function) capture(v value, capturedBy int) value {
	switch {
	case v.kind == ownBlock:
		return unknownValue
	case v.kind != stack:
		return v
	case f.slots.at(v.n+forwardingOffset).kind == byref:
		return f.slots.at(v.n + forwardingOffset)
	case f.isBlock(v) && capturedBy < maxBlockDepth:
		return f.stackBlock(v.n, capturedBy+1)
	}
	return unknownValue
}

// isInvokeOf reports whether code is the function of a block.
func (f *function) isInvokeOf(block, code value) bool {
	switch {
	case f.isBlock(block):
		return f.slots.at(block.n+invokeOffset) == code
	case f.literalOf(block) != nil:
		return f.literalOf(block).invoke == code
	case block.kind == address && code.kind == address:
		return f.imageOf(block).invokeOfGlobalBlock(uint64(block.n)) == code
	}
	return code.kind == local && block.known() && f.variable(code).loadedFrom == f.add(block, invokeOffset)
}

// invokeOfGlobalBlock is undefined unless a block that captures nothing is at the address.
func (img *image) invokeOfGlobalBlock(at uint64) value {
	if img.Pointer(at).Symbol != "__NSConcreteGlobalBlock" {
		return value{}
	}
	return img.pointerAt(at + invokeOffset)
}

// newBlock recovers a block. Its first register holds the literal.
func (img *image) newBlock(vs *values, l *literal) *function {
	f := img.newFunction(vs, mostRegisters(l.signature))
	f.literal, f.parameters[0], f.isVoid = l, value{kind: ownBlock}, strings.HasPrefix(l.signature, "v")
	if l.invoke.kind == address && l.depth <= maxBlockDepth {
		f.image = img.imageOf(l.invoke)
		f.analyze(uint64(l.invoke.n))
	}
	return f
}

func (f *function) writeBlock() model.Block {
	f.blocksWritten++
	at := uint64(f.literal.invoke.n)
	params := f.writeParameters(1)
	return model.Block{Params: params, Body: f.writeBody(at), Pos: model.Pos{Address: at}, Signature: SoundSignature(f.literal.signature)}
}
