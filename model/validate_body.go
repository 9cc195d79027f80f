package model

import (
	"errors"
	"fmt"
)

// scope is what surrounds a statement.
type scope struct {
	// class is empty outside a method.
	class string
	// nesting counts if-self and once, and depth all statements and expressions.
	nesting, depth int
	// inCatch allows a @throw without a value.
	inCatch bool
}

var errTooDeep = fmt.Errorf("statements are nested past the limit of %d; move some into a method", MaxNesting)

func (v *validator) checkBody(key string, body []Stmt, in scope) error {
	if in.nesting > MaxNesting && len(body) > 0 {
		return at(key, errTooDeep)
	}
	for i, s := range body {
		if err := v.checkStmt(s, in); err != nil {
			return atIndex(key, i, err)
		}
	}
	return nil
}

func (v *validator) checkStmt(s Stmt, in scope) error {
	inner := scope{in.class, in.nesting + 1, in.depth + 1, in.inCatch}
	switch s := s.(type) {
	case Send:
		return firstError(at("to", checkClassName(s.To)), at("sel", checkSelector(s.Sel)))
	case SendSelf:
		return firstError(at("to", in.needMethod("self")), at("sel", checkSelectorName(s.Sel)))
	case SendSuper:
		if in.class == Root {
			return at("to", errors.New("NSObject has no superclass; send to self, or move the method to a subclass"))
		}
		return firstError(at("to", in.needMethod("super")), at("sel", checkSelectorName(s.Sel)))
	case IfSelf:
		return firstError(in.needMethod("if-self"), at("class", checkClassName(s.Class)), v.checkBody("body", s.Body, inner))
	case Once:
		return v.checkBody("body", s.Body, inner)
	case Swizzle:
		if s.Idiom > Dynamic {
			return at("idiom", errors.New("unknown idiom; use one of Idioms()"))
		}
		return firstError(at("class", in.checkTarget(s.Class)), at("sel", checkSelector(s.Sel)), at("with", checkSelectorName(s.With)))
	case Original:
		return in.needMethod("original")
	case Dlopen:
		return at("image", v.checkLoadable(s.Image))
	case List:
		return firstError(at("class", in.checkTarget(s.Class)), at("sel", checkSelector(s.Sel)))
	case Start:
		if !v.started[s.Thread] {
			return at("thread", fmt.Errorf("unknown thread %q; add it to threads, or correct the name", s.Thread))
		}
		return nil
	case Wait:
		if !v.started[s.Thread] {
			return at("thread", fmt.Errorf("nothing starts thread %q; add a start statement for it, or remove the wait", s.Thread))
		}
		return nil
	default:
		return v.checkSyntax(s, in)
	}
}

func (in scope) needMethod(word string) error {
	if in.class == "" {
		return fmt.Errorf("%s is used outside a method; move the statement into a method", word)
	}
	return nil
}

func (in scope) checkTarget(class string) error {
	if class == Self {
		return in.needMethod(Self)
	}
	return checkClassName(class)
}
