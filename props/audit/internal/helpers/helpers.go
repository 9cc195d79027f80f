// Package helpers has stand-ins for the published libraries through which people
// swizzle. Each does to the method lists what the real one does, and no more.
package helpers

import (
	"embed"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

//go:embed stand-ins
var files embed.FS

// FilePrefix begins the name of each stand-in's file.
const FilePrefix = "stand-in for "

// libraries has the messages that give each library away.
var libraries = []struct {
	name      string
	selectors []string
}{
	{"Aspects", []string{"aspect_hookSelector:withOptions:usingBlock:error:"}},
	{"GoogleUtilities", []string{"swizzleClass:selector:isClassSelector:withBlock:"}},
	{"JRSwizzle", []string{"jr_swizzleMethod:withMethod:error:", "jr_swizzleClassMethod:withClassMethod:error:"}},
	{"RSSwizzle", []string{"swizzleInstanceMethod:inClass:newImpFactory:mode:key:", "swizzleClassMethod:inClass:newImpFactory:"}},
}

// Supply returns p with a stand-in for each library that is absent, and the names of those.
// A selector is absent if the program sends it and has no code for it.
func Supply(p model.Program, isAbsent func(selector string) bool) (_ model.Program, names []string, err error) {
	for _, library := range libraries {
		if slices.ContainsFunc(library.selectors, isAbsent) {
			if p, err = add(p, library.name); err != nil {
				return p, nil, err
			}
			names = append(names, library.name)
		}
	}
	return p, names, nil
}

// add puts a stand-in into the system's image, whose code is never at fault.
func add(p model.Program, library string) (model.Program, error) {
	text, _ := files.ReadFile("stand-ins/" + library + ".objc")
	read, err := source.Read(library+".m", strings.NewReader(string(text)))
	if err != nil {
		return p, err
	}
	standIn := withoutSignatures.Program(read[0].Program)
	var classes []model.Def
	var code []model.File
	for _, img := range standIn.Images {
		if img.System {
			classes = slices.AppendSeq(classes, func(yield func(model.Def) bool) {
				for d := range img.Defs() {
					if d.IsClass() {
						yield(*d)
					}
				}
			})
		} else {
			code = append(code, img.Files...)
		}
	}
	p = objc4.System.Add(p, classes...).Clone()
	system := &p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.System })]
	for _, file := range code {
		file.Name, file.Memory = FilePrefix+library, model.NeverFreed
		system.Files = append(system.Files, file)
	}
	return p, p.Validate()
}

// withoutSignatures lets one block stand for a hook of any type.
var withoutSignatures = model.Rewriter{Expr: func(e model.Expr) model.Expr {
	if block, ok := e.(model.Block); ok {
		block.Signature = ""
		return block
	}
	return e
}}
