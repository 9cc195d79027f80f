package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/objcspec/objcspec/model/source/internal/project"
)

var testdata, _ = filepath.Abs("testdata")

func sample(t testing.TB, name string) []txtar.File {
	archive, err := txtar.ParseFile(filepath.Join(testdata, name+".txtar"))
	require.NoError(t, err)
	return archive.Files
}

func write(t testing.TB, name, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}

// enter goes into a new folder with the files of a sample, but for those that begin with some names.
func enter(t testing.TB, name string, without ...string) {
	t.Chdir(t.TempDir())
	for _, f := range sample(t, name) {
		if !slices.ContainsFunc(without, func(start string) bool { return strings.HasPrefix(f.Name, start) }) {
			write(t, f.Name, string(f.Data))
		}
	}
}

// outline has a line for each plan, file, binary and remark.
func outline(t *testing.T, name string, o project.Options) string {
	t.Helper()
	found, err := project.Find(t.Context(), name, o)
	require.NoError(t, err)
	var lines []string
	for _, plan := range found.Plans {
		lines = append(lines, plan.Chosen)
		for _, target := range plan.Targets {
			for _, f := range target.Files {
				words := slices.Concat([]string{f.Path}, f.Macros, f.Prefixes, strings.Fields(f.Language))
				if f.Manual {
					words = append(words, "manual")
				}
				lines = append(lines, fmt.Sprintf("  %s: %s", target.Name, strings.Join(words, " ")))
			}
			for _, binary := range target.Binaries {
				lines = append(lines, fmt.Sprintf("  %s: %s", target.Name, binary))
			}
		}
	}
	lines = append(lines, "without "+strings.Join(found.LeftOut, ", "))
	for _, r := range found.Remarks {
		lines = append(lines, r.Path+": "+r.Text)
	}
	return filepath.ToSlash(strings.Join(lines, "\n"))
}

const appOutline = `the target Shop of Shop.xcodeproj, with the target Kit, and the pods Maps and Net
  Shop: Shop/Z 商店.m -DALL -DFROM_FILE=1 -DNAME=Shop -DOWN Shop/Prefix.pch manual
  Shop: Shop/A.m -DALL -DFROM_FILE=1 -DNAME=Shop Shop/Prefix.pch objective-c++
  Shop: Shop/View.swift -DALL -DFROM_FILE=1 -DNAME=Shop Shop/Prefix.pch
  Shop: Vendor/libAds.a
  Kit: Kit/Kit.m -DALL
  Maps: Pods/Maps/iOS/Maps.framework
  Net: Pods/Net/Classes/Net.m
the target Share of Shop.xcodeproj
  Share: Share/Share.m -DALL
without the target Desk for macOS, ShopTests/, Pods/Maps/macOS/, Share/Old.m, Shop/Debug.m, Shop/Mac.m`

func TestAnApp(t *testing.T) {
	enter(t, "app")
	assert.Equal(t, appOutline, outline(t, ".", project.Options{}))
	assert.Equal(t, appOutline, outline(t, "Shop.xcodeproj/", project.Options{}))
	assert.Contains(t, outline(t, ".", project.Options{Target: "Desk"}), "Desk: Shop/Mac.m -DTARGET_OS_OSX=1")
	assert.Contains(t, outline(t, ".", project.Options{Exclude: []string{"Net", "*.a"}}), "and the pod Maps\n")
	assert.Equal(t, "the folder Pods, with the pods Maps and Net", strings.Split(outline(t, "Pods", project.Options{}), "\n")[0])
	_, err := project.Find(t.Context(), ".", project.Options{Target: "Shp"})
	assert.EqualError(t, err, `.: it has no target "Shp", but Desk, Kit, Share, Shop and ShopTests`)

	enter(t, "app", "Pods", "Shop/A.m")
	assert.Contains(t, outline(t, ".", project.Options{}), "compiles files that are not there: Shop/A.m\nPods: the pods are not installed")
	assert.NotContains(t, outline(t, ".", project.Options{Exclude: []string{"Pods"}}), "not installed")
}

