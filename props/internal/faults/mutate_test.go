package faults

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mutant is package rules with one mutation.
type mutant struct {
	function string
	// what quotes the code, and says what became of it.
	what string
	// body is the function's, with the mutation.
	body string
	span span
}

func (m mutant) String() string { return m.function + ": " + m.what }

// rulesPackage is the source of model/objc4/rules, parsed.
type rulesPackage struct {
	fset    *token.FileSet
	source  map[string]string
	files   map[string]*ast.File
	imports types.Importer
}

// mutantsOf lists every mutant of the rules that compiles.
func mutantsOf(t *testing.T, source map[string]string) (mutants []mutant) {
	r := rulesPackage{fset: token.NewFileSet(), source: source, files: map[string]*ast.File{}}
	r.imports = importer.ForCompiler(r.fset, "gc", func(path string) (io.ReadCloser, error) {
		exported, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", path).Output()
		require.NoError(t, err)
		return os.Open(strings.TrimSpace(string(exported)))
	})
	for name, text := range source {
		if path.Dir(name) == "rules" {
			var err error
			r.files[name], err = parser.ParseFile(r.fset, name, text, parser.SkipObjectResolution)
			require.NoError(t, err)
		}
	}
	require.True(t, r.compiles("", ""))
	seen := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		for _, decl := range r.files[name].Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				for _, m := range r.mutate(name, f) {
					if seen[m.String()]++; seen[m.String()] > 1 {
						m.what += fmt.Sprintf(" (%d)", seen[m.String()])
					}
					mutants = append(mutants, m)
				}
			}
		}
	}
	return mutants
}

func (r rulesPackage) mutate(file string, f *ast.FuncDecl) (mutants []mutant) {
	text, start := r.source[file], r.files[file].FileStart
	body := span{file, int(f.Body.Lbrace-start) + 1, int(f.Body.Rbrace - start), f.Type.Results != nil}
	// A mutant's loop may never end, so each round uses up fuel.
	var burns []edit
	for node := range ast.Preorder(f.Body) {
		if loop, ok := node.(*ast.ForStmt); ok {
			burns = append(burns, edit{loop.Body.Lbrace + 1, loop.Body.Lbrace + 1, " chosen();"})
		}
	}
	for node := range ast.Preorder(f.Body) {
		for _, m := range mutationsOf(node) {
			if !r.compiles(file, edited(text, start, m.edits)) {
				continue
			}
			code, _, _ := strings.Cut(text[m.node.Pos()-start:m.node.End()-start], "\n")
			mutated := edited(text[:body.end], start, slices.Concat(burns, m.edits))[body.start:]
			mutants = append(mutants, mutant{f.Name.Name, "`" + strings.TrimSuffix(code, " {") + "` " + m.change, mutated, body})
		}
	}
	return mutants
}

func edited(text string, start token.Pos, edits []edit) string {
	for _, e := range slices.Backward(slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Compare(a.from, b.from) })) {
		text = text[:e.from-start] + e.text + text[e.to-start:]
	}
	return text
}

// compiles checks the package with other text in one file.
func (r rulesPackage) compiles(name, text string) bool {
	files := maps.Clone(r.files)
	if name != "" {
		var err error
		if files[name], err = parser.ParseFile(r.fset, name, text, parser.SkipObjectResolution); err != nil {
			return false
		}
	}
	_, err := (&types.Config{Importer: r.imports}).Check("rules", r.fset, slices.Collect(maps.Values(files)), nil)
	return err == nil
}

// plantMutants numbers them from 1.
func (p *planting) plantMutants(mutants []mutant) {
	cases, first, last := map[span]string{}, map[span]int{}, map[span]int{}
	for i, m := range mutants {
		first[m.span], last[m.span] = cmp.Or(first[m.span], i+1), i+1
		cases[m.span] += fmt.Sprintf("case %d:\n%s\n", i+1, m.body)
		if !m.span.hasResults {
			cases[m.span] += "return\n"
		}
	}
	for body, text := range cases {
		p.inserts[body.file][body.start] += fmt.Sprintf("\nswitch reach(%d, %d); chosen() {\n%s}\n", first[body], last[body], text)
	}
}

func TestOperatorsMutateEachConstruct(t *testing.T) {
	const text = "package p\nfunc f(a, b int) { for a < 2 && b == 0 { a += b } }"
	file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	require.NoError(t, err)
	var bodies []string
	for node := range ast.Preorder(file) {
		for _, m := range mutationsOf(node) {
			_, body, _ := strings.Cut(edited(text, file.FileStart, m.edits), "for ")
			bodies = append(bodies, strings.TrimSuffix(body, " }"))
		}
	}
	assert.ElementsMatch(t, []string{
		"false && (a < 2 && b == 0) { a += b }", "(true || a < 2) && b == 0 { a += b }", "a < 2 && (true || b == 0) { a += b }",
		"a >= 2 && b == 0 { a += b }", "a <= 2 && b == 0 { a += b }", "a < 2 && b != 0 { a += b }",
		"a < (3) && b == 0 { a += b }", "a < (1) && b == 0 { a += b }", "a < 2 && b == (1) { a += b }", "a < 2 && b == (-1) { a += b }",
		"a < 2 && b == 0 { if false {a += b} }", "a < 2 && b == 0 { a -= b }", "a < 2 && b == 0 { a = b }",
	}, bodies)
}
