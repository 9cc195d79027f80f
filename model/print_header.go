package model

import (
	"slices"
	"strings"
)

// orderedSet keeps its items in the order in which they were first added.
type orderedSet[T comparable] struct {
	items []T
	has   map[T]bool
}

func (s *orderedSet[T]) add(item T) {
	if s.has == nil {
		s.has = map[T]bool{}
	}
	if !s.has[item] {
		s.items, s.has[item] = append(s.items, item), true
	}
}

// headerNeeds is what must be declared for the code that was printed.
type headerNeeds struct {
	classes orderedSet[*printedClass]
	symbols orderedSet[*symbol]
	// selectors are those that are sent, and literals the classes of @1, @[] and @{}.
	selectors, literals, protocols orderedSet[string]
	// rootSelectors are those that are sent where the receiver descends from another root than NSObject.
	rootSelectors orderedSet[string]
	structs       orderedSet[Type]
	boxesText     bool
	// fieldsByName is set if the struct stands for more than a [SavedOriginal].
	runtime, originalStruct, fieldsByName bool
}

// headerParts has the declarations for each of the [sdkParts], and last those that no SDK has.
type headerParts [3]strings.Builder

const ownPart = 2

func sdkPartOf(name string) int {
	if i := slices.IndexFunc(sdkParts, func(part sdkPart) bool { return part.has(name) }); i >= 0 {
		return i
	}
	return ownPart
}

// declarations is the text that the printed code needs before it.
func (pr *printer) declarations() string {
	var parts headerParts
	placed := map[*printedClass]int{}
	for _, class := range pr.needs.classes.items {
		pr.declareClass(&parts, placed, class)
	}
	for _, name := range pr.needs.literals.items {
		if class := pr.classes[name]; class != nil {
			pr.declareClass(&parts, placed, class)
		} else {
			parts[0].WriteString("@interface " + name + " : NSObject\n" + literalMethods[name] + "@end\n")
		}
	}
	own := &parts[ownPart]
	own.WriteString(pr.messages(Root, pr.needs.selectors.items))
	for _, root := range pr.roots {
		if _, declared := placed[root]; declared {
			own.WriteString(pr.messages(root.name, pr.needs.rootSelectors.items))
		}
	}
	if pr.needs.boxesText {
		own.WriteString("@interface NSString (Boxes)\n+ (id)stringWithUTF8String:(const char *)text;\n@end\n")
	}
	protocols := pr.protocolDeclarations()
	text := pr.declareSymbols(&parts) + pr.structDeclaration() + pr.structDeclarations() + protocols
	for i, part := range sdkParts {
		if parts[i].Len() > 0 {
			text += part.guard + parts[i].String() + "#endif\n"
		}
	}
	return text + own.String()
}

// messages lets any object of a root class be sent some selectors.
func (pr *printer) messages(root string, selectors []string) string {
	if len(selectors) == 0 {
		return ""
	}
	var text strings.Builder
	for _, selector := range selectors {
		text.WriteString(pr.methodDeclaration(Minus(selector)))
	}
	return "@interface " + root + " (Messages)\n" + text.String() + "@end\n"
}

// declareSymbols returns the imports, which have the declarations that it leaves out.
func (pr *printer) declareSymbols(parts *headerParts) (imports string) {
	runtimeHeader := ""
	for _, s := range pr.needs.symbols.items {
		known, isKnown := knownFunctions()[s.name]
		part := ownPart
		if s.external && pr.header == "" {
			part = sdkPartOf(s.name)
		}
		switch {
		case s.helper:
		case isKnown && pr.header != "":
		case isKnown && known.declaration != "":
			for line := range strings.Lines(known.declaration + "\n") {
				if !strings.Contains(parts[ownPart].String(), line) {
					parts[ownPart].WriteString(line)
				}
			}
		case isKnown && known.result == Untyped:
			runtimeHeader = "#import <objc/message.h>\n"
		case isKnown:
		case s.signature == nil:
			parts[part].WriteString("extern " + s.qualifier + pr.variableDeclarator(s.slot) + ";\n")
		case s.name != "main":
			parts[part].WriteString(pr.prototype(s) + "\n")
		}
		pr.needs.runtime = pr.needs.runtime || isKnown && isRuntimeFunction(s.name)
	}
	if pr.header != "" {
		return "#import " + quoteC(pr.header) + "\n"
	}
	if pr.needs.runtime {
		runtimeHeader = "#import <objc/runtime.h>\n" + runtimeHeader
	}
	return "#import <Foundation/Foundation.h>\n" + runtimeHeader
}

// structDeclaration is the one struct of printed code, with the fields of all the program's structs.
func (pr *printer) structDeclaration() string {
	if !pr.needs.originalStruct {
		return ""
	}
	var fields orderedSet[string]
	for _, name := range slices.Concat([]string{"imp", "cls", "sel"}, pr.fields.items) {
		fields.add(name)
	}
	text := "struct Original {"
	for _, name := range fields.items {
		text += " " + pr.declarator(pr.member(name).typ, pr.member(name).name) + ";"
	}
	if text += " };\n"; pr.needs.fieldsByName && pr.header == "" {
		// Package source would know the fields by their positions, which an object does not have.
		return "#ifndef __OBJCSPEC__\n" + text + "#endif\n"
	}
	return text
}
