package faults

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/suite"
)

const (
	modulePath = "github.com/objcspec/objcspec"
	// patchedPath lies beside the original, so that it can import what that does.
	patchedPath = modulePath + "/model/patched/objc4"
)

// patched is the runtime of an overlay, with the fault or mutant of a number, counted from 1.
// Only one may run at a time.
type patched int

// runPatched is nil, except in the build that has the overlay.
var runPatched func(ctx context.Context, number int, p model.Program) (model.Trace, []model.Change, error)

// reached is where that build notes the mutants whose functions a run enters.
var reached *[]bool

func (number patched) RunWithChanges(ctx context.Context, p model.Program) (model.Trace, []model.Change, error) {
	return runPatched(ctx, int(number), p)
}

func (number patched) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	trace, _, err := number.RunWithChanges(ctx, p)
	return trace, err
}

// fuel is far more than the calls of rules that a run of p needs. Initializing can cost the square of the classes.
//
//lint:ignore U1000 the overlay uses it
func fuel(p model.Program) int {
	definitions := 0
	for range p.Defs() {
		definitions++
	}
	return 200_000 + 100*definitions*definitions
}

const registration = `package faults

import (
	"context"

	"github.com/objcspec/objcspec/model"
	"` + patchedPath + `"
	"` + patchedPath + `/rules"
)

func init() {
	reached = &rules.Reached
	runPatched = func(ctx context.Context, number int, p model.Program) (model.Trace, []model.Change, error) {
		rules.Chosen, rules.Fuel = number, fuel(p)
		return objc4.RunWithChanges(ctx, p)
	}
}
`

// buildPatched builds the tests of this package with a patched model/objc4, which
// exists only in the overlay, and gives the path of the binary.
func buildPatched(t *testing.T, planted *planting) string {
	files := map[string]string{"patched_test.go": registration}
	for name, text := range planted.files() {
		files[filepath.Join("../../../model/patched/objc4", name)] = strings.ReplaceAll(text, modulePath+"/model/objc4/", patchedPath+"/")
	}
	binary := filepath.Join(t.TempDir(), "patched.exe")
	output, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", writeOverlay(t, files), "-vet=off", "-ldflags=-s", "-c", "-o", binary, ".").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return binary
}

// rerunWithPatches runs the calling test in a build that has the planted faults.
func rerunWithPatches(t *testing.T) {
	planted, err := newPlanting(referenceSource(t))
	require.NoError(t, err)
	for i, f := range faults {
		assert.NoError(t, planted.plant(i+1, f.patches), f.name)
	}
	require.False(t, t.Failed())
	pattern := "^" + t.Name() + "$"
	if _, subtests, found := strings.Cut(flag.Lookup("test.run").Value.String(), "/"); found {
		pattern += "/" + subtests
	}
	output, err := exec.CommandContext(t.Context(), buildPatched(t, planted), "-test.v", "-test.run", pattern,
		fmt.Sprint("-campaign=", suite.Campaign()), fmt.Sprint("-update=", suite.Updating())).CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Contains(t, string(output), "--- PASS: "+t.Name())
	t.Logf("with the patches:\n%s", output)
}

func referenceSource(t *testing.T) map[string]string {
	source := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(suite.Path(t, "model/objc4")), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			source[name] = suite.Read(t, "model/objc4/"+name)
		}
		return err
	}))
	return source
}

// writeOverlay takes files by their names below this package.
func writeOverlay(t *testing.T, files map[string]string) string {
	dir, replace := t.TempDir(), map[string]string{}
	for name, text := range files {
		replace[name] = filepath.Join(dir, fmt.Sprint(len(replace), ".go"))
		require.NoError(t, os.WriteFile(replace[name], []byte(text), 0o666))
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	require.NoError(t, err)
	path := filepath.Join(dir, "overlay.json")
	require.NoError(t, os.WriteFile(path, text, 0o666))
	return path
}

func TestAPatchThatNoLongerAppliesIsAnError(t *testing.T) {
	planted, err := newPlanting(referenceSource(t))
	require.NoError(t, err)
	for _, old := range []string{"no such text", "return"} {
		assert.ErrorContains(t, planted.plant(1, []patch{{old, ""}}), "no longer applies")
	}
}
