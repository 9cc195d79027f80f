package arm64_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
	"github.com/objcspec/objcspec/model/objc4"
)

// The made-up image has its code at text, and the stubs of these functions just before.
const text = 0x4000

var imports = []string{
	"_method_exchangeImplementations", "_objc_msgSend", "_objc_msgSend$start", "_dispatch_once", "_objc_storeStrong", "_memcpy",
	"_objc_retainBlock", "_objc_msgSendSuper2", "_objc_msgSend$countByEnumeratingWithState:objects:count:", "_NSLog",
	"_swift_allocObject", "_swift_getWitnessTable", "_swift_initStaticObject", "_swift_allocError", "_$sSS6appendyySSF", "_swift_dynamicCastObjCClass",
}

const (
	ret  = 0xd65f03c0
	nop  = 0xd503201f
	udf  = 0x00000000
	cbz0 = 0xb4000000 // cbz x0, with a distance in instructions from bit 5
)

// callOf is a bl to an import, from the instruction with the given number.
func callOf(name string, from int) uint32 {
	return 0x94000000 | uint32(-from-1-slices.Index(imports, name))&(1<<26-1)
}

func bytesOf(words ...uint32) []byte {
	code, _ := binary.Append(nil, binary.LittleEndian, words)
	return code
}

// recovered is a program whose +[A load] is the code. Each kind of section has the same data.
// Data of an odd length makes it an image with Swift in it.
func recovered(code, data []byte, functionStarts ...uint64) model.Program {
	img := &arm64.Image{Imports: map[uint64]string{}, FunctionStarts: functionStarts}
	for i, name := range imports {
		img.Imports[uint64(text-4-4*i)] = name
	}
	add := func(name string, at uint64, content []byte) {
		img.Sections = append(img.Sections, arm64.Section{Name: name, Address: at, Size: uint64(len(content)), Code: at == text, Data: func() string { return string(content) }})
	}
	data = data[:min(len(data), 0x400)]
	for i, name := range []string{"__cstring", "__cfstring", "__const", "__objc_selrefs", "__objc_arrayobj", "__data"} {
		add(name, uint64(0x1000+0x400*i), data)
	}
	if len(data)%2 == 1 {
		add("__swift5_proto", 0x2800, data)
	}
	add("__text", text, code)
	img.Pointer = func(slot uint64) arm64.Pointer {
		var word [8]byte
		copy(word[:], data[min(int(slot%0x400), len(data)):])
		if symbols := []string{"__NSConcreteStackBlock", "__NSConcreteGlobalBlock", "_OBJC_CLASS_$_NSArray"}; word[7] == 0xff {
			return arm64.Pointer{Symbol: symbols[int(word[0])%len(symbols)]}
		}
		return arm64.Pointer{Address: binary.LittleEndian.Uint64(word[:])}
	}
	defs := []model.Def{model.Class("A", model.Root, model.Load.Does())}
	b := &arm64.Binary{Image: img, Entries: []arm64.Entry{{Address: text, File: new(model.File), Def: &defs[0], Method: &defs[0].Methods[0], IsVoid: true}}}
	arm64.Recover([]*arm64.Binary{b}, arm64.Options{Identifier: plain, Selector: plainSelector, Class: plain})
	file := model.File{Name: "A.m", Defs: defs, Functions: b.Functions}
	for _, v := range b.Variables {
		file.Variables = append(file.Variables, v.Variable)
	}
	return model.Program{Images: []model.Image{{Name: "app", Files: []model.File{file}}}}
}

func plain(name string) string {
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_2") != "" {
		return "odd"
	}
	return name
}

func plainSelector(name string) string {
	if _, err := model.ParseSelector("-" + name); err != nil {
		return "odd"
	}
	return name
}

func opaqueTexts(p model.Program) (texts []string) {
	for s := range p.Statements() {
		if opaque, ok := s.(model.Opaque); ok {
			texts = append(texts, opaque.Text)
		}
	}
	return texts
}

func TestWhatCannotBeFollowedIsOpaque(t *testing.T) {
	const branchToX0PlusX1, addX0X1, loop = 0xd61f0000, 0x8b010000, 0x14000000
	start := callOf("_objc_msgSend$start", 0)
	var nestedLoops []uint32
	for i := range 40 {
		// Each loop has a call at its start, and a test at its end.
		nestedLoops = slices.Insert(nestedLoops, i, callOf("_objc_msgSend$start", i), cbz0|uint32(-(79-2*i))&(1<<19-1)<<5)
	}
	for want, code := range map[string][]uint32{
		"code that cannot be read":       {start, udf},
		"a computed jump":                {addX0X1, branchToX0PlusX1},
		"code past the limits of size":   append(slices.Repeat([]uint32{nop}, 1<<16), ret),
		"a jump into a loop":             {cbz0 | 2<<5, callOf("_objc_msgSend$start", 1), callOf("_objc_msgSend$start", 2), loop | -2&(1<<26-1)},
		"code that is nested too deeply": slices.Concat(nestedLoops, []uint32{ret}),
	} {
		p := recovered(bytesOf(code...), nil)
		assert.Contains(t, opaqueTexts(p), want)
		assert.NoError(t, p.Validate(), want)
	}
}

