package source

import (
	"regexp"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// swiftNoise matches the comments and strings of Swift. A string with code in it is left alone.
var swiftNoise = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\[^(])*"`)

var swiftSwizzle = regexp.MustCompile(`\b(` + strings.Join(model.SwizzlingFunctions, "|") + `)\b`)

// swiftHelperCall matches a name that sounds like a helper's, if its arguments speak of a selector. The first group is set for a declaration.
var swiftHelperCall = regexp.MustCompile(`(func\s+)?\b(\w*wizzl\w*|aspect_hook\w*)\s*\((?:[^(){}]|\([^(){}]*\))*?(?:[sS]el|SEL)`)

func mayNameHelper(text string) bool {
	return strings.Contains(text, "wizzl") || strings.Contains(text, "aspect_hook")
}

// missSwift lists the lines of Swift that call the runtime, or hand selectors to a helper. There is no reader for Swift.
func (b *build) missSwift(file *textFile) {
	if !mentionsSwizzling(file.text) && !mayNameHelper(file.text) {
		return
	}
	code := swiftNoise.ReplaceAllStringFunc(plainText(file.text), func(noise string) string {
		return strings.Map(func(r rune) rune { return map[bool]rune{true: '\n', false: ' '}[r == '\n'] }, noise)
	})
	helpers, start := swiftHelperCall.FindAllStringSubmatchIndex(code, -1), 0
	for i, line := range strings.SplitAfter(code, "\n") {
		at := swiftSwizzle.FindStringIndex(line)
		for ; len(helpers) > 0 && helpers[0][4] < start+len(line); helpers = helpers[1:] {
			if isDeclaration := helpers[0][2] >= 0; at == nil && !isDeclaration {
				at = []int{helpers[0][4] - start, helpers[0][5] - start}
			}
		}
		if at != nil {
			b.miss(token{file: file, line: int32(i + 1), column: int32(at[0] + 1)}, InSwift,
				"%s is called in Swift, whose source is not read; audit the built framework, which can be read", line[at[0]:at[1]])
		}
		start += len(line)
	}
}