func TestPodsAsTheirProjectBuildsThem(t *testing.T) {
	enter(t, "app")
	write(t, "Pods/Unused/Unused.m", "")
	write(t, "Pods/Target Support Files/Net/Net.xcconfig", "GCC_PREPROCESSOR_DEFINITIONS = $(inherited) COCOAPODS=1")
	write(t, "Pods/Pods.xcodeproj/project.pbxproj", `{rootObject = P; objects = {
		P = {isa = PBXProject; mainGroup = G; targets = (ALL, NET, MAPS, UNUSED); };
		G = {isa = PBXGroup; children = (F, D, C, U); };
		F = {path = Net/Classes/Net.m; }; D = {path = "Target Support Files/Net/Net-dummy.m"; }; U = {path = Unused/Unused.m; };
		C = {path = "Target Support Files/Net/Net.xcconfig"; };
		BF = {fileRef = F; }; BD = {fileRef = D; }; BU = {fileRef = U; };
		S = {isa = PBXSourcesBuildPhase; files = (BF, BD); }; SU = {isa = PBXSourcesBuildPhase; files = (BU); };
		L = {buildConfigurations = (R); }; R = {name = Release; baseConfigurationReference = C; };
		NET = {isa = PBXNativeTarget; name = "Net-iOS"; buildPhases = (S); buildConfigurationList = L; };
		UNUSED = {isa = PBXNativeTarget; name = Unused; buildPhases = (SU); };
		MAPS = {isa = PBXAggregateTarget; name = Maps; };
		ALL = {isa = PBXNativeTarget; name = "Pods-Shop"; productReference = PR; dependencies = (DN, DM); };
		PR = {path = Pods_Shop.framework; }; DN = {target = NET; }; DM = {target = MAPS; }; }; }`)
	require.NoError(t, os.Mkdir("Shop.xcworkspace", 0o777))
	got := outline(t, "Shop.xcworkspace", project.Options{})
	assert.Contains(t, got, "Net-iOS: Pods/Net/Classes/Net.m -DCOCOAPODS=1 manual\n  Maps: Pods/Maps/iOS/Maps.framework\nthe target Share")
	assert.Contains(t, got, "Pods/Unused/")
}

const podOutline = `
  Kit: Sources/Common/Common.m -DCOCOAPODS=1 -DKIT=1
  Kit: Sources/Kit/Kit.m -DCOCOAPODS=1 -DKIT=1
  Kit: Sources/Log/Log.m -DCOCOAPODS=1 -DKIT=1 manual
without Other (which is not there), KitDemo/, Mac/, Sources/Kit/Old/, Tests/`

var libraryOutlines = map[string]string{
	"Kit.podspec":      "the pod Kit of Kit.podspec" + podOutline,
	"Kit.podspec.json": "the pod Kit of Kit.podspec.json" + podOutline,
	"Package.swift": `the target Kit of Package.swift, with the target Log
  Kit: Sources/Kit/Kit.m -DSWIFT_PACKAGE=1 -DKIT=1
  Log: Sources/Log/Log.m -DSWIFT_PACKAGE=1 manual
without Other (which is not there), KitDemo/, Mac/, Sources/Common/, Sources/Kit/Old/, Tests/`,
	"compile_commands.json": `the target Kit of compile_commands.json
  Kit: Sources/Log/Log.m -DSAY=a b Pre.h manual
  Kit: Sources/Kit/Kit.m -UKIT
without the target KitTests, KitDemo/, Mac/, Sources/Common/, Sources/Kit/Old/, Tests/`,
}

