package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

type wireStmt struct {
	Op     string     `json:"op"`
	Idiom  string     `json:"idiom,omitzero"`
	To     string     `json:"to,omitzero"`
	Class  string     `json:"class,omitzero"`
	Sel    string     `json:"sel,omitzero"`
	With   string     `json:"with,omitzero"`
	Image  string     `json:"image,omitzero"`
	Thread string     `json:"thread,omitzero"`
	Body   []wireStmt `json:"body,omitempty"`
}

// keysOfOp lists what each op takes. Only "body" may be left out.
var keysOfOp = map[string][]string{
	"send":     {"to", "sel"},
	"if-self":  {"class", "body"},
	"once":     {"body"},
	"swizzle":  {"idiom", "class", "sel", "with"},
	"original": {},
	"dlopen":   {"image"},
	"list":     {"class", "sel"},
	"start":    {"thread"},
	"wait":     {"thread"},
}

func (w wireStmt) checkKeys() error {
	keys, known := keysOfOp[w.Op]
	if !known {
		return at("op", fmt.Errorf("unknown op %q; use one of %s", w.Op, strings.Join(slices.Sorted(maps.Keys(keysOfOp)), ", ")))
	}
	for _, k := range []struct {
		name  string
		given bool
	}{
		{"idiom", w.Idiom != ""}, {"to", w.To != ""}, {"class", w.Class != ""}, {"sel", w.Sel != ""}, {"with", w.With != ""},
		{"image", w.Image != ""}, {"thread", w.Thread != ""}, {"body", len(w.Body) > 0},
	} {
		switch taken := slices.Contains(keys, k.name); {
		case k.given && !taken:
			return at(k.name, fmt.Errorf("%s takes no %q; remove it (it takes %q)", w.Op, k.name, keys))
		case taken && !k.given && k.name != "body":
			return fmt.Errorf("%s lacks %q; add it (it takes %q)", w.Op, k.name, keys)
		}
	}
	return nil
}

func decodeBody(key string, body []wireStmt, nesting int) ([]Stmt, error) {
	if nesting > MaxNesting && len(body) > 0 {
		return nil, at(key, errTooDeep)
	}
	return decodeAll(key, body, func(w wireStmt) (Stmt, error) { return w.decodeNested(nesting) })
}

func (w wireStmt) decode() (Stmt, error) { return w.decodeNested(0) }

func (w wireStmt) decodeNested(nesting int) (Stmt, error) {
	if err := w.checkKeys(); err != nil {
		return nil, err
	}
	body, err := decodeBody("body", w.Body, nesting+1)
	switch w.Op {
	case "send":
		return w.decodeSend()
	case "if-self":
		return IfSelf{w.Class, body}, err
	case "once":
		return Once{body}, err
	case "swizzle":
		idiom, idiomErr := ParseIdiom(w.Idiom)
		sel, err := ParseSelector(w.Sel)
		return Swizzle{idiom, w.Class, sel, strings.TrimLeft(w.With[:1], "+-") + w.With[1:]}, firstError(at("idiom", idiomErr), at("sel", err))
	case "dlopen":
		return Dlopen{w.Image}, nil
	case "list":
		sel, err := ParseSelector(w.Sel)
		return List{w.Class, sel}, at("sel", err)
	case "start":
		return Start{w.Thread}, nil
	case "wait":
		return Wait{w.Thread}, nil
	}
	return Original{}, nil
}

func (w wireStmt) decodeSend() (Stmt, error) {
	if w.To != Self && w.To != "super" {
		sel, err := ParseSelector(w.Sel)
		return Send{w.To, sel}, at("sel", err)
	}
	if strings.ContainsAny(w.Sel[:1], "+-") {
		return nil, at("sel", fmt.Errorf("a message to %s has no sign, as the receiver decides it; write %q", w.To, w.Sel[1:]))
	}
	if w.To == Self {
		return SendSelf{w.Sel}, nil
	}
	return SendSuper{w.Sel}, nil
}

func (wireStmt) of(s Stmt) wireStmt { return encodeStmt(s) }

func encodeStmt(s Stmt) wireStmt {
	switch s := s.(type) {
	case Send:
		return wireStmt{Op: "send", To: s.To, Sel: s.Sel.String()}
	case SendSelf:
		return wireStmt{Op: "send", To: Self, Sel: s.Sel}
	case SendSuper:
		return wireStmt{Op: "send", To: "super", Sel: s.Sel}
	case IfSelf:
		return wireStmt{Op: "if-self", Class: s.Class, Body: encodeAll(s.Body, encodeStmt)}
	case Once:
		return wireStmt{Op: "once", Body: encodeAll(s.Body, encodeStmt)}
	case Swizzle:
		return wireStmt{Op: "swizzle", Idiom: s.Idiom.String(), Class: s.Class, Sel: s.Sel.String(), With: s.Sel.Side.String() + s.With}
	case Original:
		return wireStmt{Op: "original"}
	case Dlopen:
		return wireStmt{Op: "dlopen", Image: s.Image}
	case List:
		return wireStmt{Op: "list", Class: s.Class, Sel: s.Sel.String()}
	case Start:
		return wireStmt{Op: "start", Thread: s.Thread}
	case Wait:
		return wireStmt{Op: "wait", Thread: s.Thread}
	default:
		return wireStmt{} // A program that has more than shorthand is written as source.
	}
}
