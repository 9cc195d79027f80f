package source

import (
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source/internal/project"
)

// layer is a precompiled header: a header with all that it imports, read once.
// It never changes, and files see through their own macros and declarations to it.
// A file takes a layer only where reading the text would come to the same.
type layer struct {
	*unit
	// below is the layer that the importers had already, or nil.
	below  *layer
	macros macroTable
	// size counts the tokens of its headers, and expanded those that their macros made.
	size, expanded int
	// The preprocessor made the first of the notes, and may have missed a header.
	preprocessorNotes int
	missedImport      bool
	// branches count for the build once a file takes the layer.
	branches *branches
	taken    sync.Once
	// ordered has the headers that would read otherwise in another order.
	ordered map[*textFile]bool
	// wanted names the definitions that the headers themselves use.
	wanted []string
}

// dependencies has, for each name, the headers that would read otherwise if their importer had defined it.
type dependencies map[string][]*textFile

// add does nothing to the nil map of a unit that is no layer.
func (d dependencies) add(name string, header *textFile) {
	if headers := d[name]; d != nil && (len(headers) == 0 || headers[len(headers)-1] != header) {
		d[name] = append(headers, header)
	}
}

// precompile returns nil for a header that has a fault, or does more than declare.
func (c *layerCache) precompile(key layerKey) *layer {
	var refused error
	defer catchRefusal(&refused)
	u := newUnit(input{source: &textFile{manual: c.manual, settings: &project.Settings{Language: c.language.flag()}}}, c)
	u.shared, u.onMacros, u.onSymbols = key.below, dependencies{}, dependencies{}
	macros := c.macros
	if key.below != nil {
		macros = &key.below.macros
	}
	pre := newPreprocessor(u, definitions(macros, &textFile{text: key.macros}))
	pre.top, pre.smallestLayer, pre.branches = key.below, noLayers, newBranches()
	end := token{file: u.source, startsLine: true}
	pre.files = []openFile{{tokens: []token{end}}}
	pre.open(key.header)
	buffers := tokenBuffers.Get().(*[3][]token)
	defer tokenBuffers.Put(buffers)
	buffers[1] = pre.run(buffers[1][:0])
	tokens := lowerCPlusPlus(u, buffers[1], &buffers[2])
	l := &layer{
		unit: u, below: key.below, macros: pre.macros, branches: pre.branches, size: pre.read, expanded: pre.expanded,
		preprocessorNotes: len(u.notes), missedImport: u.lacksHeader,
	}
	l.ordered = l.orderedHeaders()

	// The parser comes to this mark only if the header's last declaration is complete.
	u.pending = []*layer{nil}
	last := len(tokens) - 1
	p := newParser(u, slices.Concat(tokens[:last], []token{layerMark(end), tokens[last]}))
	p.items()
	if len(u.pending) > 0 || pre.counter > 0 || len(pre.pushed) > 0 || pre.poppedOthers || !p.onlyDeclared() {
		return nil
	}
	for _, wanted := range p.wanted {
		u.symbols[wanted.name].used = false
		l.wanted = append(l.wanted, wanted.name)
	}
	return l
}

// onlyDeclared reports whether the parser has made no code, which would belong to each importer.
func (p *parser) onlyDeclared() bool {
	hasCode := func(v model.Variable) bool {
		switch v.Value.(type) {
		case nil, model.Number, model.String, model.CString:
			return false
		default:
			return true
		}
	}
	made := len(p.file.Defs) + len(p.functions) + len(p.outside) + len(p.code.body) + p.fresh + p.blocks
	return made == 0 && !slices.ContainsFunc(p.file.Variables, hasCode)
}

// layerMark stands for a layer among the tokens of a file.
func layerMark(at token) token {
	return token{kind: precompiled, text: ";", startsLine: true}.placedAt(at)
}

// holding is the layer, of l and those below it, that has read a header. It is nil if none has.
func (l *layer) holding(header *textFile) *layer {
	for ; l != nil; l = l.below {
		if l.imported[header] {
			break
		}
	}
	return l
}

// hasRead reports whether the file has read all of some headers as text.
func (u *unit) hasRead(headers ...*textFile) bool {
	for _, header := range headers {
		if !u.imported[header] {
			return false
		}
	}
	return true
}

// declared finds a name in one table of a file's declarations, or else in that of its layers.
func declared[V comparable](u *unit, name string, table func(*unit) map[string]V) V {
	value, found := table(u)[name]
	for l := u.shared; !found && l != nil; l = l.below {
		value, found = table(l.unit)[name]
	}
	return value
}

func (u *unit) declaredClass(name string) *class {
	return declared(u, name, func(u *unit) map[string]*class { return u.classes })
}

func (u *unit) declaredProperty(name string) *property {
	return declared(u, name, func(u *unit) map[string]*property { return u.properties })
}

// fileSymbol gives the file a copy of a layer's symbol, which it may then mark as used.
func (u *unit) fileSymbol(name string) *symbol {
	if s := u.symbols[name]; s != nil || u.shared == nil {
		return s
	}
	s := declared(u, name, func(u *unit) map[string]*symbol { return u.symbols })
	if s == nil {
		return nil
	}
	own := *s
	u.symbols[name] = &own
	return &own
}

// classToExtend gives the file a copy of a layer's class, or a new class.
func (u *unit) classToExtend(name string) *class {
	if c := u.classes[name]; c != nil {
		return c
	}
	own := &class{}
	if c := u.declaredClass(name); c != nil {
		*own = *c
		own.ivars, own.methods, own.properties, own.byName = slices.Clip(c.ivars), slices.Clip(c.methods), nil, map[string]*property{}
		for _, shared := range c.properties {
			p := *shared
			own.byName[p.name], own.properties = &p, append(own.properties, &p)
		}
	}
	u.classes[name] = own
	return own
}
