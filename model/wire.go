package model

import (
	"cmp"
	"errors"
	"fmt"
)

// The versions of the format. A file without "version" is in version 1.
const (
	versionWithSource = 2
	versionWithMemory = 3
	formatVersion     = versionWithMemory
)

// The wire types are the JSON form. A pointer tells a key that was left out
// from an empty one.
type (
	wireRecording struct {
		Schema    string       `json:"$schema,omitzero"`
		Version   int          `json:"version,omitzero"`
		Name      string       `json:"name,omitzero"`
		MaxDepth  int          `json:"max_depth,omitzero"`
		Headers   []Header     `json:"headers,omitempty"`
		Images    []wireImage  `json:"images"`
		Main      wireMain     `json:"main,omitzero"`
		Threads   []wireThread `json:"threads,omitempty"`
		Schedule  []int        `json:"schedule,omitempty"`
		Switches  []int        `json:"switches,omitempty"`
		Linker    string       `json:"linker,omitzero"`
		Trace     []string     `json:"trace,omitzero"`
		TraceLD64 []string     `json:"trace_ld64,omitzero"`
	}
	wireImage struct {
		Name    string     `json:"name,omitzero"`
		Kind    string     `json:"kind"`
		Missing bool       `json:"missing,omitzero"`
		System  bool       `json:"system,omitzero"`
		Linked  bool       `json:"linked,omitzero"`
		Links   []string   `json:"links,omitempty"`
		Upward  []string   `json:"upward,omitempty"`
		Files   []wireFile `json:"files,omitempty"`
	}
	wireFile struct {
		Name    string   `json:"name,omitzero"`
		Library string   `json:"library,omitzero"`
		Defs    wireDefs `json:"defs,omitzero"`
		Source  string   `json:"source,omitzero"`
		Memory  string   `json:"memory,omitzero"`
	}
	wireDef struct {
		Class       string       `json:"class,omitzero"`
		Super       string       `json:"super,omitzero"`
		Category    *string      `json:"category,omitzero"`
		Methods     []wireMethod `json:"methods,omitempty"`
		Constructor *string      `json:"constructor,omitzero"`
		Body        []wireStmt   `json:"body,omitempty"`
	}
	wireMethod struct {
		Sel    string     `json:"sel"`
		Body   []wireStmt `json:"body,omitempty"`
		Origin *Origin    `json:"origin,omitzero"`
	}
	wireThread struct {
		Name string     `json:"name"`
		Body []wireStmt `json:"body,omitempty"`
	}
)

// decodeAll decodes the list under a key. An empty list is nil.
func decodeAll[W, V any](key string, wires []W, decode func(W) (V, error)) ([]V, error) {
	if len(wires) == 0 {
		return nil, nil
	}
	values := make([]V, len(wires))
	for i, w := range wires {
		var err error
		if values[i], err = decode(w); err != nil {
			return nil, atIndex(key, i, err)
		}
	}
	return values, nil
}

func encodeAll[V, W any](values []V, encode func(V) W) []W {
	wires := make([]W, len(values))
	for i, v := range values {
		wires[i] = encode(v)
	}
	return wires
}

func nilIfEmpty[V any](values []V) []V {
	if len(values) == 0 {
		return nil
	}
	return values
}

func (w wireRecording) decode() (Recording, error) {
	r := Recording{Program: Program{Name: w.Name, MaxDepth: w.MaxDepth, Headers: nilIfEmpty(w.Headers), Schedule: nilIfEmpty(w.Schedule), Switches: nilIfEmpty(w.Switches)}}
	if w.Version < 0 || w.Version > formatVersion {
		return r, at("version", fmt.Errorf("this release reads versions up to %d, not %d; upgrade objcspec", formatVersion, w.Version))
	}
	var errs [6]error
	r.Program.Images, errs[0] = decodeAll("images", w.Images, func(img wireImage) (Image, error) { return img.decode(w.Version) })
	r.Program.Main, errs[1] = w.Main.decode("main")
	r.Program.Threads, errs[2] = decodeAll("threads", w.Threads, wireThread.decode)
	if w.Trace != nil {
		r.Trace, errs[3] = parseTrace("trace", w.Trace)
	}
	if w.TraceLD64 != nil {
		r.TraceLD64, errs[4] = parseTrace("trace_ld64", w.TraceLD64)
	}
	if w.Linker != "" {
		r.Linker, errs[5] = ParseLinker(w.Linker)
		errs[5] = at("linker", errs[5])
	}
	return r, firstError(errs[:]...)
}

