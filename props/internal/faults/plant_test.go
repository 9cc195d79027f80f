package faults

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// planting makes one copy of model/objc4 that holds every fault, so that it is
// compiled once. A function that a fault patches begins with its patched body,
// which runs only while that fault is chosen.
type planting struct {
	source map[string]string
	bodies map[string][]span
	// inserts has the text that goes in at each offset of each file.
	inserts map[string]map[int]string
}

// span is the inside of a function's braces.
type span struct {
	file       string
	start, end int
	hasResults bool
}

func newPlanting(source map[string]string) (*planting, error) {
	p := &planting{source, map[string][]span{}, map[string]map[int]string{}}
	for name, text := range source {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		add := func(signature *ast.FuncType, body *ast.BlockStmt) bool {
			p.bodies[name] = append(p.bodies[name], span{name, int(body.Lbrace-file.FileStart) + 1, int(body.Rbrace - file.FileStart), signature.Results != nil})
			return false
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch f := node.(type) {
			case *ast.FuncDecl:
				// init has run before any fault is chosen, so only the functions in it count.
				return f.Name.Name == "init" || add(f.Type, f.Body)
			case *ast.FuncLit:
				return add(f.Type, f.Body)
			}
			return true
		})
		p.inserts[name] = map[int]string{}
	}
	return p, nil
}

// plant adds a fault under its number.
func (p *planting) plant(number int, patches []patch) error {
	edits := map[span][]patch{}
	for _, patch := range patches {
		file, end, err := p.find(patch.old)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(p.bodies[file], func(s span) bool { return s.start <= end && end <= s.end })
		added, appends := strings.CutPrefix(patch.new, patch.old)
		switch {
		case i >= 0:
			edits[p.bodies[file][i]] = append(edits[p.bodies[file][i]], patch)
		case !appends:
			return fmt.Errorf("outside a function, a patch can only add a declaration after %q", patch.old)
		case !strings.Contains(p.inserts[file][end], added+"\n"):
			p.inserts[file][end] += added + "\n"
		}
	}
	for body, patches := range edits {
		p.inserts[body.file][body.start] += fmt.Sprintf("\nif chosen() == %d {\n%s\n}\n", number, p.withPatches(body, patches))
	}
	return nil
}

// find gives the offset just after the one place where a text stands.
func (p *planting) find(old string) (file string, end int, err error) {
	places := 0
	for name, text := range p.source {
		if n := strings.Count(text, old); n > 0 {
			places, file, end = places+n, name, strings.Index(text, old)+len(old)
		}
	}
	if places != 1 {
		return "", 0, fmt.Errorf("the patch no longer applies: %q stands %d times in model/objc4", old, places)
	}
	return file, end, nil
}

// withPatches takes patches that may begin in the function's head, and leave that alone.
func (p *planting) withPatches(body span, patches []patch) string {
	text := p.source[body.file][:body.end]
	for _, patch := range patches {
		text = strings.Replace(text, patch.old, patch.new, 1)
	}
	if body.hasResults {
		return text[body.start:]
	}
	return text[body.start:] + "\nreturn"
}

// chooser ends a run that never would, by counting the calls of patched functions.
const chooser = `package rules

var Chosen, Fuel int

func Choice() int {
	if Fuel--; Fuel == 0 {
		panic("the patched runtime hangs")
	}
	return Chosen
}

func chosen() int { return Choice() }

// Reached is told by a run without a mutant which ones it would have met.
var Reached []bool

func reach(first, last int) {
	if Reached != nil && !Reached[first] {
		for i := first; i <= last; i++ {
			Reached[i] = true
		}
	}
}
`

func (p *planting) files() map[string]string {
	files := map[string]string{"rules/chosen.go": chooser}
	for name, text := range p.source {
		if dir := path.Dir(name); dir != "rules" && len(p.inserts[name]) > 0 {
			files[dir+"/chosen.go"] = fmt.Sprintf("package %s\nimport %q\nfunc chosen() int { return rules.Choice() }\n", path.Base(dir), modulePath+"/model/objc4/rules")
		}
		for _, offset := range slices.Backward(slices.Sorted(maps.Keys(p.inserts[name]))) {
			text = text[:offset] + p.inserts[name][offset] + text[offset:]
		}
		files[name] = text
	}
	return files
}
