package source

import (
	"cmp"
	"strings"
)

// attributes are those of __attribute__ that change what runs.
type attributes struct {
	constructor, destructor, weak, overloadable bool
	// shared is __block.
	shared bool
	// direct is objc_direct on a method, and objc_direct_members on a class.
	direct, nonLazy, root bool
	hasPriority           bool
	priority              int
	cleanup, runtimeName  string
}

// with joins the attributes of two declarations of one thing.
func (a attributes) with(b attributes) attributes {
	return attributes{
		a.constructor || b.constructor, a.destructor || b.destructor, a.weak || b.weak, a.overloadable || b.overloadable, a.shared || b.shared,
		a.direct || b.direct, a.nonLazy || b.nonLazy, a.root || b.root,
		a.hasPriority || b.hasPriority, cmp.Or(a.priority, b.priority), cmp.Or(a.cleanup, b.cleanup), cmp.Or(a.runtimeName, b.runtimeName),
	}
}

func (p *parser) attribute(a *attributes) bool {
	if p.accept("__block") {
		a.shared = true
		return true
	}
	if !p.is("__attribute__") && !p.is("__attribute") {
		return false
	}
	p.at++
	if !p.is("(") {
		return true
	}
	end := p.after(p.at)
	for p.at += len("(("); p.at < end; p.skip() {
		switch strings.Trim(p.token().text, "_") {
		case "constructor":
			a.constructor = true
			p.priority(a)
		case "destructor":
			a.destructor = true
			p.priority(a)
		case "overloadable":
			a.overloadable = true
		case "weak":
			a.weak = true
		case "objc_direct", "objc_direct_members":
			a.direct = true
		case "objc_nonlazy_class":
			a.nonLazy = true
		case "objc_root_class":
			a.root = true
		case "cleanup":
			a.cleanup = p.peek(2).text
		case "objc_runtime_name":
			if name := p.peek(2); name.kind == stringLiteral {
				a.runtimeName = unescape(name.text)
			}
		}
	}
	p.at = end
	return true
}

func (p *parser) priority(a *attributes) {
	if word := p.at; p.peek(1).text == "(" {
		p.at++
		a.priority, a.hasPriority = p.constantInside()
		p.at = word
	}
}

func (p *parser) skipAttributes() {
	for more := true; more; {
		more = p.attribute(&attributes{}) || p.accept("__unused")
	}
}
