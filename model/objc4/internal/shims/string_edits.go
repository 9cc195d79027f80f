package shims

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These cut and change strings for the methods in strings.go.

// edit is a change that a mutable string makes in place, and that another method gives as a new string.
type edit func(p *process, s string, a arguments) (edited string, known bool)

func (e edit) copying(p *process, s string, a arguments) value {
	if edited, known := e(p, s, a); known {
		return p.newText(edited)
	}
	return nil
}

func (e edit) inPlace(p *process, self value, a arguments) value {
	m, isMutable := payloadOf[*mutableString](self)
	if _, isConstant := self.(text); isConstant || isMutable && m.frozen {
		return p.raise(invalidArgument, "attempt to mutate an immutable string")
	} else if !isMutable || m.forgotten {
		return p.rt.CallUnknown("a change to a string", self, a)
	}
	edited, known := e(p, m.text, a)
	// Appending copies too, but a real string's does not, so only the growth counts.
	p.rt.Spend(max(len(edited)-len(m.text), 0))
	m.text, m.forgotten = edited, !known || len(edited) > model.MaxText
	p.rt.LogAccess(model.StepWrite, m.lasting, nil)
	return &unknown{}
}

func appendString(_ *process, s string, a arguments) (string, bool) {
	more, known := eval.TextOf(a.At(0))
	return s + more, known
}

func appendFormat(p *process, s string, a arguments) (string, bool) {
	more, known := formatText(p.rt, a)
	return s + more, known
}

func replaceOccurrences(_ *process, s string, a arguments) (string, bool) {
	old, oldKnown := eval.TextOf(a.At(0))
	replacement, replacementKnown := eval.TextOf(a.At(1))
	if old == "" || strings.Count(s, old)*len(replacement) > model.MaxText {
		return s, oldKnown && old == ""
	}
	return strings.ReplaceAll(s, old, replacement), replacementKnown
}

// These are the options of a search that the model knows.
const anyCase, literally, backwards = number(1), number(2), number(4)

func replaceOccurrencesInRange(p *process, s string, a arguments) (string, bool) {
	options, optionsKnown := eval.NumberOf(a.At(2))
	before, within, after, rangeKnown := p.cut(s, eval.FieldOf(a.At(3), 0), eval.FieldOf(a.At(3), 1))
	within, known := replaceOccurrences(p, within, a)
	return before + within + after, known && rangeKnown && optionsKnown && options&^literally == 0
}

func rangeOfString(_ *process, s string, a arguments) value {
	wanted, known := eval.TextOf(a.At(0))
	options, optionsKnown := eval.NumberOf(a.At(1))
	if !known || !optionsKnown || options&^(anyCase|literally|backwards) != 0 || options&anyCase != 0 && !isASCII(s+wanted) {
		return nil
	}
	if options&anyCase != 0 {
		s, wanted = strings.ToLower(s), strings.ToLower(wanted)
	}
	at := strings.Index(s, wanted)
	if options&backwards != 0 {
		at = strings.LastIndex(s, wanted)
	}
	if at < 0 || wanted == "" {
		return eval.NewStruct(notFound, number(0))
	}
	return eval.NewStruct(number(len(units(s[:at]))), number(len(units(wanted))))
}

// replaceRange takes a range and its replacement, which may be missing.
func replaceRange(p *process, s string, a arguments) (string, bool) {
	before, _, after, rangeKnown := p.cut(s, eval.FieldOf(a.At(0), 0), eval.FieldOf(a.At(0), 1))
	replacement, known := eval.TextOf(a.At(1))
	return before + replacement + after, known && rangeKnown
}

func units(s string) []uint16 { return utf16.Encode([]rune(s)) }

// cut takes a string apart around a range, which counts in UTF-16.
func (p *process) cut(s string, location, length value) (before, within, after string, known bool) {
	from, fromKnown := eval.NumberOf(location)
	count, countKnown := eval.NumberOf(length)
	if !fromKnown || !countKnown {
		return "", "", "", false
	}
	all := units(s)
	if from < 0 || count < 0 || from > number(len(all)) || count > number(len(all))-from {
		p.raise(outOfRange, "a range is beyond the bounds of a string of "+strconv.Itoa(len(all)))
	}
	return string(utf16.Decode(all[:from])), string(utf16.Decode(all[from : from+count])), string(utf16.Decode(all[from+count:])), true
}

func (p *process) piece(s string, known bool) value {
	if !known {
		return nil
	}
	return p.newText(s)
}
