// Package binaries tests model/macho on what clang and lld really write, and
// against llvm-objdump.
package binaries

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// target is a system to build for.
type target struct{ arch, triple, platform, version string }

var (
	iPhone    = target{"arm64", "arm64-apple-ios15", "ios", "15"}
	simulator = target{"x86_64", "x86_64-apple-ios15-simulator", "ios-simulator", "15"}
	mac       = target{"arm64", "arm64-apple-macos13", "macos", "13.0"}
	watch     = target{"arm64_32", "arm64_32-apple-watchos8", "watchos", "8"}
)

// workshop builds in a folder of its own, with no SDK.
type workshop struct {
	testing.TB
	target
	dir string
}

func newWorkshop(t testing.TB, to target) workshop { return workshop{t, to, t.TempDir()} }

func (w workshop) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

var packages = map[string]string{"clang-19": "clang-19", "ld64.lld-19": "lld-19", appleLD64: "ld64_osx-64 (conda-forge)"}

const appleLD64 = "x86_64-apple-darwin13.4.0-ld"

func (w workshop) run(tool string, args ...string) string {
	w.Helper()
	pkg, known := packages[tool]
	if !known {
		pkg = "llvm-19"
	}
	command := exec.CommandContext(w.Context(), suite.Tool(w, tool, pkg), args...)
	command.Dir = w.dir
	output, err := command.CombinedOutput()
	require.NoError(w, err, "%s", output)
	return string(output)
}

func (w workshop) write(name, text string) {
	require.NoError(w, os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	require.NoError(w, os.WriteFile(w.path(name), []byte(text), 0o666))
}

func shopSource(t testing.TB, name string) string {
	return suite.Path(t, "model/macho/testdata/shop/"+name)
}

// compile makes NAME.o of each source, which may use the classes of shop.h.
func (w workshop) compile(sources map[string]string, flags ...string) {
	args := append([]string{"-target", w.triple, "-w", "-c", "-include", shopSource(w, "shop.h")}, flags...)
	for name, text := range sources {
		w.write(name+".m", text)
		args = append(args, name+".m")
	}
	w.run("clang-19", args...)
}

// link takes its arguments as words.
func (w workshop) link(output, args string) {
	w.Helper()
	w.linkWith("ld64.lld-19", output, args)
}

// linkByLD64 gives Apple's linker the system library that it insists on.
func (w workshop) linkByLD64(output, args string) {
	w.Helper()
	w.write("libSystem.tbd", suite.Read(w, "props/native/sdk/libSystem.tbd"))
	w.linkWith(appleLD64, output, args+" libSystem.tbd")
}

func (w workshop) linkWith(linker, output, args string) {
	w.Helper()
	w.write(output, "")
	common := []string{"-arch", w.arch, "-platform_version", w.platform, w.version, w.version, "-undefined", "dynamic_lookup", "-o", output}
	w.run(linker, append(common, strings.Fields(args)...)...)
}

// archive makes a static library in the form "darwin", "bsd" or "gnu".
func (w workshop) archive(name, form string, objects ...string) string {
	w.Helper()
	require.NoError(w, os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	require.NoError(w, os.RemoveAll(w.path(name)))
	w.run("llvm-ar-19", append([]string{"qcs", "--format=" + form, name}, objects...)...)
	return w.path(name)
}

// library links a dynamic library whose install name is @rpath/NAME.
func (w workshop) library(name, args string) {
	w.Helper()
	w.link(name, "-dylib -install_name @rpath/"+name+" "+args)
}

const analytics = "Shop.app/Frameworks/Analytics.framework/Analytics"

func (w workshop) compileShop() {
	args := []string{"-target", w.triple, "-w", "-c"}
	for _, name := range []string{"Analytics.m", "Logger.m", "Wallet.m", "Shop.m", "Titles.m"} {
		args = append(args, shopSource(w, name))
	}
	w.run("clang-19", args...)
}

func (w workshop) linkShop(flags string) string {
	w.link(analytics, flags+" -dylib -install_name @rpath/Analytics.framework/Analytics Analytics.o Logger.o")
	w.link("Wallet", flags+" -dylib -install_name @rpath/Wallet.framework/Wallet Wallet.o")
	w.link("Shop.app/Shop", flags+" Shop.o Logger.o "+analytics+" -weak_library Wallet -rpath @executable_path/Frameworks")
	return w.path("Shop.app")
}

func read(t testing.TB, name string, opts macho.Options) *macho.App {
	t.Helper()
	app, err := macho.Read(name, opts)
	require.NoError(t, err)
	return app
}

func readAll(t testing.TB, opts macho.Options, names ...string) *macho.App {
	t.Helper()
	app, err := macho.ReadAll(names, opts)
	require.NoError(t, err)
	return app
}

// launch is the app's trace, with the given statements in main.
func launch(t testing.TB, app *macho.App, main ...model.Stmt) []string {
	t.Helper()
	trace, err := objc4.Run(t.Context(), app.Program.WithMain(main...))
	require.NoError(t, err)
	return trace.Lines()
}
