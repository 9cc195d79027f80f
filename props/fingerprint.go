package props

import (
	"hash/maphash"
	"math/bits"
	"reflect"

	"github.com/objcspec/objcspec/model"
)

var fingerprintSeed = maphash.MakeSeed()

// fingerprint tells programs apart at a small part of the cost of writing them out.
func fingerprint(p model.Program) uint64 {
	var h hasher
	for _, img := range p.Images {
		h.flag(img.Missing)
		h.numbers(int(img.Kind), len(img.Files), len(img.Links))
		h.texts(img.Links...)
		for _, file := range img.Files {
			h.numbers(len(file.Defs))
			h.declarations(file)
		}
	}
	for d := range p.Defs() {
		h.texts(d.Class, d.Super, d.Category, d.Constructor)
		h.numbers(len(d.Methods), len(d.Properties))
		for i := range d.Methods {
			h.texts(d.Methods[i].Sel.Name)
			h.numbers(int(d.Methods[i].Sel.Side))
		}
	}
	for body := range p.Bodies() {
		h.numbers(len(*body))
	}
	for node := range p.Nodes() {
		if send, isSend := node.(model.Send); isSend {
			// Half of all statements are these, and reflection is slow.
			h.texts(send.To, send.Sel.Name)
			h.numbers(int(send.Sel.Side))
			continue
		}
		h.texts(reflect.TypeOf(node).String())
		h.ownFields(reflect.ValueOf(node))
	}
	h.numbers(p.MaxDepth, len(p.Schedule))
	h.numbers(p.Schedule...)
	h.numbers(p.Switches...)
	return uint64(h)
}

type hasher uint64

func (h *hasher) mix(n uint64) {
	high, low := bits.Mul64(uint64(*h)^n^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	*h = hasher(high ^ low)
}

func (h *hasher) numbers(numbers ...int) {
	for _, n := range numbers {
		h.mix(uint64(n))
	}
}

func (h *hasher) texts(texts ...string) {
	for _, text := range texts {
		h.mix(maphash.String(fingerprintSeed, text))
	}
}

func (h *hasher) flag(set bool) {
	if set {
		h.mix(1)
	} else {
		h.mix(0)
	}
}

func (h *hasher) declarations(file model.File) {
	for _, f := range file.Functions {
		h.texts(f.Name)
	}
	for _, v := range file.Variables {
		h.texts(v.Name)
	}
}

// ownFields hashes a node but for the nodes inside it, of which it notes only the number.
func (h *hasher) ownFields(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h.ownFields(v.Field(i))
		}
	case kind == reflect.String:
		h.texts(v.String())
	case kind == reflect.Slice:
		h.numbers(v.Len())
	case v.CanInt():
		h.mix(uint64(v.Int()))
	case v.CanUint():
		h.mix(v.Uint())
	default:
		h.flag(v.IsZero())
	}
}
