package macho

import (
	"errors"
	"fmt"
	"sync"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// image is one binary, as dyld and the runtime see it.
type image struct {
	kind        model.ImageKind
	installName string
	links       []link
	rpaths      []string
	metadata
	// memory is nil for an image that only stands for one. Like code, it can be
	// read until the loader closes its files.
	memory *memory
	// code is nil unless the image is for arm64.
	code *arm64.Image
	// importedClasses are those whose symbols it leaves to other images.
	importedClasses []string
	// main is the address of an executable's first function, or 0.
	main uint64
	// static is set for an image that is made of object files.
	static bool
	// source is set for an image of [Options.Source].
	source *model.Image

	// The loader sets the rest.
	name     string
	place    place
	loadedBy *image
	missing  bool
	// position is its place in the order of loading, and batch is 0 at launch and counts up with each dlopen.
	position, batch int

	// entries lead from the program back to the code. The assembler sets them.
	entries []codeEntry
}

// link is a load command that names a library.
type link struct {
	path string
	weak bool
	// An upward link loads its library, but does not start it first.
	upward bool
	// A delayed link leaves its library for a dlopen, unless another link loads it.
	delayed bool
	// target is nil for a library that was not read.
	target *image
}

var linkCommands = []types.LoadCmd{
	types.LC_LOAD_DYLIB, types.LC_LOAD_WEAK_DYLIB, types.LC_REEXPORT_DYLIB, types.LC_LOAD_UPWARD_DYLIB, types.LC_LAZY_LOAD_DYLIB,
}

// readImage reads a linked binary.
func readImage(f *machOFile) (img *image, err error) {
	defer recoverDamage(&err)
	img = &image{memory: &memory{budget: f.budget, word: f.word, base: f.GetBaseAddress()}}
	if img.kind, err = kindOf(f); err != nil {
		return nil, err
	}
	routines, err := img.readCommands(f)
	if err != nil {
		return nil, err
	}
	m, table := img.memory, readSymbolTable(f)
	sections := make([]*section, len(f.Sections))
	for i, s := range f.Sections {
		sections[i] = &section{SectionHeader: s.SectionHeader, data: sync.OnceValue(func() string { return f.sectionText(s) })}
	}
	m.setSections(sections)
	defined := table.defined()
	stripped := strippedExports(f, defined)
	m.symbols = newSymbols(append(defined, stripped...))
	if m.fixups, err = readFixups(f, m); err != nil {
		return nil, err
	}
	img.metadata = readMetadata(m, routines)
	if f.CPU == types.CPUArm64 {
		img.code = m.codeView(stubsOf(f, table), functionStarts(f))
		img.importedClasses = table.importedClasses()
		img.code.LacksSwiftSymbols = stripped != nil
	}
	return img, m.err
}

var errOnlyDebugSymbols = errors.New("it holds only debug symbols; give the binary that they belong to")

func kindOf(f *machOFile) (model.ImageKind, error) {
	switch {
	case f.Flags&types.DylibInCache != 0:
		return 0, errors.New("it was taken out of the dyld shared cache, without which its methods have no names; give a binary of your own")
	case f.Type == types.MH_EXECUTE:
		return model.Executable, nil
	case f.Type == types.MH_DYLIB:
		return model.Library, nil
	case f.Type == types.MH_BUNDLE:
		return model.Plugin, nil
	}
	return 0, fmt.Errorf("it is a Mach-O file of type %d; give an executable, a library, a bundle or an object file", uint32(f.Type))
}

// readCommands returns the addresses of the functions that ld's -init named.
func (img *image) readCommands(f *machOFile) (routines []uint64, err error) {
	encrypted := false
	for _, command := range f.Loads {
		switch c := command.(type) {
		case *gomacho.IDDylib:
			img.installName = c.Name
		case *gomacho.Rpath:
			img.rpaths = append(img.rpaths, c.Path)
		case *gomacho.LoadDylib:
			img.addLink(c.Dylib, 0)
		case *gomacho.ReExportDylib:
			img.addLink(c.Dylib, 0)
		case *gomacho.WeakDylib:
			img.addLink(c.Dylib, types.DYLIB_USE_WEAK_LINK)
		case *gomacho.UpwardDylib:
			img.addLink(c.Dylib, types.DYLIB_USE_UPWARD)
		case *gomacho.LazyLoadDylib:
			img.addLink(c.Dylib, types.DYLIB_USE_DELAYED_INIT)
		case *gomacho.EntryPoint:
			img.main = img.memory.base + c.EntryOffset
		case *gomacho.Routines:
			routines = append(routines, uint64(c.InitAddress))
		case *gomacho.Routines64:
			routines = append(routines, c.InitAddress)
		case *gomacho.EncryptionInfo:
			encrypted = encrypted || c.CryptID != 0
		case *gomacho.EncryptionInfo64:
			encrypted = encrypted || c.CryptID != 0
		}
	}
	if encrypted {
		return nil, errors.New("it is encrypted, as a download from the App Store is; give the build or the archive that Xcode made")
	}
	return routines, nil
}

func (img *image) addLink(d gomacho.Dylib, use types.DylibUseFlags) {
	use |= d.Flags
	img.links = append(img.links, link{
		path:    d.Name,
		weak:    use&types.DYLIB_USE_WEAK_LINK != 0,
		upward:  use&types.DYLIB_USE_UPWARD != 0,
		delayed: use&types.DYLIB_USE_DELAYED_INIT != 0,
	})
}
