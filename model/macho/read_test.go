package macho_test

import (
	"bytes"
	stdmacho "debug/macho"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"howett.net/plist"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
)

// outline is a line for each image and for each definition.
func outline(p model.Program) (lines []string) {
	for _, img := range p.Images {
		lines = append(lines, img.Kind.String()+" "+strings.Join(append([]string{img.Name}, img.Links...), " > "))
		for d := range img.Defs() {
			words := []string{d.String(), d.Super}
			for _, m := range d.Methods {
				words = append(words, m.Sel.String())
			}
			lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	return lines
}

func TestShopIsReadAsItsSourcesSay(t *testing.T) {
	for _, arch := range []string{"arm64", "x86_64"} {
		app := read(t, shopArchive, macho.Options{Arch: arch})
		assert.Equal(t, []string{
			"executable Shop > Analytics > Wallet > (system)",
			"Cart Screen +load",
			"Screen UIViewController +load -viewDidLoad",
			"GiftCard Payment +load",
			"Shop.Checkout Screen -pay:with:",
			"Logger$2 NSObject +load",
			"UIViewController(Theme) +load -theme_viewDidLoad -screenName",
			"Tracker(Debug) +initialize -flush",
			"library Analytics > (system)",
			"Tracker NSObject +load +initialize -flush",
			"Logger NSObject +load",
			"UIViewController(Analytics) +load -analytics_viewDidLoad -screenName",
			"startAnalytics()",
			"library Wallet > (system)",
			"Payment",
			"library (system)",
			"UIResponder",
			"UIViewController UIResponder -viewDidLoad",
		}, outline(app.Program))
		assert.True(t, app.Program.Images[2].Missing)
		assert.Equal(t, []macho.Copy{{Class: "Logger", Alias: "Logger$2", Image: "Shop", First: "Analytics"}}, app.Copies)
		assert.Equal(t, arch, app.Arch)
		assert.ElementsMatch(t, []string{"arm64", "x86_64"}, app.Archs)
	}
}

func TestOtherArchitecturesSayThatOnlyMetadataWasRead(t *testing.T) {
	app := read(t, shopArchive, macho.Options{Arch: "x86_64"})
	assert.Contains(t, strings.Join(app.Notes, "\n"), "for x86_64 there is only the metadata")
	app.Program.Images = app.Program.Images[:2]
	opaque := 0
	for body := range app.Program.Bodies() {
		if body != &app.Program.Main {
			require.Len(t, *body, 1)
			assert.IsType(t, model.Opaque{}, (*body)[0])
			opaque++
		}
	}
	assert.Equal(t, 20, opaque, "18 methods, a constructor and main")
}

func TestEveryPackagingGivesOneProgram(t *testing.T) {
	want := read(t, shopArchive, macho.Options{}).Program.Images
	renamed := func(format int) files {
		info, err := plist.Marshal(map[string]any{"CFBundleExecutable": executable, "UIDeviceFamily": []int{1}}, format)
		require.NoError(t, err)
		f := shopAt(t, "My Store.app")
		f["My Store.app/Info.plist"] = info
		return f
	}
	twins := shopAt(t, "Shop.app")
	twins["__MACOSX/._Shop.app"], twins["._Shop.app"] = nil, nil
	for _, name := range []string{
		shopAt(t, "Shop.app").save(t, "Shop.app") + "/",
		shopAt(t, "Shop.app").save(t, "Shop.app/Shop"),
		shopAt(t, "Payload/Shop.app").save(t, "."),
		shopAt(t, "Shop.app/Contents/MacOS").save(t, "Shop.app"),
		shopAt(t, "Shop 1.xcarchive/Products/Applications/Shop.app").save(t, "Shop 1.xcarchive"),
		shopAt(t, "Shop.APP").save(t, "Shop.APP"),
		saved(t, "Shop.IPA", shopAt(t, "Payload/Shop.APP").zipped(t)),
		saved(t, "Build.zip", shopAt(t, "build/Release-iphoneos/Shop.app").zipped(t)),
		saved(t, "Shop.zip", twins.zipped(t)),
		renamed(plist.BinaryFormat).save(t, "My Store.app"),
		renamed(plist.XMLFormat).save(t, "My Store.app"),
	} {
		assert.True(t, macho.Recognizes(name), name)
		assert.Equal(t, want, read(t, name, macho.Options{}).Program.Images, name)
	}
	t.Chdir(shopAt(t, "Shop.app").save(t, "Shop.app"))
	assert.Equal(t, want, read(t, ".", macho.Options{}).Program.Images)
}

func TestXCFrameworkChoosesAPlatform(t *testing.T) {
	bundle := files{
		"A.xcframework/ios-arm64_x86_64-simulator/Analytics.framework/Analytics": shopFile(t, framework),
		"A.xcframework/ios-arm64/Analytics.framework/Analytics":                  shopSlice(t, framework, stdmacho.CpuArm64).bytes,
		"A.xcframework/macos-arm64/Analytics.framework/Versions/A/Analytics":     shopSlice(t, framework, stdmacho.CpuArm64).bytes,
		"A.xcframework/_CodeSignature/CodeResources":                             nil,
	}
	for _, name := range []string{bundle.save(t, "A.xcframework"), saved(t, "A.xcframework.zip", bundle.zipped(t))} {
		for want, opts := range map[string]macho.Options{
			"ios-arm64": {}, "ios-arm64_x86_64-simulator": {Arch: "x86_64"}, "macos-arm64": {Platform: "macos-arm64"},
		} {
			app := read(t, name, opts)
			assert.Equal(t, want, app.Platform)
			assert.Len(t, app.Platforms, 3)
			assert.Contains(t, outline(app.Program), "executable (host) > (system) > Analytics")
		}
		_, err := macho.Read(name, macho.Options{Platform: "tvos-arm64"})
		assert.ErrorContains(t, err, "nothing for tvos-arm64; its platforms are ios-arm64, ios-arm64_x86_64-simulator, macos-arm64")
	}
}

func TestLibrariesAreFoundAnywhereInAnArchive(t *testing.T) {
	sdk := files{
		"SDK-1.0/Carthage/Build/Mac/Analytics.framework/Analytics": shopSlice(t, framework, stdmacho.CpuAmd64).bytes,
		"SDK-1.0/Carthage/Build/iOS/Analytics.framework/Analytics": shopFile(t, framework),
		"__MACOSX/SDK-1.0/Other.framework/._Other":                 nil,
	}
	app := read(t, saved(t, "SDK.zip", sdk.zipped(t)), macho.Options{})
	assert.Equal(t, []string{"Analytics"}, app.Images)
	assert.Contains(t, app.Notes, "further copies of a library were not read: SDK-1.0/Carthage/Build/Mac/Analytics.framework")

	sdk["SDK-1.0/Headers.framework/Headers/Headers.h"] = nil
	sdk["SDK-1.0/android/libNative.a"] = []byte("!<arch>\n" + arHeader("a.o", 4) + "\x7fELF")
	sdk["SDK-1.0/lib/libExtra.a"] = staticSlice(t, stdmacho.CpuArm64)
	assert.Equal(t, []string{"libExtra.a", "Analytics"}, read(t, saved(t, "SDK.zip", sdk.zipped(t)), macho.Options{}).Images)
}

func TestMissingFrameworkHasTwoRemedies(t *testing.T) {
	lone := saved(t, executable, shopFile(t, executable))
	_, err := macho.Read(lone, macho.Options{})
	var missing *macho.MissingError
	require.ErrorAs(t, err, &missing)
	assert.Equal(t, "@rpath/Analytics.framework/Analytics", missing.Library)

	found := read(t, lone, macho.Options{Frameworks: []string{shopAt(t, "x").save(t, "x/Frameworks")}})
	assert.Equal(t, []string{"Shop", "Analytics"}, found.Images)
	without := read(t, lone, alone)
	assert.Equal(t, []string{"Shop"}, without.Images)
	assert.Contains(t, outline(without.Program), "Tracker")
}

func TestEmbeddedFrameworkThatNothingLinksIsNamed(t *testing.T) {
	f := shopAt(t, "Shop.app")
	f["Shop.app/Frameworks/Extra.framework/Extra"] = shopFile(t, framework)
	bundle := saved(t, "Shop.zip", f.zipped(t))
	assert.Contains(t, read(t, bundle, macho.Options{}).Notes, "embedded, but not linked and so not read: Extra.framework")
	app := read(t, bundle, macho.Options{Plugins: []string{"Extra.framework"}})
	assert.Equal(t, []string{"Extra"}, app.Plugins)
	assert.NotContains(t, strings.Join(app.Notes, "\n"), "not linked")
}

func swapWords(section []byte, i, j int) {
	first := slices.Clone(section[8*i:][:8])
	copy(section[8*i:][:8], section[8*j:])
	copy(section[8*j:], first)
}

// renameInitialize gives Tracker(Debug) a +load.
func renameInitialize(s thin) {
	copy(s.bytes[bytes.Index(s.bytes, []byte("initialize\x00")):], "load\x00")
}

func TestLoadFollowsTheNonLazyLists(t *testing.T) {
	s := shopSlice(t, executable, stdmacho.CpuAmd64)
	swapWords(s.section("__objc_nlclslist"), 0, 3)
	assert.Equal(t, []string{"+[Logger load] Logger", "+[Screen load] Screen", "+[Cart load] Cart"}, launch(t, read(t, saved(t, executable, s.bytes), alone))[:3])

	clear(s.section("__objc_nlcatlist"))
	app := read(t, saved(t, executable, s.bytes), alone)
	assert.NotContains(t, launch(t, app), "+[UIViewController(Theme) load] UIViewController")
	assert.Contains(t, strings.Join(app.Notes, "\n"), "UIViewController(Theme) in Shop has a +load that the runtime never calls")
}

func TestCategoriesAttachInOneOrderAndLoadInAnother(t *testing.T) {
	s := shopSlice(t, executable, stdmacho.CpuAmd64)
	renameInitialize(s)
	// The list of classes has room for both categories, and takes their list's name.
	header := s.bytes[bytes.Index(s.bytes, []byte("__objc_nlcatlist")):]
	lists := s.bytes[bytes.Index(s.bytes, []byte("__objc_nlclslist")):]
	copy(header, "__objc_unused\x00\x00\x00")
	copy(lists, "__objc_nlcatlist")
	clear(s.section("__objc_nlclslist"))
	copy(s.section("__objc_nlclslist"), s.section("__objc_catlist"))
	swapWords(s.section("__objc_nlclslist"), 0, 1)

	app := read(t, saved(t, executable, s.bytes), alone)
	assert.Equal(t, []string{"+[Tracker(Debug) load] Tracker", "+[UIViewController(Theme) load] UIViewController", "main"}, launch(t, app))
	assert.Equal(t, []string{"UIViewController(Theme) -theme_viewDidLoad -screenName", "Tracker(Debug) -flush"}, outline(app.Program)[6:8])
}

func TestLoadInACategoryOnASwiftClassIsNoted(t *testing.T) {
	library := shopSlice(t, framework, stdmacho.CpuAmd64)
	library.at(binary.LittleEndian.Uint64(library.section("__objc_classlist")))[32] |= 2
	s := shopSlice(t, executable, stdmacho.CpuAmd64)
	renameInitialize(s)
	copy(s.section("__objc_nlcatlist"), s.section("__objc_catlist")[8:])
	app := read(t, files{executable: s.bytes, framework: library.bytes}.save(t, executable), macho.Options{})
	assert.Contains(t, strings.Join(app.Notes, "\n"), "Tracker(Debug) in Shop has a +load, at which the real runtime aborts")
}

func TestOddNamesStayValidAndApart(t *testing.T) {
	for name, want := range map[string]string{
		"_TtC5MyApp4Home": "MyApp.Home", "_TtCs12_SwiftObject": "Swift._SwiftObject", "_TtCC5MyApp4Home5Inner": "MyApp.Home.Inner",
		"_TtC5MyApp9Home": "_TtC5MyApp9Home", "Café": "Café", "A<B>": "A$3CB$3E", "1.": "$31.$", "self": "self$", "\xff": "$FF",
	} {
		assert.Equal(t, want, macho.ClassName(name))
		assert.NoError(t, model.App(model.Class(want, ""), model.Category(want, macho.CategoryName(name))).Validate())
	}
	content := shopSlice(t, executable, stdmacho.CpuArm64).bytes
	content = bytes.ReplaceAll(content, []byte("pay:with:"), []byte("pay:w th\n"))
	assert.Contains(t, outline(read(t, saved(t, executable, content), alone).Program), "Shop.Checkout Screen -pay$3Aw$20th$0A")
}
