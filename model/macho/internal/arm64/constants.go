package arm64

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// constantExpr writes a value that is the same wherever it is used, and notes
// the code and the data that it leads to.
func (r *reader) constantExpr(v value) model.Expr {
	if v.kind == address {
		v = r.imageOf(v).calleeAt(uint64(v.n))
	}
	if class, side, ok := r.classOf(v); ok && side == model.ClassSide {
		return model.CallOf("object_getClass", model.ClassRef(r.useClass(class)))
	} else if ok {
		return model.ClassRef(r.useClass(class))
	}
	switch v.kind {
	case number:
		if v.n == 0 {
			// Code does not tell nil from 0, and nil can stand for both.
			return model.Nil{}
		}
		if r.anySwift && isSmallString(v) {
			return model.Unknown{Cause: "half of a string of Swift's"}
		}
		return model.Number(v.n)
	case swiftString:
		return model.String(r.useString(r.text(v)))
	case selector:
		return model.SelectorRef(r.useSelector(r.text(v)))
	case address:
		return r.imageOf(v).addressExpr(uint64(v.n))
	case imported:
		// Nothing tells a function from a variable here, and either will do as a key or a token.
		return model.FunctionRef(r.Identifier(strings.TrimPrefix(r.text(v), "_")))
	}
	return model.Unknown{}
}

func (img *image) addressExpr(at uint64) model.Expr {
	section := img.sectionName(at)
	if text, ok := img.stringAt(at); ok && section == "__cfstring" {
		return model.String(img.useString(text))
	} else if ok {
		return model.CString(img.useString(text))
	}
	switch {
	case img.isCode(at):
		return model.FunctionRef(img.functionNamed(at))
	case img.invokeOfGlobalBlock(at).known():
		return img.globalBlock(at)
	case strings.HasPrefix(section, "__objc_") && !referenceSections[section]:
		return img.constantObject(section, at)
	case !img.isVariable(at) && !img.isConstant(at):
		return model.Unknown{}
	}
	if table := img.witnessTable(at); table != nil {
		return table
	}
	if global := img.global(at); global != nil {
		return model.AddressOf{Of: global}
	}
	return withinWord
}

var withinWord = model.Unknown{Cause: "a pointer into the middle of a word"}

// maxLiteralDepth limits constant blocks and collections that hold one another.
const maxLiteralDepth = 3

func (img *image) globalBlock(at uint64) model.Expr {
	invoke := img.invokeOfGlobalBlock(at)
	l := &literal{invoke: invoke, depth: 1, signature: img.signatureOf(img.constantAt(at+flagsOffset, 4), img.pointerAt(at+descriptorOffset))}
	if img.literalDepth >= maxLiteralDepth {
		l.depth += maxBlockDepth
	}
	img.literalDepth++
	defer func() { img.literalDepth-- }()
	f := img.newBlock(nil, l)
	block := f.writeBlock()
	img.inWriting.assume(f.assumed...)
	return block
}

// constantObject reads a literal that Xcode 13 and later build at compile time.
func (img *image) constantObject(section string, at uint64) model.Expr {
	switch section {
	case "__objc_intobj":
		return model.Number(img.numberAt(at+2*wordSize, wordSize))
	case "__objc_arrayobj":
		if elements, ok := img.constantElements(at+2*wordSize, at+wordSize); ok {
			return model.Collection{Kind: model.Array, Elements: elements}
		}
	case "__objc_dictobj":
		keys, hasKeys := img.constantElements(at+3*wordSize, at+2*wordSize)
		objects, hasObjects := img.constantElements(at+4*wordSize, at+2*wordSize)
		if hasKeys && hasObjects {
			return model.Collection{Kind: model.Dictionary, Elements: interleave(keys, objects)}
		}
	}
	return model.Unknown{}
}

func (img *image) constantElements(listSlot, countSlot uint64) ([]model.Expr, bool) {
	count := img.numberAt(countSlot, wordSize)
	if count > maxArray || img.literalDepth >= maxLiteralDepth || !img.spend(int(count)) {
		return nil, false
	}
	img.literalDepth++
	defer func() { img.literalDepth-- }()
	return img.wordsAt(img.Pointer(listSlot).Address, count), true
}

func (img *image) wordsAt(at, count uint64) []model.Expr {
	words := make([]value, count)
	for i := range count {
		words[i] = img.constantAt(at+i*wordSize, wordSize)
	}
	return img.constantExprs(img.withStrings(words))
}

func (r *reader) constantExprs(values []value) []model.Expr {
	exprs := make([]model.Expr, len(values))
	for i, v := range values {
		exprs[i] = r.constantExpr(v)
	}
	return exprs
}
