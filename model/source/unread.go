package source

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

func placeOf(t token) Place { return Place{printable(t.file.name), int(t.line), int(t.column)} }

// miss records a place that swizzles, or may, and is not in the program.
func (b *build) miss(at token, cause Cause, format string, args ...any) {
	b.survey.Unread = append(b.survey.Unread, Unread{placeOf(at), cause, printable(fmt.Sprintf(format, args...))})
}

// missSecond is told of a definition that gives way to another of its name.
func (b *build) missSecond(at token, name string, bodies ...[]model.Stmt) {
	m := model.MentionsOf(slices.Concat(bodies...))
	if len(m.Swizzles) > 0 || slices.ContainsFunc(slices.Concat(m.Called, m.Sent), soundsLikeSwizzling) {
		b.miss(at, DefinedTwice, "this second %s swizzles, and is left out; audit it apart, or leave out the other with -exclude", name)
	}
}

// plainText ends each line in \n.
func plainText(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// firstSwizzle finds a call outside comments and directives. That of a helper counts too, but not in a header, which would only declare it.
func firstSwizzle(file *textFile) (call token, found bool) {
	mayCallHelper := !isHeaderName(file.path) && mayNameHelper(file.text)
	if !mentionsSwizzling(file.text) && !mayCallHelper {
		return token{}, false
	}
	tokens, inDirective := tokensOf(file), false
	for i, t := range tokens {
		if t.startsLine {
			inDirective = t.text == "#"
		}
		if !inDirective && (namesSwizzling(t) || mayCallHelper && t.kind == identifier && soundsLikeSwizzling(t.text) && isCalled(tokens, i)) {
			return t, true
		}
	}
	return token{}, false
}

// missOthers looks through the files that belong to the input, and that no part of the program came from.
func (b *build) missOthers() {
	for _, path := range slices.Concat(b.swift, b.strays) {
		file, err := readTextFile(path)
		if err != nil {
			b.miss(token{file: &textFile{name: path}}, SkippedFile, "the file cannot be read: %v", err)
		} else if !slices.Contains(b.strays, path) {
			b.missSwift(file)
		} else if call, found := firstSwizzle(file); found {
			b.miss(call, SkippedFile, "this file swizzles, and is in no target that was read; name it too, or leave it out with -exclude")
		}
	}
	for _, path := range b.ownHeaders {
		if header := b.headers.peek(path); header != nil && !header.isImported.Load() {
			if call, found := firstSwizzle(header); found {
				b.miss(call, SkippedFile, "this header swizzles, and no file that was read imports it; name one that does")
			}
		}
	}
}

// texts are the source files, and the headers that they import.
func (b *build) texts() []*textFile {
	var files []*textFile
	for _, in := range b.inputs {
		if !in.isHeader() {
			files = append(files, in.source)
		}
	}
	return append(files, b.headers.imported()...)
}

// In Shift-JIS and Big5 the second byte of a character may be that of a backslash.
var splicedComment = regexp.MustCompile(`//.*[^\x00-\x7f]\\\n[ \t]*[^ \t\n/]`)

func (b *build) missSpliced(file *textFile) {
	if !strings.Contains(file.text, "\\\n") && !strings.Contains(file.text, "\\\r") {
		return
	}
	text, line, counted := plainText(file.text), file.linesBefore+1, 0
	for _, at := range splicedComment.FindAllStringIndex(text, -1) {
		line, counted = line+strings.Count(text[counted:at[1]], "\n"), at[1]
		b.miss(token{file: file, line: int32(line), column: 1}, SplicedComment,
			"the comment above ends in the byte of a backslash, so it takes this line too, as it does for clang; save the file as UTF-8")
	}
}

const ignoreMark = "objcspec:ignore"

var ignoreComment = regexp.MustCompile(`(?://+|/\*+)\s*` + ignoreMark + `\b:?[ \t]*([\w-]*):?(.*?)(?:\*/|$)`)

func ignoresIn(file *textFile) (ignores []Ignore) {
	if !strings.Contains(file.text, ignoreMark) {
		return nil
	}
	tokens := tokensOf(file)
	for i, line := range strings.Split(plainText(file.text), "\n") {
		at := ignoreComment.FindStringSubmatchIndex(line)
		if at == nil || tokens == nil {
			continue
		}
		here := token{file: file, line: int32(file.linesBefore + i + 1), column: int32(at[0] + 1)}
		next, _ := slices.BinarySearchFunc(tokens, here.line, func(t token, line int32) int { return cmp.Compare(t.line, line) })
		ignores = append(ignores, Ignore{placeOf(here), line[at[2]:at[3]], printable(strings.TrimSpace(line[at[4]:at[5]])), int(tokens[min(next, len(tokens)-1)].line)})
	}
	return ignores
}
