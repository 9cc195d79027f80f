package model

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Recording is a program with the traces that were recorded for it. A trace
// that was not recorded is nil.
type Recording struct {
	Program Program
	// Trace is what the program printed when linked by Linker.
	Trace  Trace
	Linker Linker
	// TraceLD64 is what it printed when linked by Apple's ld64.
	TraceLD64 Trace
}

// ReadFile is [Read] on the named file.
func ReadFile(name string) ([]Recording, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(name, f)
}

// Read reads and validates one or more programs: JSON or JSON Lines, gzipped or
// not. A fault is an [*Error] that gives name as its file.
//
// A program with Objective-C in it is left unparsed, and cannot run until
// package source has parsed and validated it. That package's Read does it all.
func Read(name string, r io.Reader) ([]Recording, error) {
	return read(name, r, func(p Program) error {
		if p.HasSource() {
			return nil
		}
		return p.Validate()
	})
}

// ReadFragments is [Read] without validation, for programs that refer to
// classes or images which the caller will add.
func ReadFragments(name string, r io.Reader) ([]Recording, error) {
	return read(name, r, func(Program) error { return nil })
}

func read(name string, r io.Reader, validate func(Program) error) ([]Recording, error) {
	text, err := ReadText(r)
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	var recordings []Recording
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for {
		start := decoder.InputOffset()
		var wire wireRecording
		err := json.UnmarshalDecode(decoder, &wire, json.RejectUnknownMembers(true))
		switch {
		case err == io.EOF && recordings == nil:
			return nil, &Error{File: name, Err: errors.New(`the file is empty; write a program such as {"images": [{"name": "app"}]}`)}
		case err == io.EOF:
			return recordings, nil
		case err != nil:
			return nil, explainJSON(name, text, err)
		}
		recording, err := wire.decode()
		if err == nil {
			err = validate(recording.Program)
		}
		if err != nil {
			return nil, locate(name, text, start, asError(err))
		}
		recordings = append(recordings, recording)
	}
}

// ReadText reads a text of at most [MaxFileSize] bytes, gzipped or not, in the
// encoding that its byte order mark gives, or else as it is.
func ReadText(r io.Reader) ([]byte, error) {
	var text bytes.Buffer
	text.Grow(min(sizeOf(r), MaxFileSize) + bytes.MinRead)
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, fmt.Errorf("%w; copy or compress the file again", err)
		}
	}
	_, err := text.ReadFrom(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFileSize+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the gzip data is cut off; copy or compress the file again")
	case text.Len() > MaxFileSize:
		return nil, fmt.Errorf("the file is past the limit of %d MiB; split it", MaxFileSize>>20)
	}
	return text.Bytes(), err
}

// sizeOf is 0 if the reader does not tell.
func sizeOf(r io.Reader) int {
	switch r := r.(type) {
	case interface{ Len() int }:
		return r.Len()
	case *os.File:
		if info, err := r.Stat(); err == nil {
			return int(info.Size())
		}
	}
	return 0
}
