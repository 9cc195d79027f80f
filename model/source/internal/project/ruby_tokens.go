package project

import (
	"regexp"
	"strings"
	"sync"
)

type rubyKind uint8

const (
	rubyMark rubyKind = iota // punctuation, or the end of a line
	rubyWord
	rubyText     // a string as it stands, or a symbol
	rubyTemplate // a string in which #{…} is replaced
	rubyWords    // %w[…]
	rubyCommand  // `…`
)

type rubyToken struct {
	kind rubyKind
	text string
}

var (
	rubyName    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\w$@]+[?!]?`) })
	rubyHeredoc = regexp.MustCompile(`^<<[-~]?['"]?([A-Z_]+)['"]?`)
	rubyPercent = regexp.MustCompile(`^%[wWqQi]?[\[({]`)
	rubyOps     = regexp.MustCompile(`^(=>|==|!=|>=|<=|=~|\+=|<<|::|&&|\|\|=?)`)
)

func scanRuby(text string) (tokens []rubyToken) {
	// heredocs are the tokens whose text begins on the next line.
	var heredocs []int
	for text != "" {
		token, length := rubyToken{}, 1
		head := text[:min(len(text), 200)]
		switch c := text[0]; {
		case c == ' ' || c == '\t':
			text = text[1:]
			continue
		case strings.HasPrefix(text, "\\\n"):
			text = text[2:]
			continue
		case c == '#':
			text = text[lineEnd(text):]
			continue
		case strings.HasPrefix(text, "\n=begin"):
			_, text, _ = strings.Cut(text, "\n=end")
			continue
		case c == '\n' || c == ';':
			token.text, text, length = "\n", text[1:], 0
			for _, i := range heredocs {
				tokens[i].text, text = cutHeredoc(text, tokens[i].text)
			}
			heredocs = nil
		case c == '\'' || c == '"' || c == '`':
			token.kind = map[byte]rubyKind{'\'': rubyText, '"': rubyTemplate, '`': rubyCommand}[c]
			token.text, length = rubyString(text, c)
		case c == '%' && rubyPercent.MatchString(head):
			opening := rubyPercent.FindString(head)
			token.text, length = rubyString(text[len(opening)-1:], map[byte]byte{'[': ']', '(': ')', '{': '}'}[opening[len(opening)-1]])
			if token.kind, length = rubyTemplate, length+len(opening)-1; strings.ContainsAny(opening, "wWi") {
				token.kind = rubyWords
			}
		case c == '<' && rubyHeredoc.MatchString(head):
			m := rubyHeredoc.FindStringSubmatch(head)
			token, length, heredocs = rubyToken{rubyText, m[1]}, len(m[0]), append(heredocs, len(tokens))
		case c == ':' && rubyName().MatchString(head[1:]):
			token = rubyToken{rubyText, rubyName().FindString(head[1:])}
			length += len(token.text)
		case rubyName().MatchString(head):
			token = rubyToken{rubyWord, rubyName().FindString(head)}
			length = len(token.text)
		default:
			length = max(len(rubyOps.FindString(head)), 1)
			token.text = text[:length]
		}
		tokens, text = append(tokens, token), text[length:]
	}
	return tokens
}

func lineEnd(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return end
	}
	return len(text)
}

func cutHeredoc(text, terminator string) (body, rest string) {
	at := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == terminator {
			return text[:at], text[at+len(line):]
		}
		at += len(line)
	}
	return text, ""
}

// rubyString reads from an opening mark to its closer. Quotes inside #{…} do not end it.
func rubyString(text string, closer byte) (content string, length int) {
	var b strings.Builder
	for i, depth := 1, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			if i++; text[i] == 'n' && closer == '"' {
				b.WriteByte('\n')
				continue
			} else if closer == '\'' && text[i] != '\'' && text[i] != '\\' {
				b.WriteByte('\\')
			}
		case c == closer && depth == 0:
			return b.String(), i + 1
		case c == '{' && closer != '\'' && (text[i-1] == '#' || depth > 0):
			depth++
		case c == '}' && depth > 0:
			depth--
		}
		b.WriteByte(text[i])
	}
	return b.String(), len(text)
}
