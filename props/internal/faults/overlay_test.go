package faults

import (
	"cmp"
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

	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
)

const (
	modulePath = "github.com/objcspec/objcspec"
	// patchedPath lies beside the original, so that it can import what that does.
	patchedPath = modulePath + "/model/patched/objc4"
)

// withFault runs the patched runtime with the fault of a number, counted from 1.
// It is nil, except in the build that rerunWithPatches makes.
var withFault func(number int) props.Runtime

const registration = `package faults

import (
	"context"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"` + patchedPath + `"
	"` + patchedPath + `/rules"
)

func init() {
	withFault = func(number int) props.Runtime {
		return props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
			rules.Chosen.Store(int32(number))
			return objc4.Run(ctx, p)
		})
	}
}
`

// rerunWithPatches runs the calling test in a build of this package that has a
// patched model/objc4. That exists only in the overlay.
func rerunWithPatches(t *testing.T) {
	planted, err := newPlanting(referenceSource(t))
	require.NoError(t, err)
	for i, f := range faults {
		assert.NoError(t, planted.plant(i+1, f.patches), f.name)
	}
	require.False(t, t.Failed())
	files := map[string]string{"patched_test.go": registration}
	for name, text := range planted.files() {
		files[filepath.Join("../../../model/patched/objc4", name)] = strings.ReplaceAll(text, modulePath+"/model/objc4/", patchedPath+"/")
	}
	pattern := cmp.Or(flag.Lookup("test.run").Value.String(), t.Name())
	output, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", writeOverlay(t, files), "-vet=off", "-count=1", "-v",
		"-timeout=0", "-run", pattern, ".", fmt.Sprint("-campaign=", suite.Campaign()), fmt.Sprint("-update=", suite.Updating())).CombinedOutput()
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
