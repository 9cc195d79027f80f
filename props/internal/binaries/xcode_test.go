package binaries

import (
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/macho"
)

// unmerged is an image as it was before the linker, by its symbols. They say in
// which category each method was written, and code lies in the order of the input files.
func unmerged(img model.Image) model.Image {
	var defs []model.Def
	for d := range img.Defs() {
		parts := map[string]*model.Def{d.Category: {Class: d.Class, Super: d.Super, Category: d.Category}}
		for _, m := range d.Methods {
			category := d.Impl(m).Category
			if parts[category] == nil {
				parts[category] = &model.Def{Class: d.Class, Category: category}
			}
			parts[category].Methods = append(parts[category].Methods, model.Method{Sel: m.Sel, Pos: m.Pos})
		}
		for _, part := range parts {
			if !d.IsConstructor() {
				defs = append(defs, *part)
			}
		}
	}
	start := func(d model.Def) (address uint64) {
		for _, m := range d.Methods {
			address = min(cmp.Or(address, m.Pos.Address), m.Pos.Address)
		}
		return address
	}
	slices.SortStableFunc(defs, func(a, b model.Def) int { return cmp.Compare(start(a), start(b)) })
	return model.Image{Name: img.Name, Files: model.Files(defs...)}
}

// effects is what a linker decides: each class's methods, the order of the
// classes with +load, and the categories in order with their methods.
type effects struct {
	methods                map[string][]string
	classLoads, categories []string
}

func effectsOf(img model.Image) effects {
	e := effects{methods: map[string][]string{}}
	for d := range img.Defs() {
		for _, m := range d.Methods {
			list := d.String() + " " + m.Sel.String()[:1]
			e.methods[list] = append(e.methods[list], d.Impl(m).String())
		}
		if d.IsCategory() && len(d.Methods) > 0 {
			e.categories = append(e.categories, d.String())
		} else if d.Implements(model.Load) {
			e.classLoads = append(e.classLoads, d.Class)
		}
	}
	return e
}

// Xcode's linker cannot be run here, so its stage is held against what it left.
func TestXcodeStageExplainsABinary(t *testing.T) {
	name := os.Getenv("OBJCSPEC_BINARY")
	if name == "" {
		t.Skip("set OBJCSPEC_BINARY to an unstripped binary that Xcode 15 or later linked")
	}
	app, moved := read(t, name, macho.Options{Arch: os.Getenv("OBJCSPEC_ARCH"), LaunchOnly: true}), 0
	for _, img := range app.Program.Images {
		if !img.Linked {
			continue
		}
		want, source := effectsOf(img), model.Program{Images: []model.Image{unmerged(img)}}
		explains := func(stage ld64.Stage) bool {
			return assert.ObjectsAreEqual(want, effectsOf(ld64.Linked(source, stage).Images[0]))
		}
		if !explains(ld64.XcodeLoadLast) {
			assert.Equal(t, want, effectsOf(ld64.Linked(source, ld64.XcodeLoadFirst).Images[0]), img.Name)
		}
		written := len(effectsOf(source.Images[0]).categories)
		moved += written - len(want.categories)
		t.Logf("%s: %d categories became %d; ld64's stage explains it too: %t", img.Name, written, len(want.categories), explains(ld64.Classic))
	}
	require.NotZero(t, moved, "no category was merged")
}
