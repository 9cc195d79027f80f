package binaries

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func shopArchive(t testing.TB) string { return suite.Path(t, "model/macho/testdata/Shop.ipa") }

func (w workshop) unpackShop() string {
	archive, err := zip.OpenReader(shopArchive(w))
	require.NoError(w, err)
	defer archive.Close()
	payload, err := fs.Sub(archive, "Payload")
	require.NoError(w, err)
	require.NoError(w, os.CopyFS(w.dir, payload))
	return w.path("Shop.app")
}

const shopPlist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>CFBundleExecutable</key><string>Shop</string></dict></plist>
`

// With OBJCSPEC_CAMPAIGN=1 OBJCSPEC_UPDATE=1 this writes Shop.ipa and libAnalytics.a anew.
func TestShopIsBuiltFromItsSources(t *testing.T) {
	suite.OnlyInCampaign(t)
	modern, old, fat := newWorkshop(t, iPhone), newWorkshop(t, simulator), newWorkshop(t, iPhone)
	modern.compileShop()
	modern.linkShop("-fixup_chains -objc_relative_method_lists")
	old.compileShop()
	old.linkShop("-no_fixup_chains -no_objc_relative_method_lists")
	fat.write("Payload/Shop.app/Info.plist", shopPlist)
	for _, name := range []string{"Shop.app/Shop", analytics} {
		fat.write("Payload/"+name, "")
		fat.run("llvm-lipo-19", "-create", modern.path(name), old.path(name), "-output", "Payload/"+name)
	}
	built := filepath.Join(t.TempDir(), "Shop.ipa")
	file, err := os.Create(built)
	require.NoError(t, err)
	archive := zip.NewWriter(file)
	require.NoError(t, archive.AddFS(os.DirFS(fat.dir)))
	require.NoError(t, archive.Close())
	require.NoError(t, file.Close())

	requireFresh(t, shopArchive(t), built)

	members := []string{"Analytics.o", "Logger.o", "Titles.o"}
	fat.run("llvm-lipo-19", "-create", modern.archive("lib.a", "darwin", members...), old.archive("lib.a", "darwin", members...), "-output", "libAnalytics.a")
	requireFresh(t, suite.Path(t, "model/macho/testdata/libAnalytics.a"), fat.path("libAnalytics.a"))
}

// requireFresh compares what two files are read as, since an archive holds the time of its making.
func requireFresh(t *testing.T, stored, built string) {
	for _, arch := range []string{"arm64", "x86_64"} {
		opts := macho.Options{Arch: arch}
		want := read(t, built, opts)
		if got, _ := macho.Read(stored, opts); suite.Updating() && !assert.ObjectsAreEqual(want, got) {
			fresh, err := os.ReadFile(built)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(stored, fresh, 0o666))
		}
		require.Equal(t, want, read(t, stored, opts), "%s is stale; run this test with OBJCSPEC_UPDATE=1", stored)
	}
}

// metadataOf is a line for each image, definition and method, without bodies and addresses.
func metadataOf(p model.Program) (lines []string) {
	for _, img := range p.Images {
		lines = append(lines, fmt.Sprint(img.Name, img.Kind, img.Missing, img.Links))
		for d := range img.Defs() {
			lines = append(lines, d.String()+" "+d.Super)
			for _, m := range d.Methods {
				lines = append(lines, d.Impl(m).String())
			}
		}
	}
	return lines
}

func TestEveryWayOfLinkingGivesOneProgram(t *testing.T) {
	want := metadataOf(read(t, shopArchive(t), macho.Options{}).Program)
	quick := map[target][]string{watch: {"-no_objc_relative_method_lists"}}
	for to, ways := range suite.Size(quick, map[target][]string{
		iPhone:    {"-no_fixup_chains -objc_relative_method_lists", "-fixup_chains -no_objc_relative_method_lists -no_data_const", "-dead_strip --icf=all"},
		simulator: {"-fixup_chains", "-no_fixup_chains -init_offsets"},
		watch:     quick[watch],
	}) {
		w := newWorkshop(t, to)
		w.compileShop()
		for _, flags := range ways {
			app := read(t, w.linkShop(flags), macho.Options{})
			assert.Equal(t, to.arch, app.Arch)
			assert.Equal(t, want, metadataOf(app.Program), "%s %s", to.arch, flags)
		}
	}
}

func TestStrippingLosesOnlyTheNamesOfConstructors(t *testing.T) {
	w := newWorkshop(t, iPhone)
	bundle := w.unpackShop()
	want := launch(t, read(t, bundle, macho.Options{}))
	w.run("llvm-strip-19", "Shop.app/Shop", analytics)
	got := launch(t, read(t, bundle, macho.Options{}))

	at := slices.Index(want, "constructor startAnalytics")
	require.Len(t, got, len(want))
	assert.True(t, strings.HasPrefix(got[at], "constructor function_0x"), got[at])
	assert.Equal(t, slices.Delete(want, at, at+1), slices.Delete(got, at, at+1))
}
