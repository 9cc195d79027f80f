package source

import (
	"cmp"
	_ "embed"
	"strings"
	"sync"
)

// Code asks the compiler what it can do, by operators such as __has_attribute.

//go:embed clang_answers.txt
var clangAnswers string

// answerLines has the lines of names for each operator and language. They are searched as they are, since few are ever asked for.
var answerLines = sync.OnceValue(func() map[[2]string][]string {
	lines := map[[2]string][]string{}
	for line := range strings.Lines(clangAnswers) {
		words := strings.SplitN(line, " ", 3)
		key := [2]string{words[0], words[1]}
		lines[key] = append(lines[key], words[2])
	}
	return lines
})

// listedAnswer is the number that clang gives for operator(name).
func (d dialect) listedAnswer(operator, name string) string {
	language := "c"
	if d.isCPlusPlus {
		language = "c++"
	}
	for _, in := range []string{"any", language} {
		for _, line := range answerLines()[[2]string{operator, in}] {
			if !strings.Contains(line, name) {
				continue
			}
			for word := range strings.FieldsSeq(line) {
				if listed, number, _ := strings.Cut(word, "/"); listed == name {
					return cmp.Or(number, "1")
				}
			}
		}
	}
	return "0"
}

// isQuestion knows the operators themselves.
func (d dialect) isQuestion(name string) bool {
	return (strings.HasPrefix(name, "__has_") || strings.HasPrefix(name, "__is_")) && d.listedAnswer("defined", name) != "0"
}

// answer is for the questions about a feature, an attribute, a builtin, a warning or a keyword.
func (d dialect) answer(operator, name string) string {
	switch operator {
	case "__is_identifier":
		return map[string]string{"0": "1", "1": "0"}[d.listedAnswer("!"+operator, name)]
	case "__has_warning":
		name = strings.Trim(name, `"`)
	case "__has_feature", "__has_extension":
		name = withoutGuards(name)
		if (name == "objc_arc" || name == "objc_arc_weak") && d.manual || strings.HasPrefix(name, "objc_") && d.lacksObjects {
			return "0"
		}
	case "__has_attribute", "__has_c_attribute", "__has_cpp_attribute":
		parts := strings.Split(strings.ReplaceAll(name, " ", ""), "::")
		for i, part := range parts {
			parts[i] = withoutGuards(part)
		}
		name = strings.Join(parts, "::")
	}
	return d.listedAnswer(operator, name)
}

// withoutGuards is name for __name__.
func withoutGuards(name string) string {
	if len(name) > len("____") && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") {
		return name[2 : len(name)-2]
	}
	return name
}
