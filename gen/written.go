package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

// writtenFile is a file that an extension writes as Objective-C, so that its
// variables have the ownership that a compiler would give them.
type writtenFile struct {
	*extension
	// name is the file's, and begins those of its classes and its function.
	name string
	text strings.Builder
}

func (e *extension) beginWriting(stem string, memory model.Memory) *writtenFile {
	f := &writtenFile{extension: e, name: e.fresh(stem)}
	f.line("#pragma objcspec memory %v", memory)
	f.line("#import <Foundation/Foundation.h>\n#import <objc/runtime.h>")
	return f
}

func (f *writtenFile) line(format string, args ...any) { fmt.Fprintf(&f.text, format+"\n", args...) }

// maxOwnClasses is the number of classes that such a file may define, beyond [Options.Classes].
const maxOwnClasses = 3

// class is the name of the file's own class of a number.
func (f *writtenFile) class(i int) string { return f.name + ClassName(i) }

func (f *writtenFile) beginFunction() { f.line("void run%s(void) {", f.name) }

// end closes the function, adds the file to the executable, and makes main call it.
func (f *writtenFile) end() {
	f.line("}")
	name := f.name + ".m"
	read, err := source.Read(name, strings.NewReader(f.text.String()))
	if err != nil {
		panic(fmt.Errorf("%w\n%s", err, &f.text))
	}
	files := read[0].Program.Images[slices.IndexFunc(read[0].Program.Images, isExecutable)].Files
	f.executable.Files = append(f.executable.Files, files[slices.IndexFunc(files, func(file model.File) bool { return file.Name == name })])
	f.inMain(call("run" + f.name))
}
