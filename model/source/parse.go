package source

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// parse reads each file by itself, and then once more each that needed what another declares.
func (b *build) parse() error {
	b.units, b.all, b.selectors = make([]*unit, len(b.inputs)), newDeclarations(), make(map[string]bool, len(b.inputs))
	// A file seldom brings less than a class and two methods, and large tables are slow to grow.
	b.all.symbols, b.all.classes = make(map[string]*symbol, 5*len(b.inputs)), make(map[string]*class, len(b.inputs))
	everyUnit := func(*unit) bool { return true }
	b.gathered = map[*layer]bool{}
	cache := b.caches(declarations{})
	if err := b.parseEach(cache, everyUnit, b.gather); err != nil {
		return err
	}
	b.addUnimportedHeaders(cache)
	return b.parseEach(b.caches(b.all), func(u *unit) bool { return u.guessedWrong(b.all) }, func(*unit) {})
}

// parseEach parses the files that need it side by side, and hands them to done in their order.
func (b *build) parseEach(cache func(*textFile) *layerCache, needs func(*unit) bool, done func(*unit)) error {
	errs, parsed := make([]error, len(b.inputs)), make([]bool, len(b.inputs))
	var taken atomic.Int64
	var mutex sync.Mutex
	next := 0
	work := func() {
		for i := int(taken.Add(1)) - 1; i < len(b.inputs); i = int(taken.Add(1)) - 1 {
			if in := b.inputs[i]; b.ctx.Err() != nil {
				errs[i] = b.ctx.Err()
			} else if needs(b.units[i]) {
				b.units[i], errs[i] = parseUnit(in, cache(in.source), smallestLayer)
			}
			mutex.Lock()
			for parsed[i] = true; next < len(parsed) && parsed[next]; next++ {
				if errs[next] != nil && b.passOver(next, errs[next], cache) {
					errs[next] = nil
				}
				if errs[next] == nil {
					done(b.units[next])
					b.units[next].forgetHeaders()
				}
			}
			mutex.Unlock()
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(b.inputs)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	if len(b.refused) > 0 && len(b.refused) == len(b.inputs) && len(b.survey.Binaries) == 0 {
		return b.refused[0]
	}
	return cmp.Or(errs...)
}

// passOver leaves out a file of a folder that has a fault, since the fault may be the reader's.
func (b *build) passOver(i int, err error, cache func(*textFile) *layerCache) bool {
	file := b.inputs[i].source
	if !file.inFolder || errors.Is(err, errPasted) || b.ctx.Err() != nil {
		return false
	}
	b.refused, b.units[i] = append(b.refused, err), newUnit(b.inputs[i], cache(file))
	if strings.Contains(file.text, "@implementation") || strings.Contains(file.text, "constructor") || mentionsSwizzling(file.text) || soundsLikeSwizzling(file.text) {
		b.miss(token{file: file}, SkippedFile, "the file is left out, as %v", err)
	} else {
		b.note(token{file: file}, "the file is left out, as %v", err)
	}
	return true
}

func (b *build) gather(u *unit) {
	b.lacksHeader = b.lacksHeader || u.lacksHeader
	for part := range b.newParts(u) {
		b.all.add(part.declarations)
		if b.lacksHeader {
			continue
		}
		part.others.addSelectors(b.selectors)
		for _, c := range part.classes {
			c.addSelectors(b.selectors)
		}
	}
}

// newParts yields a file, and then those of its layers that no file before it had.
func (b *build) newParts(u *unit) iter.Seq[*unit] {
	return func(yield func(*unit) bool) {
		more := yield(u)
		for l := u.shared; more && l != nil && !b.gathered[l]; l = l.below {
			b.gathered[l] = true
			more = yield(l.unit)
		}
	}
}

// forgetHeaders keeps the memory from growing with the files times the headers that each imports.
func (u *unit) forgetHeaders() {
	u.declarations, u.others, u.imported, u.macrosUsed = declarations{}, class{}, nil, nil
}

func (d declarations) add(other declarations) {
	for name, s := range other.symbols {
		if d.symbols[name] == nil && (!s.static || s.kind == functionSymbol) {
			d.symbols[name] = s
		}
	}
	maps.Copy(d.ivars, other.ivars)
	d.cxx.addShared(other.cxx)
	for _, p := range other.properties {
		d.addProperty(p)
	}
	for name, c := range other.classes {
		if d.classes[name] == nil && c.name.text != "" {
			d.classes[name] = c
		}
	}
}

// addUnimportedHeaders finds A.h for an @implementation A whose file does not import it.
func (b *build) addUnimportedHeaders(cache func(*textFile) *layerCache) {
	for _, u := range b.units {
		for _, d := range u.file.Defs {
			if !d.IsClass() || b.all.classes[d.Class] != nil {
				continue
			}
			importer := &textFile{name: u.source.name, path: u.source.path, settings: u.source.settings, manual: u.source.manual, text: `#import "` + d.Class + `.h"`}
			if header, err := parseUnit(input{importer, u.image, -1}, cache(importer), smallestLayer); err == nil {
				for part := range b.newParts(header) {
					b.all.add(part.declarations)
				}
			}
		}
	}
}
