package source

import (
	"slices"
	"strings"
)

// addModule lets @import stand for the public headers of a target, as the umbrella header that CocoaPods writes does.
func (h *headers) addModule(target string, public []string) {
	if target == "" || len(public) == 0 {
		return
	}
	module := &textFile{name: moduleHeader(strings.ReplaceAll(target, "-", "_"))}
	for _, path := range public {
		if !strings.ContainsAny(path, "\"\\\r\n") {
			module.text += `#import "` + path + "\"\n"
		}
	}
	if h.modules == nil {
		h.modules = map[string]*textFile{}
	}
	module.tokens, h.modules[module.name] = lexHeader(module), module
}

func moduleHeader(module string) string { return "<module " + module + ">" }

// importModule obeys the rest of an @import, and reports false if the module is not in the input.
func (p *preprocessor) importModule() bool {
	file := &p.files[len(p.files)-1]
	name := file.tokens[0]
	end := slices.IndexFunc(file.tokens, func(t token) bool { return t.kind != identifier && t.text != "." })
	if len(p.expansions) > 0 || p.cache.headers.modules[moduleHeader(name.text)] == nil || file.tokens[end].text != ";" {
		return false
	}
	file.tokens = file.tokens[end+1:]
	directive := name
	directive.text, name.kind, name.text = "import", stringLiteral, moduleHeader(name.text)
	p.include(directive, []token{name})
	return true
}
