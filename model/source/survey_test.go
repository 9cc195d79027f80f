package source_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

const aSwizzle = "class_addMethod(0, 0, 0, 0);"

// buildsIn reads a new folder from inside.
func buildsIn(t *testing.T, files map[string]string, names ...string) []source.Build {
	t.Helper()
	t.Chdir(folderWith(t, files))
	builds, err := new(source.Reader).ReadBuilds(t.Context(), names...)
	require.NoError(t, err)
	return builds
}

func unreadOf(b source.Build) (places []string) {
	for _, u := range b.Unread {
		places = append(places, fmt.Sprintf("%s:%d %s", filepath.ToSlash(u.File), u.Line, u.Cause))
	}
	return places
}

func TestHiddenSwizzlesGetBuilds(t *testing.T) {
	const header = "#ifdef ENABLED\n#define ON ENABLED\n#else\n#define ON 0\n#endif\n#ifndef OFF\n#define OFF 0\n#endif\n#define NEVER 0\n#define PUT " + aSwizzle + "\n"
	behind := func(conditions ...string) string {
		return "#" + strings.Join(conditions, "\n#") + "\n" + aSwizzle + strings.Repeat("\n#endif", len(conditions)) + "\n"
	}
	for code, want := range map[string][]string{
		behind("ifdef DEBUG"):                                          {"DEBUG is defined"},
		behind("if ON"):                                                {"ENABLED is defined"},
		behind("if OFF"):                                               {"OFF is defined"},
		behind("if LEVEL > 2"):                                         {"LEVEL is 3"},
		behind("if A && defined(B)"):                                   {"A is defined and B is defined"},
		behind("if A", "ifdef B"):                                      {"A is defined and B is defined"},
		behind("if __has_include(<Kit/Kit.h>)"):                        {"Kit/Kit.h can be imported"},
		behind("ifdef __IPHONE_26_0"):                                  {"the SDK is that of iOS 26"},
		behind("if A") + behind("if B"):                                {"A is defined", "B is defined"},
		behind("if A") + behind("if B") + behind("if !A && C"):         {"A is defined and B is defined and C is defined", "C is defined"},
		"#ifndef QUIET\n#else\nPUT(1)\n#endif":                         {"QUIET is defined"},
		"#if A\nhelp();\n#endif":                                       {"A is defined"},
		"#if A\n[self jr_swizzleMethod:a withMethod:b];\n#endif":       {"A is defined"},
		"#if A\nNSLog(@\"a\");\n#endif":                                nil,
		behind("if 0"):                                                 nil,
		behind("if NEVER"):                                             nil,
		behind("ifdef GNUSTEP"):                                        nil,
		behind("if TARGET_IPHONE_SIMULATOR"):                           {"it is built for the simulator"},
		behind("if TARGET_OS_OSX && A"):                                {"A is defined and it is built for macOS"},
		behind("if !TARGET_OS_IPHONE"):                                 {"it is built for macOS"},
		behind("if TARGET_OS_WATCH") + behind("if A") + behind("if B"): {"it is built for watchOS", "A is defined", "B is defined"},
	} {
		builds := buildsIn(t, map[string]string{"A.h": header, "A.m": "#import \"A.h\"\nvoid help(void) { PUT }\nvoid f(void) {\n" + code + "\n}"}, "A.m")
		var conditions []string
		for _, b := range builds[1:] {
			conditions = append(conditions, b.Condition)
			assert.Greater(t, len(b.Program.Mentions().Called)+len(b.Program.Mentions().Sent), len(builds[0].Program.Mentions().Called), code)
		}
		assert.Equal(t, want, conditions, code)
		assert.Empty(t, builds[0].Unread, code)
	}
}

func TestWhatIsNotReadIsListed(t *testing.T) {
	b := buildsIn(t, map[string]string{
		"A.m":       "@implementation A : NSObject @end\nvoid f(void) {\n// \x95\\\n" + aSwizzle + "\nasm(: class_addMethod);\n#if BROKEN\n{ " + aSwizzle + "\n#endif\n}",
		"B.m":       "@implementation A : NSObject + (void)load { " + aSwizzle + " } @end",
		"Bad.m":     "@implementation Bad {",
		"Lone.h":    "// class_addMethod\nstatic void hook(void) { " + aSwizzle + " }",
		"plot.m":    "x = [a b];\ny = x + 1;",
		"T.swift":   "// class_addMethod(\r\nlet url = \"http://a\"; method_setImplementation(m, i)\r\n/* class_addMethod(\r\n*/ print(\"class_addMethod\")",
		"U.swift":   "func swizzle(selector: Selector) {}\nKit.setSwizzling(true)\ntry view.jr_swizzleMethod(\n#selector(a), withMethod: #selector(b))",
		"Tests/T.m": "void t(void) { " + aSwizzle + " }",
	}, ".")[0]
	assert.ElementsMatch(t, []string{
		"A.m:4 spliced", "A.m:5 not-understood", "A.m:7 behind-if", "B.m:1 defined-twice", "Bad.m:0 skipped-file", "Lone.h:2 skipped-file", "T.swift:2 swift", "U.swift:3 swift",
	}, unreadOf(b))
	assert.Equal(t, []string{"Tests/"}, b.LeftOut)
	assert.Contains(t, notesOf(source.Reader{Notes: b.Notes}), "plot.m: the file is left out")
}

