package manual_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

const module = "github.com/objcspec/objcspec/"

// layers has the direction of imports, as CONTRIBUTING.md gives it. The first
// row that holds a package counts. A name with a slash at its end stands for all below it too.
var layers = []struct{ holds, mayImport string }{
	{"model/objc4/rules", "model model/isa model/internal/arena"},
	{"model/objc4/internal/guess", "model model/internal/"},
	{"model/objc4/internal/eval", "model model/internal/ model/objc4/rules model/objc4/internal/guess"},
	{"model/objc4/internal/shims", "model model/internal/ model/objc4/rules model/objc4/internal/guess model/objc4/internal/eval"},
	{"model/objc4", "model model/internal/ model/objc4/"},
	{"model/source/", "model model/internal/ model/source/"},
	{"model/macho/", "model model/internal/ model/ld64 model/macho/"},
	{"model/recordings", "model model/isa model/source"},
	{"model", "model/internal/"},
	{"model/", "model model/isa model/internal/"},
	{"spec/", "model model/feature model/isa model/memory model/source spec/"},
	{"gen/", "model model/feature model/isa model/memory model/source gen/"},
	{"props", "model model/feature model/isa model/memory model/source model/ld64 model/objc4 spec gen props/internal/"},
	{"props/", "model model/feature model/isa model/memory model/source model/ld64 model/objc4 model/macho model/testheap spec gen props/"},
}

func covers(pattern, name string) bool {
	return name == pattern || strings.HasSuffix(pattern, "/") && strings.HasPrefix(name+"/", pattern)
}

// imports lists each package of the module with those of the module that it imports.
func imports(t *testing.T) map[string][]string {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...")
	list.Dir = suite.Path(t, ".")
	output, err := list.Output()
	require.NoError(t, err)
	packages := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		var ours []string
		for path := range strings.FieldsSeq(line) {
			if name, ok := strings.CutPrefix(path, module); ok {
				ours = append(ours, name)
			}
		}
		packages[ours[0]] = ours[1:]
	}
	require.Contains(t, packages["model/objc4/internal/eval"], "model/objc4/rules")
	return packages
}

func TestImportsGoOneWay(t *testing.T) {
	for name, imported := range imports(t) {
		i := slices.IndexFunc(layers, func(layer struct{ holds, mayImport string }) bool { return covers(layer.holds, name) })
		require.NotEqual(t, -1, i, "%s is outside the four folders", name)
		for _, other := range imported {
			allowed := slices.ContainsFunc(strings.Fields(layers[i].mayImport), func(pattern string) bool { return covers(pattern, other) })
			assert.True(t, allowed, "%s may not import %s", name, other)
		}
	}
}
