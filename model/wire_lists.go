package model

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// wireList is a list that may be long. Each element is decoded as soon as it has
// been read, so that a large program is never held in both of its forms.
type wireList[W wireForm[W, V], V any] struct {
	values []V
	// fault is that of the element after the values. It waits, since the caller knows its path.
	fault error
}

// wireForm is the JSON form W of a V.
type wireForm[W, V any] interface {
	decode() (V, error)
	of(V) W
}

type (
	wireDefs = wireList[wireDef, Def]
	wireMain = wireList[wireStmt, Stmt]
)

func (l wireList[W, V]) decode(key string) ([]V, error) {
	return l.values, atIndex(key, len(l.values), l.fault)
}

func (l wireList[W, V]) IsZero() bool { return len(l.values) == 0 }

func (l wireList[W, V]) MarshalJSONTo(e *jsontext.Encoder) error {
	var form W
	return json.MarshalEncode(e, encodeAll(l.values, form.of))
}

func (l *wireList[W, V]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() != '[' {
		// The library takes null, and describes all else.
		return json.UnmarshalDecode(d, new([]W))
	}
	_, err := d.ReadToken()
	for wire := new(W); err == nil && d.PeekKind() != ']'; *wire = *new(W) {
		if err = json.UnmarshalDecode(d, wire); err == nil && l.fault == nil {
			l.add(*wire)
		}
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	return err
}

func (l *wireList[W, V]) add(wire W) {
	var value V
	if value, l.fault = wire.decode(); l.fault == nil {
		l.values = append(l.values, value)
	}
}
