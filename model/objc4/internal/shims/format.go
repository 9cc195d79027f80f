package shims

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

var conversion = regexp.MustCompile(`%([-+ #0]*\d{0,3})(?:\.\d+)?(?:hh|h|ll|l|q|z|t|j|L)?([@%a-zA-Z])`)

// format fills in a format string. What is not known is written as "?".
func format(a arguments) (s string, known bool) {
	pattern, known := plain(a)
	if !known {
		return "?", false
	}
	next, length := 0, 0
	s = conversion.ReplaceAllStringFunc(pattern, func(match string) string {
		parts := conversion.FindStringSubmatch(match)
		if parts[2] == "%" {
			return "%"
		}
		next++
		piece, pieceKnown := formatValue(a.At(next), parts[1], parts[2])
		length += len(piece)
		if length > model.MaxText {
			piece, pieceKnown = "?", false
		}
		known = known && pieceKnown
		return piece
	})
	return s, known
}

func formatValue(v value, flags, verb string) (s string, known bool) {
	n, isNumber := eval.NumberOf(v)
	switch {
	case verb == "@" || verb == "s":
		_, isText := eval.TextOf(v)
		_, isObject := v.(*object)
		return eval.Describe(v), !eval.IsUnknown(v) && (isText || !isObject)
	case isNumber && strings.Contains("diuD", verb):
		return fmt.Sprintf("%"+flags+"d", n), true
	case isNumber && strings.Contains("xXoc", verb):
		return fmt.Sprintf("%"+flags+verb, n), true
	}
	return "?", false
}
