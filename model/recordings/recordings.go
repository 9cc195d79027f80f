// Package recordings gives tests the programs that were recorded on Apple's
// runtime. They are the ground truth: where the model disagrees, it is wrong.
package recordings

import (
	"embed"
	"io/fs"
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

//go:embed testdata
var embedded embed.FS

// Files holds the recordings as they were made, with isa.jsonl.gz, logs/ and source/.
func Files() fs.FS { return must(fs.Sub(embedded, "testdata")) }

// All returns every recorded program of version 1 whose trace follows from the
// program alone. Callers share them, so clone one to change it.
func All() []model.Recording { return all() }

// Races returns the traces of threads that ran with no scheduler. Some schedule gives each.
func Races() []model.Recording { return read("races.jsonl") }

// Source returns the programs that were recorded as Objective-C, parsed. Callers share them too.
func Source() []model.Recording { return parsed() }

var parsed = sync.OnceValue(func() (recordings []model.Recording) {
	for _, r := range Unparsed() {
		recordings = append(recordings, Parsed(r))
	}
	return recordings
})

// Unparsed returns those of [Source] as text, for a test that needs only a few of them [Parsed].
func Unparsed() []model.Recording { return unparsed() }

var unparsed = sync.OnceValue(func() (recordings []model.Recording) {
	for _, name := range must(fs.Glob(Files(), "source/*.jsonl*")) {
		recordings = append(recordings, read(name)...)
	}
	return recordings
})

// Parsed is r with its Objective-C parsed, if it has any.
func Parsed(r model.Recording) model.Recording {
	r.Program = must(new(source.Reader).Parse(r.Program))
	return r
}

// Named returns one recording, and panics if there is none of that name.
func Named(name string) model.Recording {
	for _, list := range []func() []model.Recording{All, Unparsed} {
		if i := slices.IndexFunc(list(), func(r model.Recording) bool { return r.Program.Name == name }); i >= 0 {
			return Parsed(list()[i])
		}
	}
	panic("no recording is named " + name)
}

var all = sync.OnceValue(func() []model.Recording {
	var recordings []model.Recording
	for _, name := range must(fs.Glob(Files(), "*.jsonl*")) {
		if name != "isa.jsonl.gz" && name != "races.jsonl" {
			recordings = append(recordings, read(name)...)
		}
	}
	return recordings
})

func read(name string) []model.Recording { return must(model.Read(name, must(Files().Open(name)))) }

// must is for files that are compiled in, and so cannot fail to be read.
func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}
