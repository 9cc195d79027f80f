package model

import (
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Write writes r as indented JSON, for people to read and edit. A program that
// has more than shorthand is written as source; see [Program.AsSource].
func (r Recording) Write(w io.Writer) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  ")), r.encode())
}

// WriteLine writes r as one line of JSON Lines.
func (r Recording) WriteLine(w io.Writer) error {
	return json.MarshalEncode(jsontext.NewEncoder(w), r.encode())
}

// MarshalJSON writes the program in its file format.
func (p Program) MarshalJSON() ([]byte, error) {
	return json.Marshal(Recording{Program: p}.encode(), jsontext.AllowInvalidUTF8(true))
}

// UnmarshalJSON reads and validates a program in its file format. Like [Read], it leaves source unparsed.
func (p *Program) UnmarshalJSON(text []byte) error {
	var wire wireRecording
	if err := json.Unmarshal(text, &wire, json.RejectUnknownMembers(true)); err != nil {
		return explainJSON("program", text, err)
	}
	r, err := wire.decode()
	if err != nil {
		return err
	}
	if *p = r.Program; p.HasSource() {
		return nil
	}
	return p.Validate()
}

// isShorthand reports whether the file format can hold p without source.
func (p Program) isShorthand() bool {
	for file := range p.Files() {
		if len(file.Functions)+len(file.Variables)+len(file.Protocols) > 0 || slices.ContainsFunc(file.Defs, Def.needsSource) {
			return false
		}
	}
	for node := range p.Nodes() {
		switch node.(type) {
		case Send, SendSelf, SendSuper, IfSelf, Once, Swizzle, Original, Dlopen, List, Start, Wait:
		default:
			return false
		}
	}
	return true
}

func (d Def) needsSource() bool {
	return d.IsRoot || d.NonLazy || len(d.Properties)+len(d.PropertyList)+len(d.Ivars)+len(d.Protocols) > 0 ||
		slices.ContainsFunc(d.Methods, func(m Method) bool { return m.Direct })
}

// settleVersion takes the lowest version that can hold w, so that earlier releases read what they can.
func (w *wireRecording) settleVersion() {
	for _, img := range w.Images {
		if slices.ContainsFunc(img.Files, func(f wireFile) bool {
			return f.Memory != NeverFreed.String() || strings.Contains(f.Source, memoryPragma)
		}) {
			w.Version = versionWithMemory
			return
		}
	}
	for _, img := range w.Images {
		for i := range img.Files {
			img.Files[i].Memory = ""
		}
	}
	if w.needsVersion2() {
		w.Version = versionWithSource
	}
}

// needsVersion2 is false of a recording that the first release can read.
func (w wireRecording) needsVersion2() bool {
	return w.Linker != "" || len(w.Switches)+len(w.Headers) > 0 || slices.ContainsFunc(w.Images, func(img wireImage) bool {
		return img.System || img.Linked || len(img.Upward) > 0 ||
			slices.ContainsFunc(img.Files, func(f wireFile) bool { return f.Source != "" || f.Library != "" })
	})
}
