package source

import (
	"strings"
	"unicode"

	"github.com/objcspec/objcspec/model"
)

func (p *parser) statementOrOpaque() {
	start := p.at
	if !p.attempt(p.statement) {
		p.giveUp(start, func() { p.skipStatement(start) })
	}
}

// expressionOrOpaque reads up to a semicolon or a closing bracket. If that is
// not understood, only it is opaque, not its whole statement.
func (p *parser) expressionOrOpaque() model.Expr { return p.operandOrOpaque().expr }

func (p *parser) operandOrOpaque() (read operand) {
	read.expr = p.orOpaque(func() model.Expr {
		read = p.expression()
		return read.expr
	}, ";")
	return read
}

// orOpaque is expressionOrOpaque for any reader, and for one more token that ends what it reads.
func (p *parser) orOpaque(read func() model.Expr, end string) model.Expr {
	start := p.at
	ends := func() bool { return p.is(";") || p.is(end) || p.atEnd() }
	var e model.Expr
	understood := p.attempt(func() {
		e = read()
		if !ends() && !p.lacksSemicolon() {
			p.fail()
		}
	})
	if understood {
		return e
	}
	p.giveUp(start, func() {
		for p.at = start; !ends(); {
			p.skip()
		}
	})
	return unknownBecause("code that was not understood", p.position(p.tokens[start]))
}

// giveUp emits the code from start as opaque, up to where skip goes. Braces
// past the point of failure still get read, as they often hold plain code.
func (p *parser) giveUp(start int, skip func()) {
	failedAt := p.at
	skip()
	end := p.at
	var text []token
	var salvaged []model.Stmt
	for p.at = start; p.at < end; {
		t := *p.token()
		if p.at < failedAt || !p.holdsStatements() {
			text = append(text, t)
			p.at++
			continue
		}
		t.text = "{ … }"
		text = append(text, t)
		salvaged = append(salvaged, p.salvage(p.at == failedAt && p.tokens[start].kind == identifier))
	}
	if len(text) > 0 {
		p.emit(p.opaque(spell(text), p.tokens[start]))
	}
	p.emit(salvaged...)
}

func (p *parser) opaque(text string, at token) model.Opaque {
	p.doubt(at)
	return model.Opaque{Text: printable(text), Pos: p.position(at)}
}

func (p *parser) holdsStatements() bool {
	if !p.is("{") {
		return false
	}
	for i := p.at + 1; !p.tokens[i].closes(); i = p.after(i) {
		if p.tokens[i].text == ";" || statementKeywords[p.tokens[i].text] {
			return true
		}
	}
	return false
}

// salvage reads braces in opaque code. After a macro, as in FOR_EACH(x) { … },
// they may run in place. Any others are a block that the opaque code may call.
func (p *parser) salvage(inPlace bool) model.Stmt {
	p.descend()
	outer, pos := p.code, p.pos()
	var s model.Stmt
	if inPlace && outer.name != "" {
		s = model.If{Cond: model.Unknown{}, Then: p.braces(), Pos: pos}
	} else {
		p.code = &code{routine: outer.routine}
		p.code.name = blockName(outer.name, 1)
		s = model.Do{Expr: unknown(model.Block{Body: p.routineBody(), Pos: pos})}
	}
	p.code = outer
	p.depth--
	return s
}

// skipStatement goes to the end of a statement that began at start and failed here.
func (p *parser) skipStatement(start int) {
	failedAt := p.at
	for p.at = start; !p.atEnd(); {
		if p.at > start && p.at >= failedAt && p.beginsAnother() {
			return
		}
		isLast := p.is(";") && p.at >= failedAt
		p.skip()
		if isLast {
			return
		}
	}
}

// beginsAnother guesses whether a statement that lacks its semicolon ended before this token.
func (p *parser) beginsAnother() bool {
	next, previous := p.token(), &p.tokens[p.at-1]
	switch {
	case endsImplementation(*next) || next.text == "@property":
		return true
	case next.text == "else" || next.text == "catch":
		return false
	case previous.text == "}" && (next.kind == identifier || next.kind == atKeyword):
		return next.startsLine || p.peek(1).text != ";" // not the name in struct { … } name;
	case !next.startsLine:
		return false
	case next.text == "-" || next.text == "+":
		return p.code.name == ""
	case previous.kind == punctuator && !previous.closes() && previous.text != "..." && previous.text != ":":
		// A line that ends in an operator goes on, but a dot may end a sentence.
		return previous.text == "." && p.at > 1 && !p.tokens[p.at-2].closes()
	}
	return next.kind != punctuator && next.kind != stringLiteral || next.text == "[" || next.text == "..."
}

// printable keeps text that goes into messages to one harmless line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// excerpt is the start of a text, for a message.
func excerpt(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
