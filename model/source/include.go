package source

import "strings"

func (p *preprocessor) include(directive token, operands []token) {
	p.isObjectiveC = true
	if len(operands) > 0 && operands[0].kind == identifier {
		operands = p.expandAll(operands)
	}
	name, quoted := headerName(operands)
	header := p.findHeader(directive, name, quoted)
	if header == nil {
		p.lacksHeader = p.lacksHeader || !isSystemHeader(name)
		return
	}
	header.isImported.Store(true)
	again := p.hasRead(header) || p.top.holding(header) != nil
	if directive.text == "include_next" && header == directive.file || again && (directive.text == "import" || header.isPragmaOnce()) {
		return
	}
	if len(p.files) > MaxMacroNesting {
		refuse(directive, "imports are nested past the limit of %d; use #import, which reads a header once", MaxMacroNesting)
	}
	if again {
		p.spend(directive, weight(header.tokens))
		p.open(header)
		return
	}
	if key, imported := p.importLayer(directive, header); !imported {
		p.open(header)
		p.files[len(p.files)-1].key = key
	}
}

func (p *preprocessor) findHeader(importer token, name string, quoted bool) *textFile {
	return p.cache.headers.find(importer, name, quoted, p.cache.settings)
}

func (p *preprocessor) open(header *textFile) {
	p.imported[header] = true
	p.files = append(p.files, openFile{tokens: header.tokens, key: layerKey{header: header, below: p.top}, read: p.read, inLayers: p.inLayers})
	p.read += len(header.tokens)
}

func (p *preprocessor) close() {
	file := p.files[len(p.files)-1]
	p.files = p.files[:len(p.files)-1]
	read := p.read - file.read
	if size := read + p.inLayers - file.inLayers; size >= p.smallestLayer {
		p.cache.charge(file.key, read, size)
	}
}

// headerName reads "A.h" or <Kit/A.h>.
func headerName(tokens []token) (name string, quoted bool) {
	if len(tokens) > 0 && tokens[0].kind == stringLiteral {
		return strings.Trim(tokens[0].text, `"“”`), true
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(spell(tokens), "<"), ">")
	return name, false
}

func (f *textFile) isPragmaOnce() bool {
	for i := range len(f.tokens) - 2 {
		if f.tokens[i].text == "#" && f.tokens[i+1].text == "pragma" && f.tokens[i+2].text == "once" {
			return true
		}
	}
	return false
}
