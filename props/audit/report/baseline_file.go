package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/objcspec/objcspec/model"
)

const baselineVersion = 2

// baselineFile has IDs in version 1, and a [Known] for each in version 2.
type baselineFile[Entry string | Known] struct {
	Version  int     `json:"version"`
	Accepted []Entry `json:"accepted"`
}

// ReadBaseline reads what [Baseline.Write] wrote, in this or an earlier release.
func ReadBaseline(name string, r io.Reader) (Baseline, error) {
	text, err := model.ReadText(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	b, err := parseBaseline(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

const baselineForm = `a baseline is {"version": 2, "accepted": [...]}, as -write-baseline writes it`

func parseBaseline(text []byte) (Baseline, error) {
	// A later version may have other keys, so its number is read first.
	var header struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(text, &header); {
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, baselineForm)
	case header.Version < 1:
		return nil, fmt.Errorf("the version is missing or wrong; %s", baselineForm)
	case header.Version > baselineVersion:
		return nil, fmt.Errorf("this release reads baselines up to version %d, not %d; upgrade objcspec", baselineVersion, header.Version)
	case header.Version == 1:
		ids, err := parseEntries[string](text)
		return each(ids, func(id string) Known { return Known{ID: withoutBlockNumbers(id)} }), err
	}
	entries, err := parseEntries[Known](text)
	for i, k := range entries {
		if !slices.Contains(frequencies, k.When) {
			return nil, fmt.Errorf(`/accepted/%d: "when" is %q, and must be one of %q`, i, k.When, frequencies)
		}
		entries[i].ID = withoutBlockNumbers(k.ID)
		for n, id := range k.Also {
			k.Also[n] = withoutBlockNumbers(id)
		}
	}
	return entries, err
}

var blockNumber = regexp.MustCompile(`\bblock \d+ in `)

// withoutBlockNumbers migrates an ID from the releases that numbered the blocks in it.
func withoutBlockNumbers(id string) string { return blockNumber.ReplaceAllString(id, "block in ") }

func parseEntries[Entry string | Known](text []byte) ([]Entry, error) {
	var file baselineFile[Entry]
	if err := json.Unmarshal(text, &file, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("%w; %s", err, baselineForm)
	}
	return file.Accepted, nil
}

// Write writes a baseline that [Report.Baseline] made.
func (b Baseline) Write(w io.Writer) error {
	return writeJSON(w, baselineFile[Known]{baselineVersion, b})
}
