package source

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/objcspec/objcspec/model"
)

var privateName = regexp.MustCompile(`(?i)private|internal`)

// publicHeaders are those that the projects list. Where none does, they are all but those named as private.
func (b *build) publicHeaders() []*textFile {
	var headers []*textFile
	for _, path := range b.public {
		if header := b.headers.peek(path); header != nil {
			headers = append(headers, header)
		}
	}
	if b.public == nil {
		for _, header := range append(b.headers.imported(), b.givenHeaders()...) {
			if !privateName.MatchString(filepath.Base(header.path)) {
				headers = append(headers, header)
			}
		}
	}
	return headers
}

func (b *build) givenHeaders() (headers []*textFile) {
	for _, in := range b.inputs {
		if in.isHeader() {
			headers = append(headers, in.source)
		}
	}
	return headers
}

// add goes by the form of a header's text, with every branch of its #ifs, as it cannot know who imports it.
func (p *Public) add(header *textFile) {
	if !p.Known {
		*p = Public{Known: true, Methods: map[model.Impl]bool{}, Functions: map[string]bool{}}
	}
	var tokens []token
	inDirective := false
	for _, t := range tokensOf(header) {
		if t.startsLine {
			inDirective = t.text == "#"
		}
		if !inDirective {
			tokens = join(tokens, t, false)
		}
	}
	class := ""
	for i := 0; i+1 < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.text == "@interface":
			class = tokens[i+1].text
		case t.text == "@end":
			class = ""
		case t.text == "@property":
			i += p.addProperty(class, declarationAt(tokens, i))
		case (t.text == "+" || t.text == "-") && tokens[i+1].text == "(":
			i += p.addMethod(class, declarationAt(tokens, i))
		case t.text == "(":
			if i > 1 && tokens[i-1].kind == identifier && tokens[i-2].text != "@interface" {
				p.Functions[tokens[i-1].text] = true
			}
			i = closingParenthesis(tokens, i)
		case t.text == "{" && i > 0 && tokens[i-1].text == ")":
			// What the body of an inline function calls is not declared by that.
			for depth := 1; depth > 0 && i+1 < len(tokens); i++ {
				depth += strings.Count("{", tokens[i+1].text) - strings.Count("}", tokens[i+1].text)
			}
		}
	}
}

func declarationAt(tokens []token, start int) []token {
	end := start + 1
	for end < len(tokens) && tokens[end].text != ";" && tokens[end].text != "@end" {
		end++
	}
	return tokens[start:end]
}

// addMethod returns the index of the declaration's last token, as addProperty does.
func (p *Public) addMethod(class string, tokens []token) int {
	name, first := "", closingParenthesis(tokens, 1)+1
	for i := first; i < len(tokens); i++ {
		if tokens[i].text == "(" {
			i = closingParenthesis(tokens, i)
		} else if tokens[i].text == ":" && tokens[i-2].text == ")" && i-1 != first {
			name += ":"
		} else if tokens[i].text == ":" {
			name += tokens[i-1].text + ":"
		}
	}
	if name == "" && first < len(tokens) {
		name = tokens[first].text
	}
	sel := model.Minus(name)
	if tokens[0].text == "+" {
		sel = model.Plus(name)
	}
	p.Methods[model.Impl{Class: class, Sel: sel}] = true
	return len(tokens) - 1
}

func (p *Public) addProperty(class string, tokens []token) int {
	attributes, name := map[string]string{}, ""
	for i := 1; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.text == "(" && i == 1:
			end := closingParenthesis(tokens, i)
			for attribute := range strings.SplitSeq(strings.ReplaceAll(spell(tokens[2:end]), " ", ""), ",") {
				key, value, _ := strings.Cut(attribute, "=")
				attributes[key] = value
			}
			i = end
		case t.text == "(" && i+1 < len(tokens) && tokens[i+1].text != "^":
			i = closingParenthesis(tokens, i)
		case t.kind == identifier && !looksLikeMacro(t.text) && (i+1 == len(tokens) || tokens[i+1].text != "("):
			name = t.text
		}
	}
	if name == "" {
		return len(tokens) - 1
	}
	selector := model.Minus
	if _, isOfClass := attributes["class"]; isOfClass {
		selector = model.Plus
	}
	plain := newProperty(name)
	for key, accessor := range map[string]string{"getter": plain.getter, "setter": plain.setter} {
		if _, isReadOnly := attributes["readonly"]; key == "getter" || !isReadOnly {
			if attributes[key] != "" {
				accessor = attributes[key]
			}
			p.Methods[model.Impl{Class: class, Sel: selector(accessor)}] = true
		}
	}
	return len(tokens) - 1
}
