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
	for i := range p.Images {
		h.image(&p.Images[i])
	}
	for _, thread := range p.Threads {
		h.body(thread.Body)
	}
	h.body(p.Main)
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

// texts goes byte by byte, which is faster for names as short as these.
func (h *hasher) texts(texts ...string) {
	for _, text := range texts {
		h.numbers(len(text))
		for i := range len(text) {
			h.mix(uint64(text[i]))
		}
	}
}

func (h *hasher) flag(set bool) {
	if set {
		h.mix(1)
	} else {
		h.mix(0)
	}
}

func (h *hasher) image(img *model.Image) {
	h.flag(img.Missing)
	h.numbers(int(img.Kind), len(img.Files), len(img.Links))
	h.texts(img.Links...)
	for i := range img.Files {
		h.file(&img.Files[i])
	}
}

func (h *hasher) file(file *model.File) {
	h.numbers(len(file.Defs))
	for i := range file.Defs {
		h.definition(&file.Defs[i])
	}
	for _, f := range file.Functions {
		h.texts(f.Name)
		h.body(f.Body)
	}
	for _, v := range file.Variables {
		h.texts(v.Name)
		if v.Value != nil {
			h.body([]model.Stmt{model.Do{Expr: v.Value}})
		}
	}
}

func (h *hasher) definition(d *model.Def) {
	h.texts(d.Class, d.Super, d.Category, d.Constructor)
	h.numbers(len(d.Methods), len(d.Properties))
	h.body(d.Body)
	for i := range d.Methods {
		h.selector(d.Methods[i].Sel)
		h.body(d.Methods[i].Body)
	}
}

func (h *hasher) selector(sel model.Selector) {
	h.texts(sel.Name)
	h.numbers(int(sel.Side))
}

func (h *hasher) body(body []model.Stmt) {
	h.numbers(len(body))
	for node := range model.Nodes(body) {
		if send, isSend := node.(model.Send); isSend {
			// Half of all statements are these, and reflection is slow.
			h.texts(send.To)
			h.selector(send.Sel)
		} else {
			h.mix(maphash.Comparable(fingerprintSeed, reflect.TypeOf(node)))
			h.ownFields(reflect.ValueOf(node))
		}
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
