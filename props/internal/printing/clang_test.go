package printing

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/suite"
)

var flagsFor = map[model.Memory][]string{
	model.NeverFreed: {"-fobjc-arc", "-fno-objc-arc"}, model.ARC: {"-fobjc-arc"}, model.Manual: {"-fno-objc-arc"},
}

// compiles has clang check each file of each program for an Apple target, with
// ARC, without it or both. Its driver checks them all in one process.
func compiles(t *testing.T, programs []model.Program) {
	clang, root := suite.Tool(t, "clang-19", "clang-19"), t.TempDir()
	files := map[string][]string{}
	for i, p := range programs {
		dir := strconv.Itoa(i)
		require.NoError(t, os.Mkdir(filepath.Join(root, dir), 0o777))
		write := func(name, text string) string {
			require.NoError(t, os.WriteFile(filepath.Join(root, dir, name), []byte(text), 0o666))
			return filepath.Join(dir, name)
		}
		printed := p.AsSource()
		for _, header := range printed.Headers {
			write(header.Name, header.Source)
		}
		for file := range printed.Files() {
			if file.Source == "" {
				continue
			}
			for _, arc := range flagsFor[file.Memory] {
				files[arc] = append(files[arc], write(strconv.Itoa(len(files[arc]))+"-"+file.Name, file.Source))
			}
		}
	}
	require.NotEmpty(t, files)
	for arc, files := range files {
		cmd := exec.CommandContext(t.Context(), clang, "-target", "arm64-apple-ios15", "-fsyntax-only", "-fintegrated-cc1", "-w", arc,
			"-include", suite.Path(t, "props/internal/printing/testdata/runtime_structs.h"), "-I", suite.Path(t, "model/recordings/testdata/include"))
		cmd.Args, cmd.Dir = append(cmd.Args, files...), root
		out, err := cmd.CombinedOutput()
		assert.NoError(t, err, "with %s:\n%.6000s", arc, out)
	}
}

func TestGeneratedProgramsCompile(t *testing.T) {
	suite.OnlyInCampaign(t)
	generator := gen.Programs(gen.Options{With: gen.FreeForm})
	var programs []model.Program
	for seed := range 30 {
		programs = append(programs, ld64.Linked(generator.Example(seed), []ld64.Stage{ld64.AsWritten, ld64.Classic}[seed%2]))
	}
	compiles(t, programs)
}

func TestRecordingsCompile(t *testing.T) {
	suite.OnlyInCampaign(t)
	var programs []model.Program
	for i, r := range recorded() {
		if i%125 == 0 {
			programs = append(programs, recordings.Parsed(r).Program)
		}
	}
	compiles(t, programs)
}
