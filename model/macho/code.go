package macho

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// recoverCode gives the arm64 images their bodies, functions and globals.
func (a *assembler) recoverCode(opts Options, used arm64.Names) {
	var images []*image
	var binaries []*arm64.Binary
	for _, img := range a.images {
		if img.code != nil {
			images, binaries = append(images, img), append(binaries, a.binaryOf(img))
		}
	}
	options := arm64.Options{
		LaunchOnly: opts.LaunchOnly, Used: used, Identifier: identifier, Class: ClassName,
		Selector: func(name string) string { return selector(model.Minus(name)).Name },
	}
	if opts.Deferred && binaries != nil {
		a.Program.Deferred = &deferredCode{code: arm64.Defer(binaries, options), images: images}
	} else {
		arm64.Recover(binaries, options)
	}
	for i, img := range images {
		fileAt := img.fileFinder(&a.Program.Images[img.position])
		for _, f := range binaries[i].Functions {
			file := fileAt(f.Pos.Address)
			file.Functions = append(file.Functions, f)
		}
		for _, assumption := range binaries[i].Assumptions {
			file := fileAt(assumption.In.Address)
			file.Assumptions = append(file.Assumptions, assumption)
		}
		for _, v := range binaries[i].Variables {
			file := fileAt(v.Address)
			file.Variables = append(file.Variables, v.Variable)
		}
	}
}

func (a *assembler) binaryOf(img *image) *arm64.Binary {
	b := &arm64.Binary{Image: img.code, Main: img.main, Classes: map[uint64]string{}}
	for _, e := range img.entries {
		file := &a.Program.Images[img.position].Files[e.file]
		b.Entries = append(b.Entries, arm64.Entry{Address: e.address, File: file, Def: e.def, Method: e.method, IsVoid: e.isVoid})
	}
	for _, class := range img.classes {
		b.Classes[class.address] = a.classOf[class].name
	}
	return b
}

// fileFinder returns a function that gives the file for an address: that of its
// object file, or one for all the functions and globals of a linked binary.
func (img *image) fileFinder(made *model.Image) func(address uint64) *model.File {
	files := map[*member]int{}
	for _, e := range img.entries {
		if m := img.memory.memberAt(e.address); m != nil {
			files[m] = e.file
		}
	}
	return func(address uint64) *model.File {
		m := img.memory.memberAt(address)
		if _, has := files[m]; !has {
			files[m], made.Files = len(made.Files), append(made.Files, img.fileOf(m))
		}
		return &made.Files[files[m]]
	}
}

// fileOf is an empty file for an object file, or with nil for a linked binary.
func (img *image) fileOf(m *member) model.File {
	if m == nil {
		return model.File{Name: img.name}
	}
	return model.File{Name: m.String(), Library: m.library.name}
}
