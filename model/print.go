package model

import (
	"slices"
	"strings"
)

// Source is p as Objective-C in one text, which package source reads back with
// the same trace. A program of one file is plain Objective-C. Any other is an
// archive in the txtar format, whose first lines list the images.
//
// The code compiles with clang for an Apple target, with ARC if a file has that
// Memory, without it if it is Manual, and else either way. What
// Objective-C cannot say, such as opaque code, is a call of a function whose
// name begins with objcspec_, or a #pragma objcspec.
func (p Program) Source() string {
	if p.HasSource() {
		p = withoutSystem(p.Clone())
		p.sayMemory(func(m Memory) bool { return false })
		return archiveOf(p)
	}
	printed, ignoresARC := printProgram(p, ""), p.ignoresARC()
	goesWithoutSaying := func(m Memory) bool { return m == NeverFreed && ignoresARC }
	printed.Program = withoutSystem(printed.Program)
	if file, ok := printed.onlyFile(); ok {
		file.Source = paragraphs(printed.declarations, file.Source)
		printed.Images[0].Files = []File{file}
		printed.sayMemory(goesWithoutSaying)
		return printed.Images[0].Files[0].Source
	}
	whole := printed.withHeader()
	whole.sayMemory(goesWithoutSaying)
	return archiveOf(whole)
}

// AsSource returns p with the text of [Program.Source] in its files, as version 2
// of the file format has it. Up to 200 files import one header, and more each declare
// what they use. Those of the system stay as they are. Main and the threads are in a last file of the
// executable. The names of files are safe to write to a folder.
// A program that has source already is returned as it is.
func (p Program) AsSource() Program {
	if p.HasSource() {
		return p
	}
	printed, hasBox := printProgram(p, "").withHeader(), p.hasBox()
	printed.sayMemory(func(m Memory) bool { return m == NeverFreed && !hasBox })
	return printed
}

// AsSourceWith is [Program.AsSource] for a compiler without Apple's headers.
// Only a file whose Memory is ARC is for ARC. Each file declares what it uses of the program, and imports only the
// named header. That must declare NSObject, the runtime's functions, the given
// ones, and id objcspec_string(const char *), which stands for @"text".
func (p Program) AsSourceWith(header string, declared ...Function) Program {
	return printProgram(p, header, declared...).Program
}

// printer writes a program as Objective-C. The shorthand is written out first
// ([expansion]), and everything outside a body gets an identifier ([symbols]).
// A program need not give types, so the printer then goes over its code until
// it learns no more of them ([slot]). The declarations come last, from what the code needed.
type printer struct {
	*symbols
	bodyScope
	// header is empty unless it stands in for Apple's.
	header string
	// apart makes each file declare what it uses, and share nothing.
	apart bool
	needs headerNeeds
	// fields are those that the program uses of any struct.
	fields orderedSet[string]
	// defined has the functions of the present file so far, and usedEarly those that need a prototype.
	defined   map[*symbol]bool
	usedEarly orderedSet[*symbol]

	locals    []*slot
	localsMet int
	// learned is set when a pass changes a type, which it may not do once they are settled.
	learned, settled bool
}

// mostPasses keeps the time linear. A type that is not known by then is id.
const mostPasses = 5

// untilSettled runs a pass over the code until it changes no type.
func (pr *printer) untilSettled(pass func()) {
	for count := 1; count == 1 || pr.learned && !pr.settled; count++ {
		pr.learned, pr.settled, pr.localsMet, pr.needs = false, count == mostPasses, 0, headerNeeds{}
		pass()
	}
}

// printedProgram has code in the Source of its files, and apart from that the declarations which they share.
type printedProgram struct {
	Program
	declarations string
}

// mostFilesOnAHeader keeps the time to compile or read a program linear. A
// header grows with the program, and is read again for each file.
const mostFilesOnAHeader = 200

func printProgram(p Program, header string, declared ...Function) printedProgram {
	apart := header != "" || len(slices.Collect(p.Files())) > mostFilesOnAHeader
	if apart {
		p = p.Longhand()
	}
	x := expand(p)
	pr := &printer{symbols: newSymbols(x), header: header, apart: apart}
	for _, f := range declared {
		pr.declareInHeader(f)
	}
	var printed printedProgram
	pr.untilSettled(func() {
		printed.Program = Program{Name: p.Name, MaxDepth: p.MaxDepth, Schedule: p.Schedule, Switches: p.Switches}
		if !apart {
			for d := range x.program.Defs() {
				pr.className(d.Class)
			}
		}
		helpers := pr.fileCode(nil, &File{Functions: x.helpers, Memory: p.helperMemory()})
		for i := range x.program.Images {
			printed.Images = append(printed.Images, pr.image(&x.program.Images[i]))
		}
		if !apart {
			printed.declarations = paragraphs(pr.declarations(), helpers)
		}
	})
	printed.addPragmas(pr.pragmas)
	return printed
}

func (pr *printer) image(img *Image) Image {
	printed, names := *img, fileNames{}
	if img.System {
		return printed
	}
	printed.Files = nil
	for i := range img.Files {
		file := &img.Files[i]
		code := pr.fileCode(img, file)
		if pr.apart {
			code, pr.needs = paragraphs(pr.declarations(), code), headerNeeds{}
		}
		printed.Files = append(printed.Files, File{Name: names.take(file.Name, ".m"), Library: file.Library, Source: code, Memory: file.Memory})
	}
	return printed
}

// paragraphs joins the texts that are not empty, with an empty line between them.
func paragraphs(texts ...string) string {
	var parts []string
	for _, text := range texts {
		if text != "" {
			parts = append(parts, strings.TrimSuffix(text, "\n")+"\n")
		}
	}
	return strings.Join(parts, "\n")
}

// addPragmas puts them into the first file that has code.
func (p printedProgram) addPragmas(pragmas []string) {
	for file := range p.Files() {
		if file.Source != "" && len(pragmas) > 0 {
			file.Source = strings.Join(pragmas, "\n") + "\n" + file.Source
			return
		}
	}
}

// onlyFile has the code of a program that needs nothing but one file. A main
// that has a file to itself can join it, since no static shares its name with a global.
func (p printedProgram) onlyFile() (only File, ok bool) {
	if len(p.Images) != 1 || p.Images[0].Linked || len(settingsOf(p.Program)) > 0 {
		return only, false
	}
	files := slices.DeleteFunc(slices.Clone(p.Images[0].Files), func(f File) bool { return f.Source == "" })
	switch {
	case slices.ContainsFunc(files, func(f File) bool { return f.Library != "" }):
	case len(files) == 1:
		return files[0], true
	case len(files) == 2 && strings.HasPrefix(files[1].Source, "int main(") && files[0].Memory == files[1].Memory:
		return File{Source: paragraphs(files[0].Source, files[1].Source), Memory: files[0].Memory}, true
	}
	return only, false
}

func (p printedProgram) withHeader() Program {
	const name = "app.h"
	if p.declarations == "" {
		return p.Program
	}
	p.Headers = []Header{{name, p.declarations}}
	for file := range p.Files() {
		if file.Source != "" {
			file.Source = "#import " + quoteC(name) + "\n" + strings.TrimSuffix(file.Source, "\n") + "\n"
		}
	}
	return p.Program
}
