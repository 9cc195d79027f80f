package binaries

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
)

// kit is an SDK with one member of each kind that a linker tells apart.
var kit = map[string]string{
	"Tracker":                        "void help(void); @implementation Tracker + (void)load {} - (void)flush { help(); } @end",
	"Logger":                         "@implementation Logger + (void)load {} @end @implementation Payment @end",
	"ACategoryWithAVeryLongFileName": "@implementation Tracker (Loads) + (void)load {} @end",
	"Helper":                         "void help(void) {} __attribute__((constructor)) static void helped(void) {}",
	"Alone":                          "__attribute__((constructor)) static void alone(void) {}",
	"Unused":                         "void unused(void) {}",
	"main":                           "@interface App : Tracker @end @implementation App @end int main(void) { return 0; }",
}

var (
	kitObjects = strings.Fields("ACategoryWithAVeryLongFileName.o Logger.o Tracker.o Alone.o Helper.o Unused.o")
	kitLaunch  = []string{"+[Logger load] Logger", "+[Tracker load] Tracker", "+[Tracker(Loads) load] Tracker", "constructor helped", "main"}
)

func TestStaticLibraries(t *testing.T) {
	w := newWorkshop(t, mac)
	w.compile(kit)
	library := w.archive("libKit.a", "darwin", kitObjects...)
	var none macho.Options

	w.try(t, "every packaging gives one launch", func(t *testing.T, w workshop) {
		w.write("Kit.framework/Kit", "")
		w.run("llvm-lipo-19", "-create", library, "-output", "Kit.framework/Kit")
		w.archive("Kit.xcframework/macos-arm64/libKit.a", "darwin", kitObjects...)
		for _, name := range []string{
			library, w.archive("bsd.a", "bsd", kitObjects...), w.archive("gnu.a", "gnu", kitObjects...), w.path("Kit.framework"), w.path("Kit.xcframework"),
		} {
			assert.True(t, macho.Recognizes(name), name)
			app := read(t, name, none)
			assert.Equal(t, kitLaunch, launch(t, app), name)
			assert.Equal(t, app.Libraries[0]+"(ACategoryWithAVeryLongFileName.o)", app.Program.Images[0].Files[0].Name)
		}
	})

	w.try(t, "object files are all linked, prelinked or not", func(t *testing.T, w workshop) {
		want := []string{"+[Tracker load] Tracker", "constructor alone", "main"}
		assert.Equal(t, want, launch(t, readAll(t, none, w.path("Alone.o"), w.path("Tracker.o"))))
		w.run(appleLD64, "-r", "-arch", w.arch, "Alone.o", "Tracker.o", "-o", "Prelinked.o")
		assert.Equal(t, want, launch(t, read(t, w.path("Prelinked.o"), none)))
	})

	w.try(t, "what depends on a flag is named", func(t *testing.T, w workshop) {
		app := read(t, w.archive("libPart.a", "darwin", kitObjects...), none)
		assert.Equal(t, []string{
			"libPart.a needs -ObjC: without it the categories of these members are lost, unless the app uses a symbol of theirs: ACategoryWithAVeryLongFileName.o (with +load)",
			"libPart.a needs -force_load: even with -ObjC the constructors of these members are lost, unless the app uses a symbol of theirs: Alone.o",
		}, app.Warnings)
		assert.Contains(t, app.Notes, "libPart.a has members that are linked only if the app uses a symbol of theirs, and were left out: Unused.o")
		assert.Contains(t, readAll(t, none, w.path("main.o"), library).Warnings, "libKit.a needs -ObjC: without it the +loads of these members are lost: Logger.o")

		all := read(t, library, macho.Options{AllLoad: true})
		assert.Contains(t, launch(t, all), "constructor alone")
		assert.Empty(t, all.Warnings)
	})

	w.try(t, "a class in two libraries cannot be linked", func(t *testing.T, w workshop) {
		app := readAll(t, none, library, w.archive("libOther.a", "darwin", "Tracker.o"))
		assert.Equal(t, []macho.Copy{{Class: "Tracker", Alias: "Tracker$2", Image: "libOther.a", First: "libKit.a", Clash: true}}, app.Copies)
		assert.Contains(t, strings.Join(app.Notes, "\n"), "the link fails with a duplicate symbol")
	})

	w.try(t, "static and dynamic libraries make one app", func(t *testing.T, w workshop) {
		w.library("base", "Tracker.o")
		w.library("elsewhere/loads", "ACategoryWithAVeryLongFileName.o base")
		app := readAll(t, none, w.archive("libLogger.a", "darwin", "Logger.o"), w.path("elsewhere/loads"), w.path("base"))
		assert.Equal(t, []string{"+[Tracker load] Tracker", "+[Tracker(Loads) load] Tracker", "+[Logger load] Logger", "main"}, launch(t, app))

		w.link("app", "main.o Tracker.o")
		assert.Subset(t, launch(t, readAll(t, none, w.path("libLogger.a"), w.path("app"))), []string{"+[Logger load] Logger", "+[Tracker load] Tracker"})
		w.link("second", "main.o")
		_, err := macho.ReadAll([]string{w.path("app"), w.path("second")}, none)
		assert.ErrorContains(t, err, "second: it is a second executable")
	})

	w.try(t, "bitcode is refused, or left out with a note", func(t *testing.T, w workshop) {
		w.run("clang-19", "-target", w.triple, "-c", "-flto", shopSource(t, "Logger.m"), "-o", "Bitcode.o")
		for _, name := range []string{w.path("Bitcode.o"), w.archive("libBitcode.a", "darwin", "Bitcode.o")} {
			_, err := macho.Read(name, none)
			assert.ErrorContains(t, err, "bitcode")
		}
		mixed := read(t, w.archive("libMixed.a", "darwin", "Bitcode.o", "Tracker.o"), none)
		assert.Contains(t, strings.Join(mixed.Notes, "\n"), "were not read: Bitcode.o")
	})
}

