package native

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// awkward has names that mean something to a compiler, a shell or make.
func awkward() model.Program {
	const library, plugin = `../it's a "$(lib)"; #`, "-rf `plug in` \\"
	var methods []model.Method
	var main []model.Stmt
	for _, name := range strings.Fields("viewWillAppear: a:b: a_b: a_b_ :: a:: static linux:int: größe $x _Bool _private .cxx_destruct trace_initialize") {
		methods, main = append(methods, model.Minus(name).Does()), append(main, model.Send{To: "MyApp.HomeScreen", Sel: model.Minus(name)})
	}
	hook := model.Minus("für:")
	tracking := model.Category("UIViewController", "My_Tracking", hook.Does(model.Original{}), model.Plus("install").Does(
		model.Swizzle{Idiom: model.Set, Class: "UIViewController", Sel: methods[0].Sel, With: hook.Name}))
	twice := model.Category("Object", "Class", model.Load.Does())
	return model.Program{
		Images: []model.Image{
			{Name: library, Kind: model.Library, Files: []model.File{
				{Name: "main.m", Defs: []model.Def{model.Class("UIViewController", "", methods...), model.Class("Object", ""), model.Class("int", "")}},
				{Name: "UIViewController+Tracking.m", Defs: []model.Def{tracking}},
			}},
			{Name: "My App", Links: []string{library}, Files: []model.File{
				{Name: "../../$HOME */ ??/", Defs: []model.Def{model.Class("MyApp.HomeScreen", "UIViewController", model.Initialize.Does()), twice}},
				{Name: strings.Repeat("é", 300), Defs: []model.Def{twice}},
				{Defs: []model.Def{model.Constructor("main")}},
			}},
			{Name: plugin, Kind: model.Plugin},
		},
		Main: append(main, model.Dlopen{Image: plugin}, model.Send{To: "UIViewController", Sel: model.Plus("install")},
			model.Send{To: "UIViewController", Sel: methods[0].Sel},
			model.List{Class: "UIViewController", Sel: hook}, model.Send{To: "int", Sel: model.Plus("union")}),
	}
}

func emit(dir string, p model.Program) error {
	_, err := Emit(dir, p)
	return err
}

func runMake(t *testing.T, dir, target string) (string, error) {
	out, err := exec.CommandContext(t.Context(), suite.Tool(t, "make", "make"), "-s", "-C", dir, target).CombinedOutput()
	return string(out), err
}

func TestMakeRunPrintsTheTraceAndNamesStayText(t *testing.T) {
	suite.GCC(t)
	parent := t.TempDir()
	dir := filepath.Join(parent, "a b", "$(c)")
	require.NoError(t, emit(dir, awkward()))
	out, err := runMake(t, dir, "run")
	require.NoError(t, err, out)
	assert.Equal(t, traceOn(t, props.Reference(), awkward()).String(), out)
	assert.Len(t, filesIn(t, parent), 1)
	assert.Len(t, filesIn(t, filepath.Dir(dir)), 1)
}

func filesIn(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(text)
	}
	return files
}

// withEveryLink is awkward with a missing library, and two that link each other.
func withEveryLink() model.Program {
	p := awkward()
	p.Images[0].Links, p.Images[1].Links = []string{"other"}, append(p.Images[1].Links, "gone")
	p.Images[1].Files = append(p.Images[1].Files, model.Files(model.Class("Heir", "Gone", model.Load.Does()))...)
	p.Images = append(p.Images,
		model.Image{Name: "other", Kind: model.Library, Links: []string{p.Images[0].Name}, Files: model.Files(model.Class("Other", "int", model.Load.Does()))},
		model.Image{Name: "gone", Kind: model.Library, Missing: true, Files: model.Files(model.Class("Gone", "", model.Load.Does()))})
	return p
}

// The Mac's commands are run as they stand, by a clang that builds for macOS. Nothing is launched.
func TestTheMakefileBuildsForAMac(t *testing.T) {
	suite.OnlyInCampaign(t)
	linker(t, "ld64.lld-19", "")
	tools := t.TempDir()
	for name, text := range map[string]string{
		"uname":         "#!/bin/sh\necho Darwin\n",
		"clang":         `#!/bin/sh` + "\n" + `exec clang-19 -target arm64-apple-macos13 -fuse-ld=lld -L "${0%/*}" -Werror -Qunused-arguments "$@"`,
		"libSystem.tbd": libSystem, "libobjc.tbd": libobjcStub(),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(tools, name), []byte(text), 0o777))
	}
	dir := t.TempDir()
	require.NoError(t, emit(dir, withEveryLink()))
	out, err := runMake(t, dir, "all")
	assert.Error(t, err)
	assert.Contains(t, out, "build this program on a Mac")

	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err = runMake(t, dir, "all")
	require.NoError(t, err, out)
	assert.Empty(t, out)
	app, err := macho.Read(filepath.Join(dir, traced.BuildDir, "app"), macho.Options{Plugins: []string{filepath.Join(dir, traced.BuildDir, "02-_rf_plug_in_.so")}})
	require.NoError(t, err)
	project, err := traced.Emit(withEveryLink())
	require.NoError(t, err)
	linked, err := project.Restore(app.Program)
	require.NoError(t, err)
	assert.Equal(t, traceOn(t, props.Reference(), withEveryLink()).Lines(), traceOn(t, props.Reference(), linked).Lines())
}

func TestEmitReplacesOnlyWhatItWrote(t *testing.T) {
	first, second := model.App(model.Class("A", "")), model.App(model.Class("B", ""))
	write := func(name, text string) func(string) error {
		return func(dir string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) }
	}
	t.Run("its own files", func(t *testing.T) {
		dir := t.TempDir()
		require.NoError(t, emit(dir, first))
		copied := filesIn(t, dir)["01-A.m"]
		require.NoError(t, write("copy.m", copied)(dir))
		require.NoError(t, os.Mkdir(filepath.Join(dir, traced.BuildDir), 0o777))
		require.NoError(t, emit(dir, second))
		files := filesIn(t, dir)
		assert.Contains(t, files, "01-B.m")
		assert.NotContains(t, files, "01-A.m")
		assert.Equal(t, copied, files["copy.m"])
	})
	t.Run("a file from the first release", func(t *testing.T) {
		dir := t.TempDir()
		require.NoError(t, write("main.m", "// Written by objcspec emit, which will not replace it once it is changed. v1 3b2a20ebb86cf669\nold\n")(dir))
		assert.NoError(t, emit(dir, first))
	})
	for name, prepare := range map[string]func(dir string) error{
		"a Makefile":     write("Makefile", "mine"),
		"a build folder": func(dir string) error { return os.Mkdir(filepath.Join(dir, traced.BuildDir), 0o777) },
		"a dangling link": func(dir string) error {
			return os.Symlink("elsewhere", filepath.Join(dir, "main.m"))
		},
		"an edited file": func(dir string) error {
			require.NoError(t, emit(dir, first))
			return write("main.m", filesIn(t, dir)["main.m"]+"// mine\n")(dir)
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, prepare(dir))
			before := filesIn(t, dir)
			assert.ErrorContains(t, emit(dir, second), "is in the way")
			assert.Equal(t, before, filesIn(t, dir))
		})
	}
}
