package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lex appends the tokens of a file, and then endOfText. It takes any text,
// since what #if leaves out may hold anything.
func lex(file *textFile, tokens []token) []token {
	next := token{file: file, line: int32(file.linesBefore) + 1, column: 1, startsLine: true}
	for text := file.text; text != ""; {
		if text[0] == ' ' || text[0] == '\t' {
			next.column++
			next.spaceBefore = true
			text = text[1:]
			continue
		}
		if n := lineBreakLength(text); n > 0 {
			next.line, next.column = next.line+1, 1
			next.startsLine, next.spaceBefore = true, true
			text = text[n:]
			continue
		}
		if n := blankLength(text); n > 0 {
			next.movePast(text[:n])
			next.spaceBefore = true
			text = text[n:]
			continue
		}
		kind, n := scanToken(text)
		next.kind, next.text = kind, text[:n]
		if kind == foreign && next.text == "；" {
			next.kind, next.text = punctuator, ";" // as a Chinese or Japanese keyboard types it
		}
		if len(tokens) == min(cap(tokens), MaxTokens) {
			tokens = withRoom(tokens, next, len(file.text)-len(text))
		}
		tokens = append(tokens, next)
		if kind == stringLiteral {
			next.movePast(next.text)
		} else {
			next.column += int32(utf8.RuneCountInString(next.text))
		}
		next.startsLine, next.spaceBefore = false, false
		text = text[n:]
	}
	return append(tokens, token{startsLine: true}.placedAt(next))
}

// withRoom makes room for as many tokens as the bytes read so far suggest.
// Growing step by step would take a third of the time for a large file.
func withRoom(tokens []token, next token, read int) []token {
	const sample = 4096
	if len(tokens) >= MaxTokens {
		refuse(next, "the file is past the limit of %d tokens; split it", MaxTokens)
	}
	expected := min(sample, len(next.file.text))
	if len(tokens) >= sample {
		expected = int(1.2 * float64(len(tokens)) * float64(len(next.file.text)) / float64(read))
	}
	return append(make([]token, 0, min(expected, MaxTokens)), tokens...)
}

// movePast moves the token's place past a text that may have several lines.
func (t *token) movePast(text string) {
	if lastLine := strings.LastIndexAny(text, "\r\n") + 1; lastLine > 0 {
		t.line += int32(max(strings.Count(text, "\n"), strings.Count(text, "\r")))
		t.column, text = 1, text[lastLine:]
	}
	t.column += int32(utf8.RuneCountInString(text))
}

func lineBreakLength(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

// spliceLength measures a backslash that joins two lines.
func spliceLength(text string) int {
	rest := strings.TrimLeft(text[1:], " \t")
	if n := lineBreakLength(rest); n > 0 {
		return len(text) - len(rest) + n
	}
	return 0
}

// blankLength measures a comment, a splice or an unusual space. Text that was
// copied from a web page is full of those.
func blankLength(text string) int {
	switch c := text[0]; {
	case c == '/' && strings.HasPrefix(text, "//"):
		return lineLength(text)
	case c == '/' && strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	case c == '\\':
		return spliceLength(text)
	case c < ' ' || c >= utf8.RuneSelf:
		r, n := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return n
		}
	}
	return 0
}

// lineLength measures up to the first line break that is not spliced.
func lineLength(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n', '\r':
			return i
		case '\\':
			i += max(spliceLength(text[i:])-1, 0)
		}
	}
	return len(text)
}

func scanToken(text string) (tokenKind, int) {
	switch c := text[0]; {
	case isDigit(c), c == '.' && len(text) > 1 && isDigit(text[1]):
		return number, numberLength(text)
	case c == '"':
		return scanQuoted(text, stringLiteral, `"`, `"`)
	case c == 'R' && strings.HasPrefix(text, `R"`):
		return scanRaw(text)
	case c == '\'':
		return scanCharacter(text)
	case c == '/' && strings.HasPrefix(text, "/*"):
		return unclosed, len(text)
	case c >= utf8.RuneSelf && strings.HasPrefix(text, "“"):
		return scanQuoted(text, stringLiteral, "“", "”")
	}
	if n := wordLength(text); n > 0 {
		return identifier, n
	}
	if n := punctuatorLength(text); n > 0 {
		return punctuator, n
	}
	_, n := utf8.DecodeRuneInString(text)
	return foreign, n
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$' }

func wordLength(text string) int {
	for i, r := range text {
		if r < utf8.RuneSelf && (isLetter(byte(r)) || isDigit(byte(r))) {
			continue
		}
		if r < utf8.RuneSelf || !unicode.IsLetter(r) {
			return i
		}
	}
	return len(text)
}

func numberLength(text string) int {
	for i := 1; i < len(text); i++ {
		c, before := text[i], text[i-1]|0x20
		isSign := (c == '+' || c == '-') && (before == 'e' || before == 'p')
		isSeparator := c == '\'' && i+1 < len(text) && isDigit(text[i+1])
		if !isDigit(c) && !isLetter(c) && c != '.' && !isSign && !isSeparator {
			return i
		}
	}
	return len(text)
}

func scanQuoted(text string, kind tokenKind, opening, closing string) (tokenKind, int) {
	for i := len(opening); i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i += max(spliceLength(text[i:])-1, 1)
		case c == '\n' || c == '\r':
			return unclosed, i
		case c == closing[0] && strings.HasPrefix(text[i:], closing):
			return kind, i + len(closing)
		}
	}
	return unclosed, len(text)
}

// scanRaw reads C++'s R"x(…)x".
func scanRaw(text string) (tokenKind, int) {
	const longestOpening = 19
	delimiter, _, found := strings.Cut(text[2:min(len(text), longestOpening)], "(")
	if !found || strings.ContainsAny(delimiter, "\" \\\r\n") {
		return identifier, 1
	}
	closing := ")" + delimiter + `"`
	if end := strings.Index(text, closing); end >= 0 {
		return stringLiteral, end + len(closing)
	}
	return unclosed, len(text)
}

// scanCharacter tells a literal such as 'a' from an apostrophe. In the argument of a macro it may be long, as JavaScript's strings are.
func scanCharacter(text string) (tokenKind, int) {
	const longest = 1024
	kind, n := scanQuoted(text[:min(len(text), longest)], character, "'", "'")
	if kind == unclosed {
		return foreign, 1
	}
	return kind, n
}

func punctuatorLength(text string) int {
	switch text[0] {
	case '(', ')', '[', ']', '{', '}', ';', ',', ':', '?', '~', '@':
		return 1
	case '.', '-', '+', '&', '|', '*', '/', '%', '^', '<', '>', '=', '!', '#':
	default:
		return 0
	}
	switch text[:min(len(text), 3)] {
	case "...", "<<=", ">>=":
		return 3
	}
	switch text[:min(len(text), 2)] {
	case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##":
		return 2
	}
	return 1
}
