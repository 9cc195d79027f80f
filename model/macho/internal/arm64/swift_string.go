package arm64

import (
	"encoding/binary"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// A string of Swift's is two words. Up to 15 bytes stand in the words themselves,
// and a longer literal's second word leads to 32 bytes before its text. In a
// program, the second word is the text.
const (
	smallASCII   = 0xe
	largeLiteral = 0xd
	textBias     = 32
)

func isSmallString(second value) bool {
	return second.kind == number && uint64(second.n)>>60 == smallASCII
}

// largeString is for the instruction that sets the top bit of a literal's address.
func (f *function) largeString(op model.Operator, at, bit value) (second value, ok bool) {
	if !f.hasSwift || op != model.BitOr || at.kind != address || bit != constant(-1<<63) {
		return value{}, false
	}
	return f.named(swiftString, f.imageOf(at).textAt(uint64(at.n)+textBias)), true
}

// withStrings finds the strings among some adjacent words.
func (img *image) withStrings(words []value) []value {
	for i := 1; img.hasSwift && i < len(words); i++ {
		first, second := words[i-1], words[i]
		if first.kind != number || second.kind != number && second.kind != address {
			continue
		}
		if at := uint64(second.n)&^(1<<63) + textBias; uint64(first.n)>>60 == largeLiteral && textSections[img.sectionName(at)] {
			words[i] = img.named(swiftString, img.textAt(at))
		} else if isSmallString(second) {
			bytes := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(first.n)), uint64(second.n))
			words[i] = img.named(swiftString, strings.ToValidUTF8(string(bytes[:bytes[15]&0xf]), "\uFFFD"))
		}
	}
	return words
}

// foldStringCall is for the functions through which a string becomes a class or a selector.
func (f *function) foldStringCall(name string, x []value) (result value, ok bool) {
	text := func() value { return orUnknown(f.withStrings([]value{x[0], x[1]})[1]) }
	switch name {
	case "$sSS10FoundationE19_bridgeToObjectiveCSo8NSStringCyF":
		return text(), true
	case "$s10ObjectiveC8SelectorVyACSScfC", "$s10ObjectiveC8SelectorV13stringLiteralACSS_tcfC":
		return f.callNamed("NSSelectorFromString", text()), true
	case "$sSS10FoundationE36_unconditionallyBridgeFromObjectiveCySSSo8NSStringCSgFZ":
		f.secondResult = orUnknown(x[0])
		return unknownValue, true
	case "$s10ObjectiveC8SelectorV11descriptionSSvg":
		f.secondResult = f.callNamed("NSStringFromSelector", x[0])
		return unknownValue, true
	case "$ss11_StringGutsV4growyySiF":
		return value{}, true
	case "$sSS6appendyySSF":
		at := f.registers[contextRegister]
		old := f.withStrings([]value{f.load(at, wordSize), f.load(f.add(at, wordSize), wordSize)})[1]
		f.store(f.add(at, wordSize), wordSize, f.message(old, "stringByAppendingString:", text()))
		f.store(at, wordSize, unknownValue)
		return value{}, true
	}
	return value{}, false
}
