package source

import (
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
)

// unit is a translation unit: one source file with all that it imports.
type unit struct {
	input
	cache *layerCache
	// imported has the headers that were read as text.
	imported map[*textFile]bool
	// macrosUsed has the macros that each header met, in turn.
	macrosUsed map[*textFile][]*macro
	// shared is the latest layer that the parser has come to, and pending are those ahead of it.
	shared  *layer
	pending []*layer
	// onMacros and onSymbols are nil unless the unit is a layer.
	onMacros, onSymbols dependencies
	declarations
	// elsewhere is what the other files declare. Snippets leave out their imports.
	elsewhere declarations
	// others has the members of every protocol, and the methods of every category.
	others class

	file         model.File
	variables    map[string]int
	functions    map[string]bool
	constructors []constructor
	destructors  []string
	// outside is the opaque code that stands in no function.
	outside []model.Stmt
	notes   []Note
	pragmas []pragma

	// guesses are the names that were used but not declared, and selectors
	// those that were sent or named, each at its first use.
	guesses, selectors []guess
	guessed            map[guessKey]bool
	// guessedProperties were named after a dot, and lackInterface are implemented, but neither is declared.
	guessedProperties map[string]bool
	lackInterface     []string
	// namedClasses are those that the source file declares, or that its code names. They may repeat.
	namedClasses []string
	// cxxWanted are the names of C++ that another file may define.
	cxxWanted []cxxUse
	// makesScreen tells that its code makes an instance of the storyboard's class.
	makesScreen bool

	// isObjectiveC tells that the text has something that no other language would.
	isObjectiveC bool
	// doubted begins the first text that was not understood, or that no compiler would take.
	doubted *token
	// lacksHeader tells that a name may be declared in a header that is not there.
	lacksHeader  bool
	hasLooseMain bool
}

// declarations are the names of a file, or of a whole program.
type declarations struct {
	symbols map[string]*symbol
	classes map[string]*class
	// properties has one property of each name, and ivars each name, whatever the class.
	properties map[string]*property
	ivars      map[string]bool
	cxx        cxxNames
}

func newDeclarations() declarations {
	return declarations{map[string]*symbol{}, map[string]*class{}, map[string]*property{}, map[string]bool{}, cxxNames{}}
}

type guess struct {
	token
	kind symbolKind
	// nearby is a local or an instance variable that it may be a slip for.
	nearby string
}

type guessKey struct {
	name string
	kind symbolKind
}

// Each file's tokens are needed only while it is parsed.
var tokenBuffers = sync.Pool{New: func() any { return new([3][]token) }}

func newUnit(in input, cache *layerCache) *unit {
	return &unit{
		input: in, cache: cache, elsewhere: cache.elsewhere, declarations: newDeclarations(),
		imported: map[*textFile]bool{}, macrosUsed: map[*textFile][]*macro{},
		variables: map[string]int{}, functions: map[string]bool{},
		guessed: map[guessKey]bool{}, guessedProperties: map[string]bool{},
	}
}

// parseUnit reads a file, and takes no layer with fewer tokens than smallestLayer.
func parseUnit(in input, cache *layerCache, smallestLayer int) (u *unit, err error) {
	defer catchRefusal(&err)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case startOver:
			u, err = parseUnit(in, cache, cause.smallestLayer)
		default:
			panic(cause)
		}
	}()
	u = newUnit(in, cache)
	buffers := tokenBuffers.Get().(*[3][]token)
	defer tokenBuffers.Put(buffers)
	buffers[0] = lex(in.source, buffers[0][:0])
	checkLineNumbers(buffers[0])
	isUnderstood := false
	defer func() {
		if !isUnderstood {
			checkMarks(buffers[0])
		}
	}()
	pre := newPreprocessor(u, cache.macros)
	pre.smallestLayer = smallestLayer
	buffers[1] = pre.preprocess(buffers[0], slices.Grow(buffers[1][:0], len(buffers[0])*9/8))
	// Headers declare a symbol in about every ten tokens, and growing the table would take longer than filling it.
	u.symbols = make(map[string]*symbol, pre.read/10)
	newParser(u, lowerCPlusPlus(u, buffers[1], &buffers[2])).readFile()
	isUnderstood = u.doubted == nil
	if len(u.pending) > 0 {
		// A header was imported in the middle of something.
		return parseUnit(in, cache, noLayers)
	}
	if u.doubted != nil && !u.isObjectiveC {
		refuse(*u.doubted, "the text from %q on is no Objective-C; give source code, JSON or a binary", excerpt(u.doubted.text))
	}
	return u, nil
}

func (u *unit) doubt(at token) {
	if u.doubted == nil {
		u.doubted = &at
	}
}

// position is a token's place in the source file, or in a header.
func (u *unit) position(t token) model.Pos {
	pos := model.Pos{Line: t.line, Column: t.column}
	switch {
	case t.file == u.source || t.file == nil:
	case t.file.label != "":
		pos.Header = &t.file.label
	default:
		pos.Header = &t.file.name
	}
	return pos
}

func (p *parser) pos() model.Pos { return p.position(*p.token()) }

func (u *unit) note(at token, format string, args ...any) {
	u.notes = append(u.notes, noteAt(at, format, args...))
}

// noteAssumed is note for a guess.
func (u *unit) noteAssumed(at token, guess *model.Guess, format string, args ...any) {
	u.note(at, format, args...)
	u.notes[len(u.notes)-1].Guess = guess
}

// place is a token with nothing but a place.
func (u *unit) place(pos model.Pos) token {
	at := token{file: u.source, line: pos.Line, column: pos.Column}
	// The parts of an archive all go by its name.
	if pos.Header != nil && u.source.label == "" {
		at.file = &textFile{name: *pos.Header}
	}
	return at
}

func (p *parser) noteGuess(name token, kind symbolKind) {
	if key := (guessKey{name.text, kind}); !p.guessed[key] {
		p.guessed[key] = true
		g := guess{token: name, kind: kind}
		if kind == variableSymbol {
			g.nearby = p.localLike(name.text)
		}
		p.guesses = append(p.guesses, g)
	}
}

// localLike searches only the latest locals, and the instance variables of a small class, to stay quick.
func (p *parser) localLike(wrong string) string {
	const most = 50
	for _, local := range slices.Backward(p.hidden[max(len(p.hidden)-most, 0):]) {
		if isSlip(wrong, local.name) {
			return local.name
		}
	}
	nearest := ""
	if p.code.isInstanceMethod && len(p.within.ivars) <= most {
		for ivar := range p.within.ivars {
			if isSlip(wrong, ivar) {
				nearest = max(nearest, ivar)
			}
		}
	}
	return nearest
}

func (u *unit) noteSelector(name string, at token, kind symbolKind) {
	if u.lacksHeader {
		return
	}
	if key := (guessKey{name, kind}); !u.guessed[key] {
		u.guessed[key] = true
		at.text = name
		u.selectors = append(u.selectors, guess{token: at, kind: kind})
	}
}

// guessedWrong reports whether the other files declare something that would change this one.
func (u *unit) guessedWrong(all declarations) bool {
	for _, g := range u.guesses {
		if s := all.symbols[g.text]; s != nil && s.kind != g.kind || g.kind == variableSymbol && all.ivars[g.text] {
			return true
		}
	}
	if slices.ContainsFunc(u.cxxWanted, all.cxx.changes) {
		return true
	}
	for name := range u.guessedProperties {
		if found := all.properties[name]; found != nil && found.isRenamed {
			return true
		}
	}
	return slices.ContainsFunc(u.lackInterface, func(name string) bool { return all.classes[name] != nil })
}
