package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// writtenOwnership is an ownership, if one is written.
type writtenOwnership struct {
	model.Ownership
	isWritten bool
}

var ownershipQualifiers = func() map[string]writtenOwnership {
	words := map[string]writtenOwnership{}
	for o := model.Unowned; o <= model.Autoreleasing; o++ {
		words[o.String()] = writtenOwnership{o, true}
	}
	return words
}()

// mayHoldObject takes a type that is not declared, such as dispatch_queue_t, for one that does.
func (t cType) mayHoldObject() bool {
	return t.kind == model.ObjectType || t.kind == model.BlockType || t.isUnknown()
}

// ownershipOf is that of a variable of a type, in this file.
func (p *parser) ownershipOf(t cType) model.Ownership {
	switch {
	case t.ownership.isWritten && (t.mayHoldObject() || t.kind == model.ClassType):
		return p.counted(t.ownership.Ownership)
	case t.mayHoldObject():
		return p.counted(model.Strong)
	}
	return model.Unowned
}

// counted is what becomes of an ownership under this file's memory management.
func (p *parser) counted(o model.Ownership) model.Ownership {
	if p.file.Memory == model.ARC || p.file.Memory == model.Manual && o == model.Weak {
		return o
	}
	return model.Unowned
}

var memoryPragma = regexp.MustCompile(`^\s*memory\s+(arc|manual|never-freed)\s*$`)

// chooseMemory takes ARC, as Xcode does, unless something says otherwise.
func (p *parser) chooseMemory() model.Memory {
	if i := slices.IndexFunc(p.pragmas, func(said pragma) bool { return memoryPragma.MatchString(said.text) }); i >= 0 {
		memory, _ := model.ParseMemory(memoryPragma.FindStringSubmatch(p.pragmas[i].text)[1])
		p.pragmas, p.saysMemory = slices.Delete(p.pragmas, i, i+1), true
		return memory
	}
	switch {
	case p.source.neverFreed:
		return model.NeverFreed
	case wasPrinted(p.source):
		if strings.Contains(p.source.text, "dealloc") {
			p.note(*p.token(), "objcspec printed this file, so nothing in it is freed; to change that, add #pragma objcspec memory arc")
			p.assume(printedFile, "")
		}
		return model.NeverFreed
	case p.source.manual || p.usesWhatARCForbids():
		return model.Manual
	case !p.source.inProject && strings.Contains(p.source.text, "dealloc"):
		p.assume(arcByDefault, "")
	}
	return model.ARC
}

// followsClang is false of a file that frees nothing. Releases 1 and 2 stored all programs so, and they keep the plainer
// meaning that they had: variables begin as 0, memory and arguments have no types, and operands run from left to right.
func (p *parser) followsClang() bool { return p.file.Memory != model.NeverFreed }

// boxed is @(of). Releases 1 and 2 stored a plain number so, wherever an object was wanted.
func (p *parser) boxed(of model.Expr, t cType) model.Expr {
	if !p.followsClang() && !p.saysMemory {
		return of
	}
	return model.Box{Of: of, Type: t.scalar}
}

// savedName is that of a counterexample, which ends in a checksum.
var savedName = regexp.MustCompile(`-[0-9a-f]{8}\.m$`)

// wasPrinted knows the printer's text, which in releases 1 and 2 had no pragma for its memory.
func wasPrinted(file *textFile) bool {
	const nearTheTop = 1 << 16
	top := file.text[:min(len(file.text), nearTheTop)]
	isInArchive := file.linesBefore > 0
	return savedName.MatchString(file.name) || isInArchive && strings.HasPrefix(top, "#import "+strconv.Quote("app.h")) ||
		strings.Contains(top, "@interface NSObject (Messages)") || strings.Contains(top, " "+printedPrefix) ||
		strings.Contains(top, "static inline void swizzle_") && strings.Contains(top, "(Class cls, SEL sel, SEL with")
}

func (p *parser) usesWhatARCForbids() bool {
	for i := 1; i < len(p.tokens)-1; i++ {
		switch p.tokens[i].text {
		case "retain", "release", "autorelease", "retainCount", "dealloc":
			before, next := &p.tokens[i-1], &p.tokens[i+1]
			isSent := next.text == "]" && (before.kind == identifier || before.kind == stringLiteral || before.closes())
			isDefined := before.text == ")" && next.text == "{" && p.tokens[i].text != "dealloc"
			if isSent || isDefined || before.text == "." && p.tokens[i].text == "retainCount" {
				return true
			}
		case "NSAutoreleasePool":
			if p.tokens[i-1].text == "[" {
				return true
			}
		}
	}
	return false
}

// weakify reads the macros of libextobjc, which many projects define for themselves.
func (p *parser) weakify() {
	keyword := p.token().text
	p.at++
	start := p.at
	p.skipParentheses()
	p.assume(libextobjc, keyword)
	for _, name := range p.tokens[start:p.at] {
		own, alias := p.lookUp(name.text), name.text+"_weak_"
		if name.kind != identifier || own == nil || own.kind != variableSymbol || p.file.Memory != model.ARC {
			continue
		}
		switch {
		case keyword == "@weakify":
			p.declareLike(alias, own, model.Weak)
		case keyword == "@unsafeify":
			p.declareLike(alias, own, model.Unowned)
		case p.locals[alias] != nil:
			p.declareLike(name.text, p.locals[alias], model.Strong)
		}
	}
}

func (p *parser) declareLike(name string, from *symbol, ownership model.Ownership) {
	t := from.typ.qualified(ownership.String())
	p.emit(p.localOf(name, t, from.value))
	p.declareLocal(name, t)
}
