package macho

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
)

// machOFile is a Mach-O file of one architecture, linked or not.
type machOFile struct {
	*gomacho.File
	*budget
	content *io.SectionReader
	// word is the size of a pointer.
	word uint64
}

// neededCommands spares go-macho the rest, among them the large code signature.
var neededCommands = slices.Concat(linkCommands, []types.LoadCmd{
	types.LC_SEGMENT, types.LC_SEGMENT_64, types.LC_ID_DYLIB, types.LC_RPATH, types.LC_MAIN, types.LC_ROUTINES, types.LC_ROUTINES_64,
	types.LC_DYLD_INFO, types.LC_DYLD_INFO_ONLY, types.LC_DYLD_CHAINED_FIXUPS, types.LC_ENCRYPTION_INFO, types.LC_ENCRYPTION_INFO_64,
})

func damaged(format string, args ...any) error {
	return fmt.Errorf("the binary is damaged (%s); build or copy it again", fmt.Sprintf(format, args...))
}

// recoverDamage is deferred around go-macho, which indexes by numbers from the
// file, and so panics on some damaged ones.
func recoverDamage(err *error) {
	if recover() != nil {
		*err = damaged("a count or an offset in its load commands is out of range")
	}
}

// watchedReader keeps go-macho to the budget, and notices a read past the end,
// which it reports in many ways.
type watchedReader struct {
	io.ReaderAt
	*budget
	passedEnd bool
}

func (w *watchedReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.ReaderAt.ReadAt(p, offset)
	w.passedEnd = w.passedEnd || n < len(p) && err == io.EOF
	if !w.spend(uint64(n)) {
		return 0, w.err
	}
	return n, err
}

func openMachO(content *io.SectionReader) (f *machOFile, err error) {
	defer recoverDamage(&err)
	if format := formatOf(content); format != thinFormat {
		return nil, format.refusal()
	}
	f = &machOFile{content: content, word: 4, budget: &budget{left: readsPerByte * content.Size()}}
	watched := &watchedReader{ReaderAt: content, budget: f.budget}
	config := gomacho.FileConfig{LoadIncluding: neededCommands}
	if isObjectFile(content) {
		config.LoadExcluding = []types.LoadCmd{types.LC_SEGMENT, types.LC_SEGMENT_64}
	}
	f.File, err = gomacho.NewFile(watched, config)
	switch {
	case err != nil && watched.passedEnd:
		return nil, errCutOff
	case err != nil:
		return nil, cmp.Or(f.err, damaged("%v", err))
	case f.Type == types.MH_DSYM:
		return nil, errOnlyDebugSymbols
	case f.Magic == types.Magic64:
		f.word = 8
	}
	if f.Type == types.MH_OBJECT {
		f.readObjectSections()
	}
	if f.Section("__OBJC", "__module_info") != nil {
		return nil, errors.New("it is for the legacy runtime of 32-bit Macs; choose another architecture")
	}
	return f, cmp.Or(f.err, f.checkExtents())
}

func isObjectFile(content io.ReaderAt) bool {
	var header [16]byte
	content.ReadAt(header[:], 0) // What is too short for a header is no object file.
	return formats[string(header[:4])] == thinFormat && littleEndian(header[12:]) == uint64(types.MH_OBJECT)
}

// checkExtents lets sections be read later, with no more checks.
func (f *machOFile) checkExtents() error {
	size := uint64(f.content.Size())
	for _, segment := range f.Segments() {
		if !within(segment.Offset, segment.Filesz, size) {
			return errCutOff
		}
	}
	var total uint64
	for _, s := range f.Sections {
		switch {
		case isZeroFill(s):
			continue
		case !within(uint64(s.Offset), s.Size, size):
			return errCutOff
		case !within(total, s.Size, size):
			return damaged("its sections overlap")
		}
		total += s.Size
	}
	return nil
}

func isZeroFill(s *types.Section) bool { return s.Offset == 0 }

// sectionText is empty for a section of zeros, and for one that cannot be read.
func (f *machOFile) sectionText(s *types.Section) string {
	if isZeroFill(s) {
		return ""
	}
	text, _ := f.readText(uint64(s.Offset), s.Size)
	return text
}

var pieces = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// readText spares the second copy that a conversion of bytes would make.
func (f *machOFile) readText(offset, size uint64) (string, error) {
	var text strings.Builder
	text.Grow(int(size))
	piece := pieces.Get().(*[32 << 10]byte)
	defer pieces.Put(piece)
	if n, err := io.CopyBuffer(&text, io.NewSectionReader(f.content, int64(offset), int64(size)), piece[:]); uint64(n) < size {
		return "", cmp.Or(err, errCutOff)
	}
	return text.String(), nil
}

// mayRead reports whether there is something at an offset in the file, and the budget allows it.
func (f *machOFile) mayRead(offset, size uint64) bool {
	if size > 0 && !within(offset, size, uint64(f.content.Size())) {
		f.err = cmp.Or(f.err, errCutOff)
	}
	return f.spend(size) && size > 0
}

// text is bytes for a table of names.
func (f *machOFile) text(offset, size uint64) (text string) {
	if f.mayRead(offset, size) {
		text, f.err = f.readText(offset, size)
	}
	return text
}

// bytes reads by offset in the file.
func (f *machOFile) bytes(offset, size uint64) (bytes []byte) {
	if f.mayRead(offset, size) {
		bytes, f.err = f.read(offset, size)
	}
	return bytes
}

func (f *machOFile) read(offset, size uint64) ([]byte, error) {
	bytes := make([]byte, size)
	if _, err := f.content.ReadAt(bytes, int64(offset)); err != nil {
		return nil, err
	}
	return bytes, nil
}

// commands yields the kind and the bytes of each load command.
func (f *machOFile) commands() iter.Seq2[types.LoadCmd, []byte] {
	return func(yield func(types.LoadCmd, []byte) bool) {
		rest := f.bytes(types.FileHeaderSize32+f.word-4, uint64(f.SizeCommands))
		for range f.NCommands {
			if len(rest) < 8 || littleEndian(rest[4:8]) > uint64(len(rest)) {
				return
			}
			size := littleEndian(rest[4:8])
			if !yield(types.LoadCmd(littleEndian(rest[:4])), rest[:size:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// loadCommand decodes the first command of a kind, and is zero if there is none.
// It is for those whose tables go-macho would decode by reflection, entry by
// entry, which takes longer than all the rest of the reading.
func loadCommand[Command any](f *machOFile, kind types.LoadCmd) (command Command) {
	for found, bytes := range f.commands() {
		if found != kind {
			continue
		}
		if _, err := binary.Decode(bytes, binary.LittleEndian, &command); err != nil {
			f.fail("its command %v is cut off", kind)
		}
		break
	}
	return command
}
