package source

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"unicode/utf8"

	"github.com/objcspec/objcspec/model"
)

func (r *Reader) open(path string) (*textFile, error) {
	if path == "-" && r.Stdin != nil {
		return readText("<stdin>", r.Stdin)
	}
	return readTextFile(path)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func readTextFile(path string) (*textFile, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// Most files are small and plain, and setting up a decoder would cost more than all the rest.
	buffer := smallFiles.Get().(*[smallFile]byte)
	defer smallFiles.Put(buffer)
	n, err := io.ReadFull(f, buffer[:])
	start := buffer[:n]
	if errors.Is(err, io.ErrUnexpectedEOF) && start[0] < utf8.RuneSelf && start[0] != gzipFirstByte {
		return &textFile{name: path, path: path, text: string(start)}, nil
	}
	if _, err := f.Seek(0, io.SeekStart); err == nil {
		// The file itself tells its size.
		return readText(path, f)
	}
	return readText(path, io.MultiReader(bytes.NewReader(start), f))
}

const (
	smallFile     = 128 << 10
	gzipFirstByte = 0x1f
)

var smallFiles = sync.Pool{New: func() any { return new([smallFile]byte) }}

func readText(name string, r io.Reader) (*textFile, error) {
	text, err := model.ReadText(r)
	if err != nil {
		return nil, &model.Error{File: name, Err: err}
	}
	return &textFile{name: name, path: name, text: string(text)}, nil
}
