package source

import (
	"maps"
	"slices"
	"strings"
)

// importLayer imports a header as a layer, if one fits. Otherwise it returns the key of the one that would.
func (p *preprocessor) importLayer(directive token, header *textFile) (key layerKey, imported bool) {
	key = layerKey{header: header, below: p.top}
	if p.smallestLayer == noLayers {
		return key, false
	}
	size := p.cache.size(header)
	if size < p.smallestLayer {
		return key, false
	}
	if p.top != nil && size > 4*p.inLayers {
		// A large header would need a layer on top of each small one that comes before it.
		panic(startOver{smallestLayer: max(size/4, p.smallestLayer+1)})
	}
	var given []string
	for l := p.cache.find(key); l != nil && l.size >= p.smallestLayer; l = p.cache.find(key) {
		more := p.macrosThatMatter(l)
		if begun, ok := p.begunIn(l); ok && len(more) == 0 && p.readAlike(l, begun) {
			p.leaveTo(begun)
			p.addLayer(directive, l)
			return key, true
		}
		given = append(given, more...)
		slices.Sort(given)
		given = slices.Compact(given)
		if key.macros == strings.Join(given, "\n") {
			break
		}
		key.macros = strings.Join(given, "\n")
	}
	return key, false
}

// macrosThatMatter spells the file's macros that a layer was made without, and depends on.
func (p *preprocessor) macrosThatMatter(l *layer) (directives []string) {
	for name, m := range p.macros.own {
		theirs, isSet := l.macros.own[name]
		matters := !p.hasRead(l.onMacros[name]...) || isSet && !m.equal(theirs)
		switch {
		case !matters || m.equal(l.macros.below.find(name)):
		case m == nil:
			directives = append(directives, "#undef "+name)
		default:
			directives = append(directives, "#define "+spell(m.line))
		}
	}
	return directives
}

// readAlike reports whether the headers that both the file and a layer have read meant the same to both.
func (p *preprocessor) readAlike(l *layer, begun []openFile) bool {
	for header := range p.imported {
		isBegun := slices.ContainsFunc(begun, func(f openFile) bool { return f.key.header == header })
		if l.hasRead(header) && !isBegun && !slices.EqualFunc(p.macrosUsed[header], l.macrosUsed[header], (*macro).equal) {
			return false
		}
	}
	return true
}

// begunIn gives the open headers that a layer has too, as when a header imports the umbrella that imports
// it. The layer can stand for the rest of them if they have declared nothing yet, and their place in it changes no macro.
func (p *preprocessor) begunIn(l *layer) (begun []openFile, ok bool) {
	first := slices.IndexFunc(p.files, func(f openFile) bool { return l.hasRead(f.key.header) })
	if first < 0 {
		return nil, true
	}
	begun = p.files[first:]
	return begun, !slices.ContainsFunc(begun, func(f openFile) bool {
		header := f.key.header
		return !l.hasRead(header) || l.ordered[header] || !onlyDirectives(header.tokens[:len(header.tokens)-len(f.tokens)])
	})
}

// onlyDirectives allows the macro that usually follows a header's imports, or comes before them.
func onlyDirectives(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return t.startsLine && t.text != "#" && t.text != "NS_ASSUME_NONNULL_BEGIN" })
}

// leaveTo closes the headers that a layer takes over.
func (p *preprocessor) leaveTo(begun []openFile) {
	for _, f := range begun {
		delete(p.imported, f.key.header)
		delete(p.macrosUsed, f.key.header)
	}
	p.files = p.files[:len(p.files)-len(begun)]
}

// orderedHeaders are those of a layer whose macros another header uses, and those that test a macro which another defines later.
func (l *layer) orderedHeaders() map[*textFile]bool {
	ordered := map[*textFile]bool{}
	for name := range l.macros.own {
		if headers := l.onMacros[name]; slices.ContainsFunc(headers, func(h *textFile) bool { return h != headers[0] }) {
			for _, header := range headers {
				ordered[header] = true
			}
		}
	}
	for user, macros := range l.macrosUsed {
		for _, m := range macros {
			if home := m.line[0].file; home != user {
				ordered[home] = true
			}
		}
	}
	return ordered
}

func (p *preprocessor) addLayer(directive token, l *layer) {
	maps.DeleteFunc(p.macros.own, func(name string, _ *macro) bool {
		_, isSet := l.macros.own[name]
		return isSet
	})
	p.macros.putOn(&l.macros)
	p.spend(directive, l.expanded)
	l.taken.Do(func() { p.branches.addAll(l.branches, p.source) })
	p.notes = append(p.notes, l.notes[:l.preprocessorNotes]...)
	p.lacksHeader = p.lacksHeader || l.missedImport
	p.top, p.pending, p.inLayers = l, append(p.pending, l), p.inLayers+l.size
	p.files = append(p.files, openFile{tokens: []token{layerMark(directive), {}}})
}

// findMacro keeps track of what the header that is being read depends on.
func (p *preprocessor) findMacro(name string) *macro {
	m, header := p.macros.find(name), p.files[len(p.files)-1].key.header
	if header == nil {
		return m
	}
	if m != nil {
		p.macrosUsed[header] = append(p.macrosUsed[header], m)
	}
	if p.onMacros != nil && p.macros.own[name] == nil {
		p.onMacros.add(name, header)
	}
	return m
}

func (p *preprocessor) setMacro(name string, m *macro) {
	p.onMacros.add(name, p.files[len(p.files)-1].key.header)
	p.macros.set(name, m)
}

func (m *macro) equal(other *macro) bool {
	if m == other || m == nil || other == nil {
		return m == other
	}
	return spell(m.line) == spell(other.line)
}
