package source_test

import (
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

func folderWith(t testing.TB, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

func readFiles(t *testing.T, names ...string) (model.Program, string) {
	t.Helper()
	var r source.Reader
	read, err := r.ReadFiles(names...)
	require.NoError(t, err)
	return read[0].Program, notesOf(r)
}

func loading(class, text string) string {
	return fmt.Sprintf("@implementation %s : NSObject + (void)load { NSLog(@%q); } @end\n", class, text)
}

func TestFilesAreInCompileOrder(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{"A.m": loading("A", "a"), "sub/B.m": loading("B", "b"), ".git/C.m": "{", "._A.m": "{", "notes.txt": "{"}))
	for want, names := range map[string][]string{"a|b": {"."}, "b|a": {"sub/B.m", ".", "./A.m"}} {
		p, _ := readFiles(t, names...)
		assert.Equal(t, want, logs(t, p))
	}
	p, _ := readFiles(t, "sub")
	assert.Equal(t, "sub/B.m", p.Images[0].Files[0].Name)
}

func TestImports(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{
		"app/main.m": "#import \"../kit/Log.h\"\n#import \"../kit/Log.h\"\n#import <Kit/Far.h>\n#import \"Absent.h\"\n#import <UIKit/UIKit.h>\n" +
			"int main() {\n#define ITEM @\"1\"\n#include \"list.def\"\n#undef ITEM\n#define ITEM @\"2\"\n#include \"list.def\"\nsay(Word);\n#ifdef FAR\nsay(FAR);\n#endif\n}",
		"app/list.def": "NSLog(ITEM);",
		"kit/Log.h":    "#import \"Word.h\"\nnamespace kit {\n#define SAY NSLog\nclass X {};\n}\nstatic inline void say(id text) { SAY(@\"%@\", text); }\nstatic inline void unused(void) {}\n?? junk",
		"kit/Word.h":   "#import \"Log.h\"\nstatic NSString *const Word = @\"word\";",
		"far/Far.h":    "#define FAR @\"far\"",
	}))
	p, notes := readFiles(t, "app/main.m")
	assert.Equal(t, "1|2|word", logs(t, p))
	assert.Empty(t, notes)
	assert.Len(t, p.Images[0].Files[0].Functions, 2, "main, and the one function of the header that it uses")

	p, _ = readFiles(t, ".")
	assert.Equal(t, "1|2|word|far", logs(t, p), "a header is found anywhere in a folder")
}

func TestReadOpensNoFile(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{"secret.h": "#define SECRET"}))
	p, _ := read(t, "#import \"secret.h\"\n#ifdef SECRET\nNSLog(@\"opened\");\n#endif")
	assert.Empty(t, logs(t, p))
}

func TestFilesWithoutImportsKnowEachOther(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{
		"A.h":    "@interface A : NSObject { int n; } @property (getter=isOn) BOOL on; @end",
		"A.m":    "@implementation A + (void)initialize { NSLog(@\"%@\", self); } @end void hook(id self) { NSLog(@\"hook\"); }",
		"B.h":    "@interface B : A @end",
		"B.m":    "@implementation B - (id)init { NSLog(@\"%d\", n); return self; } @end",
		"main.m": "int main() { B *b = [B new]; b.on = YES; NSLog(@\"%d\", b.on - [B new].on); IMP imp = (IMP)hook; imp(b); }",
	}))
	for _, names := range [][]string{{"."}, {"A.h", "A.m", "B.h", "B.m", "main.m"}} {
		p, _ := readFiles(t, names...)
		assert.Equal(t, "A|B|0|0|1|hook", logs(t, p))
	}
}

func TestAFolderMayHoldSeveralApps(t *testing.T) {
	const main = "int shared; void help(void) {}\nint main() { NSLog(@\"main\"); }"
	t.Chdir(folderWith(t, map[string]string{
		"ios/A.m": loading("A", "ios"), "ios/main.m": main, "mac/A.m": loading("A", "mac"), "mac/main.m": main,
		"a snippet.m": `NSLog(@"snippet");`, "Other+More.m": `@implementation Other (More) + (void)load { NSLog(@"more"); } @end`,
	}))
	p, notes := readFiles(t, ".")
	assert.Equal(t, "ios|more|main", logs(t, p))
	notes = filepath.ToSlash(notes)
	assert.Contains(t, notes, "mac/A.m:1:17: A is defined in ios/A.m too, and that one is taken")
	assert.Contains(t, notes, "mac/main.m:2:5: main() is defined in ios/main.m too, and that one is taken")

	_, err := new(source.Reader).ReadFiles("ios/A.m", "mac/A.m")
	assert.EqualError(t, err, "mac/A.m:1:17: A is defined at ios/A.m:1 too; remove or rename one")
}

const archive = `# A program with its libraries.
name "two libraries"
max_depth 32
executable app links Kit Gone
library Kit
library Gone missing
plugin "My Plugin" in plugin links Kit
-- Kit/Kit.h --
@interface Base : NSObject @end
-- Kit/Base.m --
#import "Kit.h"
@implementation Base + (void)load { NSLog(@"base"); } @end
-- Gone/Gone.m --
@implementation Gone : NSObject + (void)load { NSLog(@"gone"); } @end
-- plugin/Extra.m --
#import <Kit/Kit.h>
@implementation Extra : Base + (void)load { NSLog(@"extra"); } @end
-- main.m --
int main() { NSLog(@"main"); dlopen("My Plugin", RTLD_NOW); ?? }
`

func TestArchive(t *testing.T) {
	for _, text := range []string{archive, strings.ReplaceAll(archive, "\n", "\r\n"), strings.ReplaceAll(archive, "\n", " \r")} {
		p, notes := read(t, text)
		assert.Equal(t, "base|main|extra", logs(t, p))
		assert.Equal(t, "two libraries", p.Name)
		assert.Equal(t, 32, p.MaxDepth)
		assert.Equal(t, "t.m:19:61: not understood, so opaque: ??", notes)
	}
	p, _ := read(t, "library Kit\n-- main.m --\n"+loading("A", "a")+"-- Kit/B.m --\n"+loading("B", "b"))
	assert.Equal(t, "b|a", logs(t, p), "with no line of its own, the executable links every library")
}

func TestBadInputs(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{"empty/a.txt": "", "a.json": "{}", "A.m": "#import \"A.h\"", "A.h": "\n  {", "B.m": ""}))
	for message, names := range map[string][]string{
		"a.json: this file holds a whole program": {"B.m", "a.json"},
		"A.h:2:3: this { is never closed":         {"A.m"},
		"none.m":                                  {"B.m", "none.m"},
	} {
		_, err := new(source.Reader).ReadFiles(names...)
		assert.ErrorContains(t, err, message)
	}
}

func TestCodeFromAHeaderIsPlacedThere(t *testing.T) {
	t.Chdir(folderWith(t, map[string]string{"A.h": "\n\nstatic void help(void) { ?? }", "A.m": "#import \"A.h\"\nint main() { help(); }"}))
	p, notes := readFiles(t, "A.m")
	var places []string
	for _, f := range p.Images[0].Files[0].Functions {
		places = append(places, fmt.Sprint(f.Pos.FileOr("A.m"), ":", f.Pos.Line))
	}
	assert.Equal(t, []string{"A.m:2", "A.h:3"}, places)
	assert.Equal(t, "A.h:3:26: not understood, so opaque: ??", notes)
}
