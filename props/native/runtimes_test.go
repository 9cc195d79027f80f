package native

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

// forEachInstalled is for the runtimes that are no package. A variable names the folder of each one's library.
func forEachInstalled(t *testing.T, test func(t *testing.T, name string, toolchain Batched)) {
	for name, preset := range map[string]func(Installation) Batched{"libobjc2": Installation.Libobjc2, "libobjc2-legacy": Installation.Libobjc2Legacy, "objfw": Installation.ObjFW} {
		t.Run(name, func(t *testing.T) {
			variable := "OBJCSPEC_" + strings.ToUpper(strings.TrimSuffix(name, "-legacy"))
			if os.Getenv(variable) == "" {
				t.Skipf("set %s to the folder of that runtime's library", variable)
			}
			test(t, name, preset(Installation{Dir: os.Getenv(variable), Clang: suite.Tool(t, "clang-19", "clang-19")}))
		})
	}
}

func TestBatchesOfOtherRuntimesBehaveAsProgramsDoAlone(t *testing.T) {
	suite.OnlyInCampaign(t)
	forEachInstalled(t, func(t *testing.T, _ string, toolchain Batched) { compareBatchWithAlone(t, toolchain) })
}

func bugs(t *testing.T, runtime string) []string {
	files, err := filepath.Glob(filepath.Join(suite.Path(t, "props/native/testdata/bugs"), runtime+"-*.m"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	return files
}

func TestThePageLinksEachBug(t *testing.T) {
	for _, file := range bugs(t, "*") {
		assert.Contains(t, suite.Read(t, findingsPage), "/bugs/"+filepath.Base(file)+")")
	}
}

func TestEachBugIsStillThere(t *testing.T) {
	forEachInstalled(t, func(t *testing.T, name string, toolchain Batched) {
		if name == "libobjc2-legacy" {
			t.Skip("the bugs are listed for the present ABI")
		}
		for _, file := range bugs(t, name) {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			sh := shell{dir: t.TempDir(), limit: time.Minute, env: []string{"BUG=" + file}}
			compile := func(macro, out string) string {
				_, stderr, err := sh.run(t.Context(), expand(toolchain.Commands.Compile, []string{macro, `"$BUG"`}, out, ""))
				require.NoError(t, err, stderr)
				return out
			}
			link := func(out string, in ...string) string { return expand(toolchain.Commands.Link, in, out, "") }
			var links string
			switch {
			case strings.Contains(string(text), "#if LIBRARY"):
				links = link("./a.so", "-shared", compile("-DLIBRARY=1", "1.o")) + " && " + link("app", compile("-DLIBRARY=0", "2.o"), "./a.so")
			case strings.Contains(string(text), "#if PART"):
				links = link("app", compile("-DPART=1", "1.o"), compile("-DPART=2", "2.o"))
			default:
				links = link("app", compile("", "1.o"))
			}
			_, stderr, err := sh.run(t.Context(), links)
			if !strings.HasSuffix(file, "objfw-super-in-category.m") {
				require.NoError(t, err, stderr)
				_, _, err = sh.run(t.Context(), "./app")
			}
			assert.Error(t, err, "%s is mended", filepath.Base(file))
		}
	})
}
