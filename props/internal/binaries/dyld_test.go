package binaries

import (
	"bytes"
	"encoding/binary"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func loadingClass(name string) string {
	return "@interface " + name + " : NSObject @end @implementation " + name + " + (void)load {} @end "
}

// delayLink turns a link to @rpath/NAME into a delayed one to @rpath/NAME without
// its first four letters, whose room the flags take. No linker here writes one.
func (w workshop) delayLink(file, name string) {
	const plainSize, useSize, marker, delayedInit = 24, 28, 0x1a741800, 8
	content, err := os.ReadFile(w.path(file))
	require.NoError(w, err)
	command := content[bytes.Index(content, []byte("@rpath/"+name))-plainSize:]
	binary.LittleEndian.PutUint32(command[8:], useSize)
	binary.LittleEndian.PutUint32(command[12:], marker)
	binary.LittleEndian.PutUint32(command[plainSize:], delayedInit)
	copy(command[useSize:], "@rpath/"+name[4:])
	w.write(file, string(content))
}

func TestImagesStartAsDyldStartsThem(t *testing.T) {
	suite.OnlyInCampaign(t)
	w := newWorkshop(t, mac)
	w.compile(map[string]string{
		"A": loadingClass("A"), "B": loadingClass("B"), "C": loadingClass("C"), "main": loadingClass("App") + "int main(void) { return 0; }",
		"Sub":  "@interface C : NSObject @end @interface Sub : C @end @implementation Sub @end",
		"Init": "void first(void) {} __attribute__((constructor)) static void second(void) {}",
	})
	var none macho.Options
	loads := func(t *testing.T, name string) string {
		return strings.NewReplacer("+[", "", " load]", "").Replace(strings.Join(launch(t, read(t, w.path(name), none)), ","))
	}
	w.library("c", "C.o")

	w.try(t, "a library that is linked only upward starts after the executable", func(t *testing.T, w workshop) {
		w.linkByLD64("up", "-dylib -install_name @rpath/up A.o Sub.o -upward_library c")
		w.link("app", "main.o up -rpath @loader_path")
		assert.Equal(t, "A A,App App,C C,main", loads(t, "app"))
	})

	w.try(t, "a library is searched by the run paths of the image that first descends into it", func(t *testing.T, w workshop) {
		w.link("private/hidden", "-dylib -install_name @rpath/hidden C.o")
		w.library("b", "B.o private/hidden")
		w.library("a", "A.o b -rpath @loader_path/private")
		w.link("app", "main.o a b -rpath @loader_path")
		assert.Equal(t, "C C,B B,A A,App App,main", loads(t, "app"))
		w.link("app", "main.o b a -rpath @loader_path")
		_, err := macho.Read(w.path("app"), none)
		assert.ErrorContains(t, err, "@rpath/hidden, which is missing")
	})

	w.try(t, "a delayed link loads nothing, but orders a library that another link loads", func(t *testing.T, w workshop) {
		w.library("latec", "C.o")
		w.library("a", "A.o latec")
		w.delayLink("a", "latec")
		w.link("app", "main.o a -rpath @loader_path")
		assert.Equal(t, "A A,App App,main", loads(t, "app"))
		w.link("app", "main.o a c -rpath @loader_path")
		assert.Equal(t, "C C,A A,App App,main", loads(t, "app"))
	})

	w.try(t, "dyld descends through a delayed library, and starts there what another link loads", func(t *testing.T, w workshop) {
		w.library("c", "C.o")
		w.library("lateb", "B.o c")
		w.library("a", "A.o lateb")
		w.library("b", "B.o c")
		w.delayLink("a", "lateb")
		w.link("app", "main.o a -rpath @loader_path")
		assert.Equal(t, "A A,App App,main", loads(t, "app"))
		w.link("app", "main.o a c -rpath @loader_path")
		assert.Equal(t, "C C,A A,App App,main", loads(t, "app"))
		opened := read(t, w.path("app"), macho.Options{Plugins: []string{w.path("b")}})
		assert.Equal(t, []string{"+[C load] C", "+[A load] A", "+[App load] App", "main", "  +[B load] B"}, launch(t, opened, model.Dlopen{Image: "b"}))
	})

	w.try(t, "a library is read without one that it links", func(t *testing.T, w workshop) {
		w.link("elsewhere/gone", "-dylib -install_name @rpath/gone C.o")
		w.library("a", "A.o Sub.o elsewhere/gone")
		app := read(t, w.path("a"), none)
		assert.Equal(t, []string{"gone"}, app.Absent)
		assert.Equal(t, []string{"+[A load] A", "main"}, launch(t, app))
	})

	w.try(t, "of two classes the one that is loaded last keeps the name, unless a dlopen loads it", func(t *testing.T, w workshop) {
		w.library("c2", "C.o")
		w.library("plugin", "C.o")
		w.link("app", "main.o C.o c c2 -rpath @loader_path")
		app := read(t, w.path("app"), macho.Options{Plugins: []string{w.path("plugin")}})
		require.Len(t, app.Copies, 3)
		for _, c := range app.Copies {
			assert.Equal(t, "c2", c.First)
		}
	})

	w.try(t, "the function of -init runs before the constructors", func(t *testing.T, w workshop) {
		w.linkByLD64("init", "-dylib -init _first Init.o A.o")
		assert.Equal(t, "A A,constructor first,constructor second,main", loads(t, "init"))
	})

	w.try(t, "an extension is a process of its own", func(t *testing.T, w workshop) {
		w.link("X.app/Frameworks/c", "-dylib -install_name @rpath/c C.o")
		w.link("X.app/X", "main.o")
		w.link("X.app/PlugIns/E.appex/E", "main.o B.o c -rpath @executable_path/../../Frameworks")
		apps, err := macho.ReadProcesses([]string{w.path("X.app")}, none)
		require.NoError(t, err)
		require.Len(t, apps, 2)
		assert.Equal(t, []string{"+[App load] App", "main"}, launch(t, apps[0]))
		assert.Equal(t, "E.appex", apps[1].Extension)
		assert.Equal(t, []string{"+[C load] C", "+[App load] App", "+[B load] B", "main"}, launch(t, apps[1]))
		_, err = macho.Read(w.path("X.app"), macho.Options{Extension: "F"})
		assert.ErrorContains(t, err, `no extension "F", but E.appex`)
	})

	w.try(t, "a class that is only in the list of +load, as libarclite's is, loads and is no duplicate", func(t *testing.T, w workshop) {
		for _, name := range []string{"lite1", "lite2"} {
			w.library(name, "A.o -rename_section __DATA __objc_classlist __DATA __unlisted")
		}
		app := readAll(t, none, w.path("lite1"), w.path("lite2"))
		assert.Equal(t, []string{"+[A$2 load] A$2", "+[A load] A", "main"}, launch(t, app))
		assert.Empty(t, app.Copies)
	})
}