func TestEachDescriptionAsPeopleSaveIt(t *testing.T) {
	check := func(sampleName, file, input, want string) {
		enter(t, sampleName)
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		text := string(data)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " \n\n"), utf16} {
			write(t, file, saved)
			assert.Equal(t, want, outline(t, input, project.Options{}))
		}
		write(t, file, "\n<<<<<<< HEAD\n"+text)
		_, err = project.Find(t.Context(), input, project.Options{})
		assert.ErrorContains(t, err, ":2:1: this is the marker of a merge conflict")
	}
	for file, want := range libraryOutlines {
		check("library", file, file, want)
	}
	check("app", "Shop.xcodeproj/project.pbxproj", "Shop.xcodeproj", appOutline)
}

func TestWhichDescriptionIsBelieved(t *testing.T) {
	enter(t, "library", "Kit.podspec.json")
	for _, file := range []string{"compile_commands.json", "Kit.podspec", "Package.swift"} {
		assert.Equal(t, libraryOutlines[file], outline(t, ".", project.Options{}))
		require.NoError(t, os.Remove(file))
	}
	assert.Contains(t, outline(t, ".", project.Options{}), "Sources/Log/Log.m\nwithout KitDemo/, Tests/")
	assert.Contains(t, outline(t, "Tests", project.Options{}), "Tests/T.m")

	enter(t, "library", "Kit.podspec", "compile")
	for text, remark := range map[string]string{
		"Pod::Spec.new { |s| s.source_files = 'Mac/*.m', more() }":                                 "a list of files is computed",
		"Pod::Spec.new { |s| s.source_files = 'Mac'; more = lambda { |x| x.source_files = 'a' } }": "a list of files is computed",
		"{": "it has no Pod::Spec.new",
		strings.Repeat("[", 2*project.MaxNesting): "nested past the limit",
	} {
		write(t, "Kit.podspec", text)
		assert.Regexp(t, "(?s)^the target Kit of Package.swift.*"+remark, outline(t, ".", project.Options{}))
	}
}

func TestASubspecCanBeChosen(t *testing.T) {
	enter(t, "library", "compile", "Kit.podspec.json")
	chosen := outline(t, ".", project.Options{Target: "Kit/Quiet"})
	assert.Contains(t, chosen, "Sources/Kit/Kit.m -DCOCOAPODS=1 -DKIT=1 -DQUIET")
	assert.Contains(t, chosen, "Sources/Log/,")
}

func TestOnlyTestsAndExamplesAreLeftOut(t *testing.T) {
	t.Chdir(t.TempDir())
	aside := []string{"Example", "KitTests", "SDKDemo", "Test Harness", "sample-app", "test"}
	for _, folder := range append([]string{"ABTest", "ABTestKit", "Contest", "Demodulator", "Sampler"}, aside...) {
		write(t, folder+"/A.m", "")
	}
	assert.Contains(t, outline(t, ".", project.Options{}), "without "+strings.Join(aside, "/, ")+"/")
}

var descriptions = []string{"Kit.podspec", "Kit.podspec.json", "Package.swift", "compile_commands.json", "Shop.xcodeproj/project.pbxproj", "Config/Release.xcconfig"}

func FuzzFind(f *testing.F) {
	files := slices.Concat(sample(f, "library"), sample(f, "app"))
	folder := f.TempDir()
	for _, file := range files {
		write(f, filepath.Join(folder, file.Name), string(file.Data))
		if i := slices.Index(descriptions, file.Name); i >= 0 {
			f.Add(uint8(i), string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		name := descriptions[int(which)%len(descriptions)]
		write(t, filepath.Join(folder, name), text)
		defer write(t, filepath.Join(folder, name), string(files[slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name })].Data))
		if strings.Contains(name, "/") {
			name = "Shop.xcodeproj"
		}
		found, err := project.Find(t.Context(), filepath.Join(folder, name), project.Options{})
		if err != nil {
			require.ErrorContains(t, err, name)
			return
		}
		require.NotEmpty(t, found.Plans)
	})
}
