package source

import (
	"github.com/objcspec/objcspec/model"
)

// routine is the method or function around the code that is being read.
type routine struct {
	// name is what __func__ gives. It is empty outside any routine.
	name                       string
	isMethod, isInstanceMethod bool
	side                       model.Side
	// pos is zero outside any routine.
	pos model.Pos
	// parameters is the index of a function's (.
	parameters int
}

// code is the state of the innermost method, function or block.
type code struct {
	routine
	// body is the innermost list of statements, so far.
	body []model.Stmt
	// discarded is the index of the expression whose value nothing uses.
	discarded int
	// mayBeSkipped is above 0 in an expression that does not run exactly once when its statement does.
	mayBeSkipped int
	// Where break and continue go. They are nil where there is no such place.
	breaks, continues *jump
	hasGoto           bool
	// result is the type that a return converts to. A block may infer it from its first one.
	result       cType
	infersResult bool
	// lastType is that of the latest statement that was an expression.
	lastType cType
}

func (p *parser) emit(statements ...model.Stmt) { p.code.body = append(p.code.body, statements...) }

func (p *parser) emitGroup(body []model.Stmt) {
	if len(body) > 0 {
		p.emit(model.Group{Body: body})
	}
}

// collect returns the statements that read emits, which are a scope of their own.
func (p *parser) collect(read func()) []model.Stmt {
	outer, scope := p.code.body, p.mark()
	p.code.body = nil
	read()
	body := p.code.body
	p.code.body = outer
	p.leave(scope)
	return body
}

func (p *parser) braces() []model.Stmt {
	p.expect("{")
	return p.collect(func() {
		for !p.accept("}") {
			p.statementOrOpaque()
		}
	})
}

// branch reads the body of an if or a loop.
func (p *parser) branch() []model.Stmt {
	if p.is("{") {
		return p.braces()
	}
	if p.atEnd() {
		p.fail()
	}
	return p.collect(p.statementOrOpaque)
}

// routineBody reads the braces of a method, function or block.
func (p *parser) routineBody() []model.Stmt {
	body := p.braces()
	if p.code.hasGoto {
		return p.withReachableLabels(body, map[string]int{})
	}
	return body
}

var statementKeywords = setOf("if else while do for switch case default break continue return goto")

func (p *parser) statement() {
	p.descend()
	switch p.token().text {
	case ";":
		p.at++
	case "{":
		p.emitGroup(p.braces())
	case "if":
		p.ifStatement()
	case "while":
		p.whileStatement()
	case "do":
		p.doStatement()
	case "for":
		p.emitGroup(p.collect(p.forStatement))
	case "switch":
		p.emitGroup(p.collect(p.switchStatement))
	case "break", "continue", "return", "goto", "@throw":
		p.jumpStatement()
	case "@try":
		p.tryStatement()
	case "@autoreleasepool":
		p.at++
		p.emit(model.Pool{Body: p.braces()})
	case "@synchronized":
		pos := p.pos()
		p.at++
		p.emit(model.Synchronized{Object: p.condition(), Body: p.braces(), Pos: pos})
	case "@weakify", "@strongify", "@unsafeify":
		p.weakify()
	default:
		p.simpleStatement()
	}
	p.depth--
}

func (p *parser) simpleStatement() {
	switch first := p.token(); {
	case first.kind == identifier && p.peek(1).text == ":" && p.peek(2).text != ":" && !statementKeywords[first.text]:
		p.emit(model.Label{Name: first.text})
		p.at += 2
	case p.startsDeclaration():
		p.declaration()
	case p.isLoneWord():
		p.fail()
	default:
		p.code.discarded = p.at
		e := p.expression()
		p.endStatement()
		p.code.lastType = e.typ
		p.emit(model.Do{Expr: e.expr})
	}
}

// isLoneWord reports whether the statement is only a name that is not declared: a macro, or prose.
func (p *parser) isLoneWord() bool {
	next := p.peek(1)
	isAlone := next.text == ";" || next.text == "}" || next.startsLine && (next.kind != punctuator || next.text == "[")
	return p.token().kind == identifier && isAlone && p.lookUp(p.token().text) == nil
}

// endStatement does without the semicolon at the end of a line, which an
// unknown macro may hold.
func (p *parser) endStatement() {
	if !p.accept(";") && !p.is("}") && !p.lacksSemicolon() {
		p.fail()
	}
}

// lacksSemicolon reports whether another statement seems to begin on a new line.
func (p *parser) lacksSemicolon() bool {
	next := p.token()
	return next.startsLine && (next.kind != punctuator || next.text == "[")
}

// condition reads an expression in parentheses.
func (p *parser) condition() model.Expr {
	p.expect("(")
	cond := p.expressionOrOpaque()
	p.expect(")")
	return cond
}

func (p *parser) ifStatement() {
	s := model.If{Pos: p.pos()}
	p.at++
	s.Cond = p.condition()
	s.Then = p.branch()
	if p.accept("else") {
		s.Else = p.branch()
	}
	p.emit(s)
}
