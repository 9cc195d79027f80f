package source_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model/source"
)

var clangConditions = strings.Split(strings.TrimSpace(`
	defined(__OBJC__)
	defined __cplusplus
	__cplusplus >= 201103L
	__STDC_VERSION__ >= 199901L
	__clang_major__ >= 9
	__GNUC__ > 4 || __GNUC__ == 4 && __GNUC_MINOR__ >= 2
	__LP64__ && __arm64__ && !defined(__x86_64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	TARGET_OS_IOS && !TARGET_OS_OSX && !TARGET_OS_SIMULATOR
	YES
	__has_feature(objc_arc)
	__has_feature(objc_class_property)
	__has_feature(__objc_generics__)
	__has_feature(nullability) && __has_feature(blocks)
	__has_feature(address_sanitizer)
	__has_feature(cxx_nullptr)
	__has_feature(c_static_assert)
	__has_extension(c_static_assert)
	__has_builtin(__builtin_available)
	__has_attribute(constructor)
	__is_target_os(ios) && __is_target_arch(arm64) && !__is_target_environment(simulator)
	defined(__has_include) && __has_include("here.h")
	__has_include(<AFNetworking.h>)
	__has_include(HEADER)
	IS(ON) && !IS(OFF) && !IS(NONE)
	SAVED == 1
	!defined(FRESH)
	-1 > 0u
	'a' == 97 && '\n' == 10 && '\0' == 0
	0x10 + 010 + 0b10 == 26
	0 && 1 / 0
	(1 ? -1 : 0u) > 0
	18446744073709551615 > 0`), "\n")

const clangPrelude = `#define YES __objc_yes
#define HEADER "here.h"
#define HAS_ON 1
#define HAS_OFF 0
#define IS(x) (defined HAS_##x && HAS_##x)
#define SAVED 1
#pragma push_macro("SAVED")
#pragma push_macro("FRESH")
#undef SAVED
#define FRESH
#pragma pop_macro("SAVED")
#pragma pop_macro("FRESH")
#define TEXT(...) #__VA_ARGS__
#define SHOW(...) NSLog(@"%s", TEXT(__VA_ARGS__));
#define CAT(a, b) a##b
#define TWICE(x) x x
#define SELF (SELF + 1)
#define CALL(f, ...) f(0, ##__VA_ARGS__)
#define OPT(a, ...) a __VA_OPT__(+ __VA_ARGS__)
#define LATER TWICE
#define EMPTY
`

var clangExpansions = []string{"CAT(1, 2) CAT(, a) CAT(HAS_, ON)", "TWICE(TWICE(a))", "SELF", "CALL(f) CALL(g, 1, 2)", "OPT(1) OPT(1, 2)", "LATER(b)", "TWICE EMPTY (c)"}

func arithmetic(depth int) *rapid.Generator[string] {
	leaf := rapid.SampledFrom(strings.Fields("0 1 2 7 3u 255UL 0x7fffffff HAS_ON NONE defined(HAS_OFF)"))
	if depth == 0 {
		return leaf
	}
	inner := arithmetic(depth - 1)
	operator := rapid.SampledFrom(strings.Fields("+ - * & | ^ && || == != < > <= >= /3+ %5u+"))
	return rapid.Custom(func(t *rapid.T) string {
		a, b := inner.Draw(t, "a"), inner.Draw(t, "b")
		return rapid.SampledFrom([]string{
			a + " " + operator.Draw(t, "op") + " " + b, "(" + a + " " + operator.Draw(t, "op") + " " + b + ")",
			"-(" + a + ")", "~" + a, "!" + a, "((" + a + ") >> 2)", "(" + a + " ? " + b + " : -1)",
		}).Draw(t, "form")
	})
}

