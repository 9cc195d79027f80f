package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/objcspec/objcspec/model/source/internal/project"
)

// headers finds what files import, and lexes each header once for all of them.
// Names match in any letter case, as they do on a Mac's disk.
type headers struct {
	// onDisk lets an import open a file. Otherwise only what was added is found.
	onDisk bool
	// pathsOf has the paths of the headers that were added, by their last part in lower case.
	pathsOf map[string][]string
	// modules has a header for each target, which imports its public ones.
	modules map[string]*textFile

	// found has the answer for each importKey, and listings the names in each folder.
	found, listings sync.Map
	mutex           sync.Mutex
	// byPath has nil for a path that was tried in vain.
	byPath map[string]*textFile
	// bySize lets one file be known by several paths, as #import needs.
	bySize map[int64][]diskFile
}

type diskFile struct {
	info os.FileInfo
	text *textFile
}

func (h *headers) addPath(path string) {
	if h.pathsOf == nil {
		h.pathsOf = map[string][]string{}
	}
	name, path := strings.ToLower(filepath.Base(path)), filepath.Clean(path)
	if !slices.Contains(h.pathsOf[name], path) {
		h.pathsOf[name] = append(h.pathsOf[name], path)
	}
}

func (h *headers) add(file *textFile) {
	h.addPath(file.path)
	h.remember(filepath.Clean(file.path), file)
}

func (h *headers) remember(path string, file *textFile) {
	if h.byPath == nil {
		h.byPath, h.bySize = map[string]*textFile{}, map[int64][]diskFile{}
	}
	h.byPath[path] = file
}

// find returns nil if there is no such header, or it is the system's.
func (h *headers) find(importer token, name string, quoted bool, settings *project.Settings) *textFile {
	if name == "" || !quoted && isSystemHeader(name) {
		return nil
	}
	if module := h.modules[name]; module != nil {
		return module
	}
	key := importKey{importer.file.folder(), name, quoted, settings}
	if file, found := h.found.Load(key); found {
		return file.(*textFile)
	}
	file := h.search(importer, key)
	if file == nil {
		file = standInHeader(name)
	}
	h.found.Store(key, file)
	return file
}

type importKey struct {
	folder, name string
	quoted       bool
	settings     *project.Settings
}

func (f *textFile) folder() string {
	folder, _ := filepath.Split(f.path)
	return folder
}

// search looks beside the importing file, and then in the project's search paths. Then,
// as Xcode's header maps do, it takes the nearest header of that name anywhere in the input.
func (h *headers) search(importer token, key importKey) *textFile {
	base := filepath.Base(key.name)
	beside := filepath.Join(key.folder, key.name)
	if filepath.IsAbs(key.name) {
		beside = key.name
	}
	if file := h.open(importer, h.inItsCase(beside)); file != nil && (key.quoted || file != importer.file) {
		return file
	}
	candidates := h.pathsOf[strings.ToLower(base)]
	if len(candidates) != 1 {
		for _, folder := range key.settings.SearchPaths {
			if file := h.open(importer, filepath.Join(folder, key.name)); file != nil {
				return file
			}
		}
	}
	if key.name != base && isSystemHeader(key.name) {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(path string) bool { return !strings.HasSuffix(filepath.ToSlash(path), key.name) })
	} else if !key.quoted {
		candidates = append(slices.Clip(candidates), filepath.Join(key.folder, base))
	}
	score := func(path string) int {
		score := sharedLength(path, filepath.Join(key.folder, base))
		if strings.HasSuffix(filepath.ToSlash(path), "/"+key.name) || path == key.name {
			score += len(beside)
		}
		return score
	}
	for _, path := range slices.SortedStableFunc(slices.Values(candidates), func(a, b string) int { return cmp.Compare(score(b), score(a)) }) {
		if file := h.open(importer, path); file != nil && file != importer.file {
			return file
		}
	}
	return nil
}

// inItsCase spells the last part of a path as the disk has it.
func (h *headers) inItsCase(path string) string {
	if !h.onDisk {
		return path
	}
	folder, name := filepath.Dir(path), filepath.Base(path)
	listing, known := h.listings.Load(folder)
	if !known {
		names := map[string]string{}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			names[strings.ToLower(entry.Name())] = cmp.Or(names[strings.ToLower(entry.Name())], entry.Name())
			names[entry.Name()] = entry.Name()
		}
		listing, _ = h.listings.LoadOrStore(folder, names)
	}
	names := listing.(map[string]string)
	return filepath.Join(folder, cmp.Or(names[name], names[strings.ToLower(name)], name))
}

func sharedLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// open gives a header with its tokens.
func (h *headers) open(importer token, path string) *textFile {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	file, err := h.load(path)
	if err != nil {
		refuse(importer, "%w", err)
	}
	if file != nil && file.tokens == nil {
		file.tokens = lexHeader(file)
	}
	return file
}

// peek gives a header's text, or nil.
func (h *headers) peek(path string) *textFile {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	file, _ := h.load(filepath.Clean(path))
	return file
}

func (h *headers) load(path string) (*textFile, error) {
	if file, tried := h.byPath[path]; tried || !h.onDisk {
		return file, nil
	}
	h.remember(path, nil)
	real := followLink(path)
	info, err := os.Stat(real)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	for _, other := range h.bySize[info.Size()] {
		if os.SameFile(info, other.info) {
			h.remember(path, other.text)
			return other.text, nil
		}
	}
	file, err := readTextFile(real)
	if err != nil {
		delete(h.byPath, path)
		return nil, err
	}
	h.byPath[path], h.bySize[info.Size()] = file, append(h.bySize[info.Size()], diskFile{info, file})
	return file, nil
}

// followLink gives the file that a symbolic link leads to, and any other path as it is.
func followLink(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			return real
		}
	}
	return path
}

// imported lists the headers that some file has imported, in the order of their paths.
func (h *headers) imported() []*textFile {
	var files []*textFile
	for _, file := range h.byPath {
		if file != nil && file.isImported.Load() {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b *textFile) int { return cmp.Compare(a.path, b.path) })
	return slices.Compact(files)
}

// lexHeader leaves out C++'s namespaces, but for the directives in them, unless the header has to do with
// swizzling. They declare nothing else that the reader could use, and every importer would read them again.
func lexHeader(file *textFile) []token {
	buffers := tokenBuffers.Get().(*[3][]token)
	defer tokenBuffers.Put(buffers)
	buffers[0] = lex(file, buffers[0][:0])
	if strings.Contains(file.text, "<<<<<<<") {
		checkConflicts(buffers[0])
	}
	if !strings.Contains(file.text, "namespace") || mentionsSwizzling(file.text) || soundsLikeSwizzling(file.text) {
		return slices.Clone(buffers[0])
	}
	tokens, kept := buffers[0], buffers[0][:0]
	depth, inNamespace, inDirective := 0, false, false
	for i, t := range tokens {
		if t.startsLine {
			inDirective = t.text == "#" || t.kind == endOfText
			inNamespace = inNamespace || t.text == "namespace" && opensNamespace(tokens[i+1:])
		}
		if inDirective || !inNamespace {
			kept = append(kept, t)
		} else if t.text == "{" {
			depth++
		} else if t.text == "}" {
			depth--
			inNamespace = depth > 0
		}
	}
	return slices.Clone(kept)
}

// opensNamespace tells the keyword from a part of a selector, and from an alias.
func opensNamespace(rest []token) bool {
	const longestName = 20
	for _, t := range rest[:min(len(rest), longestName)] {
		if t.kind != identifier && t.text != ":" {
			return t.text == "{"
		}
	}
	return false
}
