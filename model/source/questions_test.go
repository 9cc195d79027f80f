package source_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// questions asks about each name of the table, with every language, and about one beside it that does not exist.
func questions(t *testing.T) []string {
	table, err := os.ReadFile("clang_answers.txt")
	require.NoError(t, err)
	asked := strings.Fields(`__has_attribute(__constructor__) __has_feature(__objc_arc__) __has_feature(address_sanitizer) __has_declspec_attribute(dllexport)
		__has_attribute(nonesuch) __has_builtin(__nonesuch) defined(__has_nonesuch) __is_identifier(name) __is_target_environment(simulator)`)
	for line := range strings.Lines(string(table)) {
		words := strings.Fields(line)
		if words[0] == "#" {
			continue
		}
		for _, word := range append(words[2:], "x"+words[2], words[2][:len(words[2])-1]) {
			switch name, number, _ := strings.Cut(word, "/"); {
			case words[0] == "__has_warning":
				asked = append(asked, fmt.Sprintf("%s(%q)", words[0], "-W"+strings.TrimPrefix(name, "-W")))
			case number != "":
				asked = append(asked, fmt.Sprintf("%s(%s) == %s", words[0], name, number))
			default:
				asked = append(asked, words[0]+"("+name+")")
			}
		}
	}
	return asked
}

func TestQuestionsGetClangsAnswers(t *testing.T) {
	clang, err := exec.LookPath("clang-19")
	if err != nil {
		t.Skip("clang-19 is not installed")
	}
	var text strings.Builder
	asked := questions(t)
	for i, question := range asked {
		operator, _, _ := strings.Cut(strings.TrimPrefix(question, "!"), "(")
		if operator == "defined" {
			operator = "__has_feature"
		}
		fmt.Fprintf(&text, "#ifdef %s\n#if %s\nputs(\"%d\");\n#endif\n#endif\n", operator, question, i)
	}
	for name, standard := range map[string]string{"t.m": "-std=gnu17", "t.mm": "-std=gnu++20"} {
		path := filepath.Join(folderWith(t, map[string]string{name: "int main(void) {\n" + text.String() + "}\n"}), name)
		out, err := exec.Command(clang, "-target", "arm64-apple-ios15", "-E", "-P", "-w", "-fobjc-arc", "-fmodules", standard, path).CombinedOutput()
		require.NoError(t, err, "%.2000s", out)
		p, notes := readFiles(t, path)
		assert.Empty(t, notes)
		byClang, byUs := map[string]bool{}, map[string]bool{}
		for _, m := range regexp.MustCompile(`puts\("(\d+)"\)`).FindAllSubmatch(out, -1) {
			byClang[string(m[1])] = true
		}
		for number := range strings.SplitSeq(logs(t, p), "|") {
			byUs[number] = true
		}
		require.Greater(t, len(byClang), 4000)
		for i, question := range asked {
			if n := fmt.Sprint(i); byClang[n] != byUs[n] {
				t.Errorf("in %s, %s is %t for clang", name, question, byClang[n])
			}
		}
	}
}