func TestObjectsOfOtherArchitecturesGiveTheSameLaunch(t *testing.T) {
	armv7 := target{arch: "armv7", triple: "armv7-apple-ios10"}
	for _, to := range []target{simulator, armv7} {
		w := newWorkshop(t, to)
		w.compile(map[string]string{"all": kit["Logger"] + " " + kit["Tracker"] + " " + kit["ACategoryWithAVeryLongFileName"] + " " + kit["Helper"]})
		app := read(t, w.archive("libKit.a", "darwin", "all.o"), macho.Options{})
		require.Equal(t, to.arch, app.Arch)
		assert.Equal(t, kitLaunch, launch(t, app), to.arch)
	}
}

// relocated uses each kind of relocation that compilers write for calls and data.
var relocated = map[string]string{
	"Hooks": `
		typedef struct objc_method *Method;
		Method class_getInstanceMethod(Class, SEL);
		void method_exchangeImplementations(Method, Method);
		const char *names[] = {"unused", "flush", "hooked"};
		int count;
		void exchange(Class class, SEL a, SEL b) {
			if (count++ == 0) method_exchangeImplementations(class_getInstanceMethod(class, a), class_getInstanceMethod(class, b));
		}`,
	"Tracker": `
		extern const char *names[];
		SEL sel_registerName(const char *);
		void exchange(Class, SEL, SEL);
		@interface Tracker () + (id)alloc; - (void)flush; - (void)hooked; @end
		@implementation Tracker
		+ (void)load { exchange(self, sel_registerName(names[1]), @selector(hooked)); exchange(self, @selector(flush), @selector(hooked)); }
		- (void)flush {}
		- (void)hooked { [self hooked]; }
		@end
		int main(void) { [[Tracker alloc] flush]; }`,
}

func TestCodeInObjectsIsReadAsIfItWereLinked(t *testing.T) {
	for _, flags := range []string{"-O0 -fcommon", "-Os"} {
		w := newWorkshop(t, mac)
		w.compile(relocated, strings.Fields(flags)...)
		w.link("app", "Tracker.o Hooks.o")
		want := []string{"+[Tracker load] Tracker", "main", "  -[Tracker hooked] Tracker as flush", "    -[Tracker flush] Tracker as hooked"}
		assert.Equal(t, want, launch(t, read(t, w.path("app"), macho.Options{})), flags)
		assert.Equal(t, want, launch(t, readAll(t, macho.Options{}, w.path("Tracker.o"), w.archive("libHooks.a", "darwin", "Hooks.o"))), flags)
	}
}