func (r Recording) encode() wireRecording {
	p := r.Program
	if !p.isShorthand() {
		p = p.AsSource()
	}
	w := wireRecording{
		Name: p.Name, MaxDepth: p.MaxDepth, Images: encodeAll(p.Images, Image.encode),
		Main: wireMain{values: p.Main}, Threads: encodeAll(p.Threads, Thread.encode), Schedule: p.Schedule,
		Headers: p.Headers, Switches: p.Switches,
	}
	if r.Linker != NoLinker {
		w.Linker = r.Linker.String()
	}
	w.settleVersion()
	if r.Trace != nil {
		w.Trace = r.Trace.Lines()
	}
	if r.TraceLD64 != nil {
		w.TraceLD64 = r.TraceLD64.Lines()
	}
	return w
}

func (w wireImage) decode(version int) (Image, error) {
	kind, kindErr := parseEnum[ImageKind]("kind", imageKindNames, cmp.Or(w.Kind, Executable.String()))
	files, err := decodeAll("files", w.Files, func(f wireFile) (File, error) { return f.decode(version) })
	return Image{Name: w.Name, Kind: kind, Missing: w.Missing, System: w.System, Linked: w.Linked, Links: nilIfEmpty(w.Links), Upward: nilIfEmpty(w.Upward), Files: files}, firstError(at("kind", kindErr), err)
}

func (img Image) encode() wireImage {
	return wireImage{img.Name, img.Kind.String(), img.Missing, img.System, img.Linked, img.Links, img.Upward, encodeAll(img.Files, File.encode)}
}

func (w wireFile) decode(version int) (File, error) {
	defs, err := w.Defs.decode("defs")
	if w.Source != "" && defs != nil {
		err = at("source", errors.New(`a file has both "source" and "defs"; remove one, or make it two files`))
	}
	f := File{Name: w.Name, Library: w.Library, Defs: defs, Source: w.Source}
	var memoryErr error
	if w.Memory != "" {
		f.Memory, memoryErr = ParseMemory(w.Memory)
	} else if version >= versionWithMemory && w.Source != "" {
		f.Memory = ARC
	}
	return f, firstError(err, at("memory", memoryErr))
}

func (f File) encode() wireFile {
	return wireFile{f.Name, f.Library, wireDefs{values: f.Defs}, f.Source, f.Memory.String()}
}

func (w wireDef) decode() (Def, error) {
	d := Def{Class: w.Class, Super: w.Super}
	var errs [4]error
	if w.Category != nil {
		d.Category, errs[0] = *w.Category, at("category", checkIdentifier("category", *w.Category))
	}
	if w.Constructor != nil {
		d.Constructor, errs[1] = *w.Constructor, at("constructor", checkIdentifier("constructor", *w.Constructor))
	} else if w.Class == "" {
		errs[1] = errors.New(`a definition has no name; give it a "class" or a "constructor"`)
	}
	d.Methods, errs[2] = decodeAll("methods", w.Methods, wireMethod.decode)
	d.Body, errs[3] = decodeBody("body", w.Body, 0)
	return d, firstError(errs[:]...)
}

func (wireDef) of(d Def) wireDef {
	w := wireDef{Class: d.Class, Super: d.Super, Methods: encodeAll(d.Methods, Method.encode), Body: encodeAll(d.Body, encodeStmt)}
	if d.IsCategory() {
		w.Category = &d.Category
	}
	if d.IsConstructor() {
		w.Constructor = &d.Constructor
	}
	return w
}

func (w wireMethod) decode() (Method, error) {
	sel, selErr := ParseSelector(w.Sel)
	body, err := decodeBody("body", w.Body, 0)
	return Method{Sel: sel, Body: body, Origin: w.Origin}, firstError(at("sel", selErr), err)
}

func (m Method) encode() wireMethod {
	return wireMethod{m.Sel.String(), encodeAll(m.Body, encodeStmt), m.Origin}
}

func (w wireThread) decode() (Thread, error) {
	body, err := decodeBody("body", w.Body, 0)
	return Thread{w.Name, body}, err
}

func (t Thread) encode() wireThread { return wireThread{t.Name, encodeAll(t.Body, encodeStmt)} }