func TestASwizzleThatNothingLeadsToKeepsItsPlace(t *testing.T) {
	// The code of a @catch is like this, as only the tables for unwinding lead to it.
	p := recovered(bytesOf(ret, callOf("_method_exchangeImplementations", 1), ret), nil, text)
	var calls []model.FunctionCall
	for node := range p.Nodes() {
		if call, ok := node.(model.FunctionCall); ok {
			calls = append(calls, call)
		}
	}
	want := model.CallOf("method_exchangeImplementations", model.Unknown{}, model.Unknown{})
	want.Pos.Address = text + 4
	assert.Equal(t, []model.FunctionCall{want}, calls)
}

func TestManyBranchesAndSlotsStayWithinTheBudget(t *testing.T) {
	const push = 0xa9bf07e0 // stp x0, x1, [sp, #-16]!
	for _, pattern := range [][]uint32{{push}, {push, cbz0 | 1<<5}, {cbz0 | 2<<5, nop}} {
		p := recovered(bytesOf(append(slices.Repeat(pattern, 60_000/len(pattern)), ret)...), nil)
		assert.Equal(t, []string{"code past the limits of size"}, opaqueTexts(p))
	}
}

func TestALongChainOfCallsIsRecovered(t *testing.T) {
	const length, callNext = 20_000, 0x94000003
	var starts []uint64
	for i := range uint64(length + 1) {
		starts = append(starts, text+16*i)
	}
	code := append(slices.Repeat([]uint32{cbz0 | 2<<5, callNext, ret, nop}, length), cbz0|1<<5, ret)
	p := recovered(bytesOf(code...), nil, starts...)
	assert.Len(t, p.Images[0].Files[0].Functions, length)
	assert.Empty(t, opaqueTexts(p))
}

// FuzzRecover checks that any bytes give a program that is valid, prints and runs.
func FuzzRecover(f *testing.F) {
	data := bytesOf(0, 0xff000000, 0x4000, 0, 0x1000, 0, 0x1800, 0, 1, 0xff000000, 0x40000000, 0, 0x4004, 0, 0x1800, 0, 0x1400, 0, 3, 0)
	// The seeds make a block on the stack, jump through a table, and go through a collection.
	f.Add(bytesOf(0xd10103ff, 0x10fec008, 0xf9400108, 0xf90003e8, 0x10ffff89, 0xa90107e9, 0xf90013e0, 0x910003e0, callOf("_objc_retainBlock", 8), callOf("_NSLog", 9), ret), data)
	f.Add(bytesOf(0xf1000c1f, 0x540000c8, 0x10fe7fc8, 0x10000089, 0x3860690a, 0x8b0a0929, 0xd61f0120, callOf("_objc_msgSend", 7), ret), data)
	f.Add(bytesOf(0xd10103ff, 0xf90003ff, 0x910003e2, callOf(imports[8], 3), 0xb40000a0, 0xf94007e8, 0xf9400100, callOf(imports[2], 7), 0x17fffffa, ret), data)
	// These call a function of Swift's, which makes an object, reads a table and throws.
	swift := slices.Concat([]uint32{0xd2800015, 0x9400000f, 0xb4000055, callOf("_NSLog", 3), ret}, slices.Repeat([]uint32{nop}, 11),
		[]uint32{0xb4000020, callOf(imports[10], 17), 0xf9000814, 0x10ff3da0, callOf(imports[11], 20), 0xf9400408, 0xd63f0100, callOf(imports[13], 23), 0xaa0003f5, ret})
	f.Add(bytesOf(swift...), append(data, 0))
	f.Fuzz(func(t *testing.T, code, data []byte) {
		p := recovered(code, data, text, text+64, text+128)
		require.NoError(t, p.Validate())
		require.NotEmpty(t, p.Source())
		if _, err := objc4.Launch(t.Context(), p, objc4.Options{Valid: true, MaxSteps: 2000}); err != nil {
			require.ErrorIs(t, err, objc4.ErrLimit)
		}
	})
}
