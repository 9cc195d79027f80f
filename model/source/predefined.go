package source

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/objcspec/objcspec/model"
)

var (
	//go:embed compiler.h
	compilerText string
	//go:embed predefined.h
	predefinedText string
)

var predefinedMacros = sync.OnceValue(func() *macroTable {
	var byPlace macroTable
	byPlace.mark("__LINE__")
	byPlace.mark("__COUNTER__")
	return definitions(&byPlace, &textFile{name: "predefined.h", text: compilerText + predefinedText})
})

// noCache is that of text which only defines macros.
var noCache = &layerCache{}

// definitions returns the given macros with those that a file defines.
func definitions(macros *macroTable, file *textFile) *macroTable {
	p := newPreprocessor(&unit{cache: noCache}, macros)
	p.smallestLayer = noLayers
	p.preprocess(lex(file, nil), nil)
	return &p.macros
}

// checkDefines refuses what the user meant as a macro, and is none.
func checkDefines(defines []string) (err error) {
	defer catchRefusal(&err)
	for _, define := range defines {
		directive, ok := directiveOf("-D" + define)
		if !ok {
			return fmt.Errorf("-D %q defines no macro; write NAME or NAME=VALUE, on one line", define)
		}
		definitions(&macroTable{}, &textFile{name: "-D " + define, text: directive})
	}
	return nil
}

// directiveOf turns a flag such as -DNAME=VALUE or -UNAME into a line of source.
func directiveOf(flag string) (string, bool) {
	name, value, hasValue := strings.Cut(flag[2:], "=")
	if !hasValue {
		value = "1"
	}
	if name == "" || !isLetter(name[0]) || strings.ContainsAny(flag, "\r\n") {
		return "", false
	}
	if flag[1] == 'U' {
		return "#undef " + name + "\n", true
	}
	return "#define " + name + " " + value + "\n", true
}

// macrosWith returns the predefined macros after some flags. It passes over a flag that no compiler would take.
func macrosWith(flags []string) *macroTable {
	p := newPreprocessor(&unit{cache: noCache}, predefinedMacros())
	p.smallestLayer = noLayers
	for _, flag := range flags {
		if directive, ok := directiveOf(flag); ok {
			func() {
				var refused error
				defer catchRefusal(&refused)
				p.files = nil
				p.preprocess(lex(&textFile{name: flag, text: directive}, nil), nil)
			}()
		}
	}
	return &p.macros
}

// mayDefine keeps the few names whose meaning the reader knows better than
// their definitions tell, such as an NSLog that is turned into fprintf.
func mayDefine(name string, m *macro) bool {
	switch name {
	case "nil", "Nil", "NULL", "YES", "NO", "weakify", "strongify":
		return false
	case "NSLog":
		return slices.ContainsFunc(m.body, func(t token) bool { return t.text == name })
	}
	return true
}

// namesSwizzling reports whether t is a function of the runtime that changes what a message finds.
func namesSwizzling(t token) bool { return slices.Contains(model.SwizzlingFunctions, t.text) }

// mentionsSwizzling is a quick test of a whole text, comments and all.
func mentionsSwizzling(text string) bool {
	return slices.ContainsFunc(model.SwizzlingFunctions, func(name string) bool { return strings.Contains(text, name) })
}