func TestThePreprocessorAgreesWithClang(t *testing.T) {
	clang, err := exec.LookPath("clang-19")
	if err != nil {
		t.Skip("clang-19 is not installed")
	}
	conditions, draw := clangConditions, arithmetic(3)
	for seed := range 200 {
		conditions = append(conditions, "("+draw.Example(seed)+") > 1")
	}
	text := clangPrelude + "int main(void) {\n"
	for i, condition := range conditions {
		text += fmt.Sprintf("#if %s\nSHOW(%d)\n#endif\n", condition, i)
	}
	for _, use := range clangExpansions {
		text += "SHOW(" + use + ")\n"
	}
	for _, name := range []string{"t.m", "t.mm", "t.c"} {
		path := filepath.Join(folderWith(t, map[string]string{name: text + "}\n", "here.h": ""}), name)
		flags := []string{"-target", "arm64-apple-ios15", "-E", "-P", "-w", "-nostdinc", path}
		if name != "t.c" {
			flags = append(flags, "-fobjc-arc")
		}
		out, err := exec.Command(clang, flags...).CombinedOutput()
		require.NoError(t, err, "%s", out)
		var want []string
		for _, m := range regexp.MustCompile(`"%s", "(.*)"\)`).FindAllSubmatch(out, -1) {
			want = append(want, string(m[1]))
		}
		require.Greater(t, len(want), 40)
		p, notes := readFiles(t, path)
		assert.Empty(t, notes)
		assert.Equal(t, want, strings.Split(logs(t, p), "|"), name)
	}
}

func TestWhatTheSDKDefines(t *testing.T) {
	for condition, holds := range map[string]bool{
		"OBJC_API_VERSION >= 2":                                    true,
		"__has_include(<AdSupport/AdSupport.h>)":                   true,
		"__has_include(<sqlite3.h>)":                               true,
		"__has_include(<AppKit/AppKit.h>)":                         false,
		"defined(__IPHONE_13_0) && !defined(__IPHONE_99_0)":        true,
		"defined(__MAC_OS_X_VERSION_MIN_REQUIRED)":                 false,
		"INT_MAX == 2147483647 && LONG_MAX > INT_MAX && TRUE == 1": true,
	} {
		p, _ := read(t, "#import <UIKit/UIKit.h>\n#if "+condition+"\nNSLog(@\"yes\");\n#endif")
		assert.Equal(t, holds, logs(t, p) == "yes", condition)
	}
}

func TestValidCodeIsNotRefused(t *testing.T) {
	for _, text := range []string{
		"#define JS(x) #x\nstatic const char *s = JS(f('https://example.invalid/a.js', 'b');\n);",
		"@implementation A { id _gauge; } - (void)tick { MAKE_STRONG(_gauge); [__gauge self]; class_setSuperclass(0, 0); } @end",
		"/*\n<<<<<<< HEAD\n*/\n#if 0\n1 a\n2 b\n#endif\nint n = 1\n+ 2\n- 3;",
	} {
		read(t, text)
	}
}

func TestAPasteGetsItsCause(t *testing.T) {
	for text, message := range map[string]string{
		"1 #import <UIKit/UIKit.h>\n2 @implementation A\n3 @end":                               "t.m:1:1: the lines begin with line numbers",
		"01. @implementation A\n02. + (void)load {\n03. }\n04. @end":                           "line numbers",
		"+@implementation A\n++ (void)load {}\n+@end":                                          "t.m:1:1: the line begins with a mark of a diff",
		"--- a/A.m\n+++ b/A.m\n@@ -1,2 +1,2 @@\n-  if (a) {\n+  if (b) {\n  }":                 "t.m:3:1: the line begins with a mark of a diff",
		"void f(void) {\n<<<<<<< HEAD\n  if (a) {\n=======\n  if (b) {\n>>>>>>> other\n  }\n}": "t.m:2:1: the line is the marker of a merge conflict",
		"void f(void) {\n<<<<<<< HEAD\n  a();\n=======\n  b();\n>>>>>>> other\n}":              "merge conflict",
	} {
		_, err := source.Read("t.m", strings.NewReader(text))
		assert.ErrorContains(t, err, message)
	}
}
