package source

import (
	"fmt"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// parser reads the tokens of one file by recursive descent. It knows where each
// bracket closes, so it can give up on a statement and go on after it.
type parser struct {
	*unit
	tokens []token
	// closers has, for each opening bracket, the index of the one that closes it.
	closers []int32
	at      int
	depth   int
	// failing tells the panic of fail from any other.
	failing bool
	scope
	// within is the @implementation that is being read, or nil.
	within *implementation
	// implemented has the classes whose @implementation has ended.
	implemented map[string]*implementation
	code        *code
	// firstLoose begins the first statement outside any function.
	firstLoose *token
	// blocks counts those of the method or function so far.
	blocks int
	// classAttributes stood before the @interface or @implementation that comes next.
	classAttributes attributes
	// wantsConstant is set where a const variable stands for its value.
	wantsConstant bool
	// saysMemory tells that the file has the pragma, which releases 1 and 2 did not know.
	saysMemory bool
}

func newParser(u *unit, tokens []token) *parser {
	// A precompiled header is read as ARC. Each file that imports it applies its own rule.
	u.file.Memory = model.ARC
	return &parser{unit: u, tokens: tokens, closers: matchBrackets(tokens), code: &code{}, implemented: map[string]*implementation{}}
}

// isQualified recognizes a name of C++, such as std::string.
func (t *token) isQualified() bool { return strings.IndexByte(t.text, ':') > 0 }

func (t *token) opens() bool  { return t.text == "(" || t.text == "[" || t.text == "{" }
func (t *token) closes() bool { return t.text == ")" || t.text == "]" || t.text == "}" }

func (p *parser) token() *token { return &p.tokens[p.at] }

// tokenAt gives endOfText for an index past the end.
func (p *parser) tokenAt(i int) *token  { return &p.tokens[min(i, len(p.tokens)-1)] }
func (p *parser) peek(ahead int) *token { return p.tokenAt(p.at + ahead) }
func (p *parser) is(text string) bool   { return p.tokens[p.at].text == text }

// atEnd reports whether the text or the enclosing bracket ends here.
func (p *parser) atEnd() bool { return p.token().kind == endOfText || p.token().closes() }

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail()
	}
}

func (p *parser) word() token {
	if p.token().kind != identifier || p.token().isQualified() {
		p.fail()
	}
	p.at++
	return p.tokens[p.at-1]
}

// after is the index past a token, or past all that a bracket encloses.
func (p *parser) after(i int) int {
	if i >= len(p.tokens)-1 {
		return len(p.tokens) - 1
	}
	return max(i, int(p.closers[i])) + 1
}

func (p *parser) skip() { p.at = p.after(p.at) }

func (p *parser) skipParentheses() {
	if p.is("(") {
		p.skip()
	}
}

// afterAngles is the index past a list such as <NSCopying> or <NSString *, id>
// at i, and i if there is none.
func (p *parser) afterAngles(i int) int {
	const longest = 400
	for end, depth := i, 0; p.tokenAt(i).text == "<" && end < i+longest; end = p.after(end) {
		switch t := p.tokenAt(end); t.text {
		case "<":
			depth++
		case ">", ">>":
			depth -= len(t.text)
		case ",", "*", ":", "(":
		default:
			if t.kind != identifier {
				return i
			}
		}
		if depth <= 0 {
			return end + 1
		}
	}
	return i
}

// descend counts one more level of syntax. The caller puts the depth back.
func (p *parser) descend() {
	p.depth++
	if p.depth > MaxNesting {
		refuse(*p.token(), "the code is nested past the limit of %d; move some of it into a function", MaxNesting)
	}
}

// fail ends the innermost attempt.
func (p *parser) fail() {
	p.failing = true
	panic("not understood")
}

// attempt reports whether parse understood the code. If not, all is as before,
// but that p.at is where it gave up.
func (p *parser) attempt(parse func()) (understood bool) {
	depth, scope, code, codeBefore := p.depth, p.mark(), p.code, *p.code
	defer func() {
		if !p.failing {
			return
		}
		p.failing = false
		_ = recover()
		p.leave(scope)
		p.depth, p.code, *code = depth, code, codeBefore
	}()
	parse()
	return true
}

// attemptIn is attempt on other tokens, which may be those of a layer.
func (p *parser) attemptIn(tokens []token, closers []int32, parse func()) {
	ownTokens, ownClosers, at := p.tokens, p.closers, p.at
	p.tokens, p.closers = tokens, closers
	p.attempt(parse)
	p.tokens, p.closers, p.at = ownTokens, ownClosers, at
}

// refuse ends the reading of a file with an error.
func refuse(at token, format string, args ...any) {
	panic(errorAt(at, format, args...))
}

func errorAt(at token, format string, args ...any) *model.Error {
	return &model.Error{File: at.file.name, Line: int(at.line), Column: int(at.column), Err: fmt.Errorf(format, args...)}
}

// catchRefusal is deferred, and turns a call of refuse into an error.
func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *model.Error:
		*err = cause
	default:
		panic(cause)
	}
}
