package macho

import (
	"path"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// Guesses lists what the reader assumes where a binary does not say.
func Guesses() []*model.Guess {
	return slices.Concat([]*model.Guess{objcFlagGuess, absentLibraryGuess, binaryRootClassGuess}, arm64.Guesses)
}

var (
	objcFlagGuess        = &model.Guess{Name: "objc-flag", Sentence: "Static libraries are linked with -ObjC, by an app that uses every class of theirs and no function."}
	absentLibraryGuess   = &model.Guess{Name: "absent-library", Sentence: "A library that is linked but was not found has no +load, category or hook, and its classes descend from NSObject."}
	binaryRootClassGuess = &model.Guess{Name: "binary-root-class", Sentence: "A root class in a binary counts as a subclass of NSObject."}
)

// noteAssumptions puts those about a whole image on its first file.
func (a *assembler) noteAssumptions(allLoad bool) {
	for _, img := range a.images {
		files := a.Program.Images[img.position].Files
		if len(files) == 0 {
			continue
		}
		assume := func(g *model.Guess, about string) {
			files[0].Assumptions = append(files[0].Assumptions, model.Assumption{Guess: g, About: about})
		}
		if !allLoad && slices.ContainsFunc(files, func(f model.File) bool { return f.Library != "" && f.Library != f.Name }) {
			assume(objcFlagGuess, img.name)
		}
		for _, l := range img.links {
			if name := label(path.Base(l.path)); l.target == nil && slices.Contains(a.Absent, name) {
				assume(absentLibraryGuess, name)
			}
		}
		for _, d := range img.classes {
			if name := a.classOf[d].name; d.base == (reference{}) && name != model.Root {
				assume(binaryRootClassGuess, name)
			}
		}
	}
}
