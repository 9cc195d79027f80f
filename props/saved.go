package props

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/spec"
)

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN_-]+`)

// savedName is the name of a saved program, and the start of its file's name.
func savedName(name, sentence string) string {
	return cmp.Or(strings.Trim(unsafeInFileName.ReplaceAllString(cmp.Or(name, sentence), "-"), "-"), "claim")
}

// Save writes the program and its trace into dir as JSON, and returns that file's
// path. The program's Objective-C goes beside it, in a .m file; for a law, that of its
// second program, which has the probe. The names end in a
// checksum, so that no other counterexample is overwritten.
func (c *Counterexample) Save(dir string) (string, error) {
	r := model.Recording{Program: c.Program, Trace: c.Trace, Linker: c.Linker}
	r.Program.Name = savedName(c.Name, c.Sentence)
	var text bytes.Buffer
	if err := errors.Join(r.Write(&text), os.MkdirAll(dir, 0o777)); err != nil {
		return "", err
	}
	shown := c.Program
	if i := slices.IndexFunc(c.Violations, func(v spec.Violation) bool { return v.Other != nil }); i >= 0 {
		shown = c.Violations[i].Other.Program
	}
	stem := filepath.Join(dir, fmt.Sprintf("%.60s-%08x", r.Program.Name, crc32.ChecksumIEEE(text.Bytes())))
	return stem + ".json", errors.Join(
		os.WriteFile(stem+".json", text.Bytes(), 0o666),
		os.WriteFile(stem+".m", []byte(shown.Source()), 0o666))
}

// savedCases reads the programs in s.Dir that this search could have found.
func (s Search) savedCases(properties []property) ([]search.Case[model.Program], error) {
	if s.Dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var cases []search.Case[model.Program]
	for _, entry := range entries {
		path := filepath.Join(s.Dir, entry.Name())
		if !holdsACase(path) {
			continue
		}
		recordings, err := source.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("a saved counterexample cannot be replayed: %w", err)
		}
		for _, r := range recordings {
			if s.replays(r.Program, properties) {
				cases = append(cases, search.Case[model.Program]{Input: r.Program, File: path})
			}
		}
	}
	return cases, nil
}

// holdsACase is true of a .json file, and of a .m file that is not the twin of one.
func holdsACase(path string) bool {
	if strings.HasPrefix(filepath.Base(path), ".") {
		return false
	}
	if stem, isSource := strings.CutSuffix(path, ".m"); isSource {
		_, err := os.Stat(stem + ".json")
		return err != nil
	}
	return filepath.Ext(path) == ".json"
}

// replays leaves out what may be foreign to this search. What the caller says of
// their own generator's programs need not be true of any other.
func (s Search) replays(saved model.Program, properties []property) bool {
	if s.Programs != nil && slices.ContainsFunc(properties, func(p property) bool { return p.own }) {
		return s.admits(saved) && slices.ContainsFunc(properties, func(p property) bool { return savedName(p.Name, p.Sentence) == saved.Name })
	}
	// A size that was left at its default is no limit of the runtime's.
	const unlimited = 1000
	o := s.options()
	o.Classes, o.Images, o.Threads = cmp.Or(o.Classes, unlimited), cmp.Or(o.Images, unlimited), cmp.Or(o.Threads, unlimited)
	return o.Allows(saved)
}
