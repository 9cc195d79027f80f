package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// declareFunction joins a declaration to those before it.
func (p *parser) declareFunction(s specifiers, d declarator) *symbol {
	f := p.fileSymbol(d.name.text)
	if f == nil || f.kind != functionSymbol {
		f = &symbol{kind: functionSymbol, value: model.FunctionRef(d.name.text), typ: d.typ}
		p.declare(d.name.text, f)
	}
	f.static = f.static || s.static
	f.attributes = f.with(d.attributes).with(s.attributes)
	return f
}

func (p *parser) defineFunction(s specifiers, d declarator) {
	f := p.declareFunction(s, d)
	p.isObjectiveC = p.isObjectiveC || s.typ.kind != model.Untyped
	body, within := p.at, p.within
	p.skip()
	if d.name.file == p.source || f.used || f.constructor {
		p.function(f, d, body, d.name.file != p.source)
		return
	}
	// Each file that imports a header gets a copy of its functions, but only of those that it uses.
	tokens, closers := p.tokens, p.closers
	f.define = func(user *parser) {
		own := f
		if user != p {
			own = user.fileSymbol(d.name.text)
		}
		user.within = within
		user.attemptIn(tokens, closers, func() { user.function(own, d, body, true) })
	}
}

func (p *parser) function(f *symbol, d declarator, body int, inHeader bool) {
	read := model.Function{Name: d.name.text, Static: f.static || inHeader, Result: d.typ.innerType().kind, Pos: p.position(d.name), Weak: f.weak}
	p.inRoutine(routine{name: read.Name, parameters: d.parameters, pos: read.Pos}, func() {
		p.at = d.parameters
		d.typ.fields, p.code.result = p.parameterTypes(), d.typ.innerType()
		read.Params, read.Signature = p.declareParameters(d.typ.fields), d.typ.signature("")
		p.at = body
		read.Body = p.routineBody()
	})
	switch {
	case p.functions[read.Name] && f.overloadable && p.overload(read):
		p.note(d.name, "%s() is overloaded, so a call of it is not followed", read.Name)
	case p.functions[read.Name]:
		p.note(d.name, "%s() is defined again, and the first one is taken", read.Name)
	case f.constructor:
		p.constructors = append(p.constructors, constructor{read, f})
	default:
		if f.destructor {
			read.Static = false
			p.destructors = append(p.destructors, read.Name)
		}
		p.file.Functions = append(p.file.Functions, read)
	}
	p.functions[read.Name] = true
}

// overload is for a function that has the name of another in its file, as clang's overloadable allows.
// Which a call means is not known, so neither runs. Their code stays, for an audit to list what swizzles in it.
func (p *parser) overload(f model.Function) bool {
	i := slices.IndexFunc(p.file.Functions, func(first model.Function) bool { return first.Name == f.Name })
	if i < 0 {
		return false
	}
	first, unknown := &p.file.Functions[i], model.Opaque{Text: "one of several overloads", Pos: p.file.Functions[i].Pos}
	if len(first.Body) == 0 || first.Body[0] != model.Stmt(unknown) {
		first.Body = []model.Stmt{unknown, model.ReturnStmt{Value: model.Unknown{}}, model.Group{Body: first.Body}}
	}
	first.Body = append(first.Body, model.Group{Body: f.Body})
	return true
}

// signature is __PRETTY_FUNCTION__ in a function of plain types: "int main(int, char **)".
func (p *parser) signature(open int) string {
	var types []string
	for start, i := open+1, open+1; i < p.after(open); i = p.after(i) {
		if p.tokens[i].text == "," || p.tokens[i].text == ")" {
			types, start = append(types, spellType(p.tokens[start:i])), i+1
		}
	}
	first := open - 1
	for first > 0 && (p.tokens[first-1].text == "*" || p.tokens[first-1].kind == identifier && !specifierKeywords[p.tokens[first-1].text]) {
		first--
	}
	result := spellType(p.tokens[first:open])
	if !strings.HasSuffix(result, "*") {
		result += " "
	}
	return result + p.tokens[open-1].text + "(" + strings.Join(types, ", ") + ")"
}

// spellType writes a declaration without its name.
func spellType(declaration []token) string {
	var words []string
	stars := ""
	for _, t := range declaration {
		if t.kind == identifier || t.text == "..." {
			words = append(words, t.text)
		} else if t.text == "*" || t.text == "[" {
			stars += "*"
		}
	}
	return strings.TrimSpace(strings.Join(words[:max(len(words)-1, min(len(words), 1))], " ") + " " + stars)
}

type constructor struct {
	function model.Function
	symbol   *symbol
}

// inRoutine reads a method or a function.
func (p *parser) inRoutine(r routine, read func()) {
	outer, scope := p.code, p.mark()
	p.code, p.blocks = &code{routine: r}, 0
	read()
	p.code = outer
	p.leave(scope)
}
