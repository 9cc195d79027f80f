package binaries

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

func TestSourceAndBinariesMakeOneProgram(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compile(map[string]string{
		"Kit":  "@interface Kit : NSObject @end @implementation Kit + (void)load {} + (void)start { [self ready]; } + (void)ready {} @end",
		"Open": "@interface Kit : NSObject + (void)ready; @end void KitOpen(void) { [Kit ready]; }",
		"Skin": "@interface Home : NSObject @end @implementation Home (Skin) + (void)load {} @end",
		"main": "int main(void) { return 0; }",
	})
	w.library("Kit", "Kit.o Open.o")
	w.library("Skin", "Skin.o")
	w.link("app", "main.o Kit -rpath @loader_path")
	run := func(text string, inputs ...string) ([]string, *macho.App) {
		written, err := source.Read("Home.m", strings.NewReader(text))
		require.NoError(t, err)
		app := readAll(t, macho.Options{Source: &written[0].Program, Deferred: true}, inputs...)
		trace, err := objc4.Run(t.Context(), app.Program)
		require.NoError(t, err)
		return trace.Lines(), app
	}
	const home = `@interface Kit : NSObject + (void)start; @end
		void KitOpen(void);
		@interface Home : Kit @end
		@implementation Home + (void)load { [self start]; KitOpen(); } @end`
	want := []string{"+[Kit load] Kit", "+[Home load] Home", "  +[Kit start] Home", "    +[Kit ready] Home", "  +[Kit ready] Kit", "main"}
	for _, binary := range []string{w.path("Kit"), w.archive("libKit.a", "darwin", "Kit.o", "Open.o"), w.path("app")} {
		got, _ := run(home, binary)
		assert.Equal(t, want, got, binary)
	}

	got, _ := run("@implementation Home + (void)load {} @end", w.path("Skin"))
	assert.Equal(t, []string{"+[Home load] Home", "+[Home(Skin) load] Home", "main"}, got)

	_, app := run("@implementation Kit @end", w.path("Kit"))
	require.Len(t, app.Copies, 1)
	assert.Equal(t, "Kit", app.Copies[0].Image)
}