func TestLinksAndLetterCase(t *testing.T) {
	outside := folderWith(t, map[string]string{"B.m": loading("B", "b")})
	t.Chdir(folderWith(t, map[string]string{
		"src/Once.h": `__attribute__((constructor)) static void once(void) { NSLog(@"once"); }`,
		"src/A.M":    "#import \"once.H\"\n#import \"../include/Alias.h\"\n" + loading("A", "a"), "include/.keep": "",
	}))
	for link, target := range map[string]string{"include/Alias.h": "../src/Once.h", "again": "src", "src/Same.M": "A.M", "vendor": outside, "up": "..", "Gone.m": "none"} {
		if os.Symlink(target, link) != nil {
			t.Skip("there are no symbolic links")
		}
	}
	builds, err := new(source.Reader).ReadBuilds(t.Context(), ".")
	require.NoError(t, err)
	assert.Equal(t, "a|b|once", logs(t, builds[0].Program))
	assert.Equal(t, []string{"Gone.m:0 skipped-file"}, unreadOf(builds[0]))
}

func TestSeveralFoldersAreSeveralImages(t *testing.T) {
	p := buildsIn(t, map[string]string{
		"App/main.m":         "int main() {}\n" + loading("Screen", "screen"),
		"One/Sources/A.m":    "@implementation A : B + (void)load { NSLog(@\"a\"); } @end",
		"Two/B.m":            loading("B", "b"),
		"Static/Screen+X.m":  "@implementation Screen (X) + (void)load { NSLog(@\"x\"); } @end",
		"Headers/Declared.h": "",
	}, "One/Sources", "App", "Two", "Static", "Headers")[0].Program
	assert.Equal(t, "b|a|screen|x", logs(t, p))
	assert.Equal(t, []string{"One", "Two"}, []string{p.Images[1].Name, p.Images[2].Name})
	assert.Equal(t, "Static", p.Images[0].Files[1].Library, "only a static library can extend the app's class")
}

func TestAProjectsFlagsReachTheReader(t *testing.T) {
	b := buildsIn(t, map[string]string{
		"Kit.podspec": `Pod::Spec.new { |s| s.source_files = "*.{h,m}"; s.requires_arc = "A.m"; s.compiler_flags = "-DN=2"
			s.prefix_header_contents = '#define SAY(x) NSLog(@"%d %d", N, x)'; s.public_header_files = "A.h" }`,
		"A.h": "@interface A (More)\n+ (void)start:(id)a :(id)b NS_SWIFT_NAME(x(a:));\n@property (class, getter=isOn) BOOL on API(1);\n@property (readonly) void (^done)(id x);\n@end\nvoid KitStart(void);",
		"B.h": "void hidden(void);",
		"A.m": "@implementation A : NSObject + (void)load {\n#if __has_feature(objc_arc)\nSAY(1);\n#endif\n} @end\n// objcspec:ignore crash  on purpose\n\nint a; /* objcspec:ignore hook-leaks */",
		"B.m": "@implementation B : NSObject + (void)load {\n#if !__has_feature(objc_arc)\nSAY(0);\n#endif\n} @end",
	}, ".")[0]
	assert.Equal(t, "2 1|2 0", logs(t, b.Program))
	assert.Equal(t, "the pod Kit of Kit.podspec", b.Chosen)
	assert.Equal(t, map[string]bool{"KitStart": true}, b.Public.Functions)
	assert.Equal(t, map[model.Impl]bool{
		{Class: "A", Sel: model.Plus("start::")}: true, {Class: "A", Sel: model.Plus("isOn")}: true,
		{Class: "A", Sel: model.Plus("setOn:")}: true, {Class: "A", Sel: model.Minus("done")}: true,
	}, b.Public.Methods)
	assert.Equal(t, []source.Ignore{
		{Place: source.Place{File: "A.m", Line: 6, Column: 1}, Kind: "crash", Reason: "on purpose", Covers: 8},
		{Place: source.Place{File: "A.m", Line: 8, Column: 8}, Kind: "hook-leaks", Covers: 8},
	}, b.Ignores)
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	folder := folderWith(t, map[string]string{"A.m": loading("A", "a")})
	for _, name := range []string{folder, filepath.Join(folder, "A.m")} {
		_, err := new(source.Reader).ReadBuilds(ctx, name)
		assert.ErrorIs(t, err, context.Canceled)
	}
}
