package search_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/objcspec/objcspec/props/internal/suite"
)

// "go test ./... -rapid.checks=10" fails in any package whose tests do not link rapid.
func TestEveryTestedPackageKnowsRapidsFlags(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-test", "-f", `{{if eq .Name "main"}}{{.ImportPath}} {{.Deps}}{{end}}`, "./...")
	list.Dir = suite.Path(t, ".")
	output, err := list.Output()
	require.NoError(t, err)
	require.Contains(t, string(output), "/props.test ")
	for line := range strings.Lines(string(output)) {
		name, deps, _ := strings.Cut(line, " ")
		if strings.HasSuffix(name, ".test") {
			assert.True(t, strings.Contains(deps, "pgregory.net/rapid"), "add a copy of model/rapid_test.go to %s", strings.TrimSuffix(name, ".test"))
		}
	}
}

// To check the types from source takes a tenth of the time of a build for another system.
func TestTheModuleAndItsTestsCompileOnAMacAndOnWindows(t *testing.T) {
	suite.OnlyInCampaign(t)
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		all, err := packages.Load(&packages.Config{
			Context: t.Context(), Dir: suite.Path(t, "."), Tests: true, Env: append(os.Environ(), "GOOS="+system, "GOARCH="+processor),
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes,
		}, "./...")
		require.NoError(t, err)
		require.NotEmpty(t, all)
		packages.Visit(all, nil, func(p *packages.Package) { assert.Empty(t, p.Errors, "%s on %s", p.ID, system) })
	}
}
