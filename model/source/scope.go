package source

import (
	"strconv"

	"github.com/objcspec/objcspec/model"
)

type symbolKind uint8

const (
	variableSymbol symbolKind = iota
	functionSymbol
	constantSymbol
	classSymbol
	typeSymbol
	// Selectors are no symbols, but are checked for spelling in the same way.
	sentSelector
	namedSelector
	// Methods and protocols have keys that no name can be.
	methodSymbol
	protocolSymbol
)

// symbol is what a name stands for.
type symbol struct {
	kind  symbolKind
	value model.Expr
	typ   cType
	local bool
	used  bool
	// static and attributes come from a prototype, and hold for the definition.
	static bool
	attributes
	// constant is the value of a const number.
	constant model.Expr
	protocol *protocol
	// define reads a definition in a header. It is called only if the name is used.
	define func(*parser)
}

func (s *symbol) isType() bool { return s.kind == typeSymbol || s.kind == classSymbol }

// scope holds the local names. Those of the file are in its unit.
type scope struct {
	locals map[string]*symbol
	// hidden has, for each local name in turn, what it meant before.
	hidden []hiddenSymbol
	// fresh counts the names that the reader has made up.
	fresh int
	// wanted are the definitions in headers that the file has turned out to use.
	wanted []definition
}

type definition struct {
	name string
	read func(*parser)
}

type hiddenSymbol struct {
	name   string
	symbol *symbol
}

func (s *scope) mark() int { return len(s.hidden) }

// leave forgets the names that were declared since a mark.
func (s *scope) leave(mark int) {
	for len(s.hidden) > mark {
		last := s.hidden[len(s.hidden)-1]
		s.locals[last.name], s.hidden = last.symbol, s.hidden[:len(s.hidden)-1]
	}
}

func (p *parser) declare(name string, s *symbol) {
	if p.code.name == "" && !s.local {
		p.symbols[name] = s
		return
	}
	if p.locals == nil {
		p.locals = map[string]*symbol{}
	}
	s.local = true
	p.hidden = append(p.hidden, hiddenSymbol{name, p.locals[name]})
	p.locals[name] = s
}

func (p *parser) declareLocal(name string, t cType) *symbol {
	s := &symbol{value: model.Var(name), typ: t, local: true}
	p.declare(name, s)
	return s
}

func (p *parser) declareClass(name string) {
	if s := p.symbols[name]; s != nil && s.kind == classSymbol && s.typ.name == name {
		return
	}
	p.symbols[name] = &symbol{kind: classSymbol, value: model.ClassRef(name), typ: cType{shape: undeclared, name: name, isClass: true}}
}

func (p *parser) freshName(stem string) string {
	for {
		p.fresh++
		if name := stem + "_" + strconv.Itoa(p.fresh); p.lookUp(name) == nil {
			return name
		}
	}
}

// lookUp returns nil for a name that is not declared.
func (p *parser) lookUp(name string) *symbol {
	if s := p.locals[name]; s != nil {
		return s
	}
	if p.code.isInstanceMethod {
		if s := p.within.ivars[name]; s != nil {
			return s
		}
	}
	if s := systemSymbols[name]; s != nil {
		return s
	}
	if s := p.fileSymbol(name); s != nil {
		return s
	}
	p.onSymbols.add(name, p.token().file)
	if s := p.elsewhere.symbols[name]; s != nil {
		// Other files are being read with it, so it must not change.
		return &symbol{kind: s.kind, value: s.value, typ: s.typ}
	}
	return nil
}
