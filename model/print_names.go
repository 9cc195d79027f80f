package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// nameSet has the names that are in use, each with the last number that [nameSet.fresh] tried on it.
type nameSet map[string]int

// namesIn collects the names of a program's classes, functions, variables and labels.
func namesIn(p Program) nameSet {
	names := nameSet{}
	addParams := func(params []Param) {
		for _, param := range params {
			names[param.Name] = 1
		}
	}
	for file := range p.Files() {
		for _, d := range file.Defs {
			names[d.Class], names[d.Constructor] = 1, 1
			for _, m := range d.Methods {
				addParams(m.Params)
			}
		}
		for _, f := range file.Functions {
			names[f.Name] = 1
			addParams(f.Params)
		}
		for _, v := range file.Variables {
			names[v.Name] = 1
		}
	}
	for node := range p.Nodes() {
		switch n := node.(type) {
		case Var:
			names[string(n)] = 1
		case FunctionRef:
			names[string(n)] = 1
		case Declare:
			names[n.Name] = 1
		case Try:
			for _, c := range n.Catches {
				names[c.Name] = 1
			}
		case ForIn:
			names[n.Name] = 1
		case Label:
			names[n.Name] = 1
		case Block:
			addParams(n.Params)
		default:
		}
	}
	return names
}

// fresh takes an identifier that is like name, and that nothing has yet.
func (names nameSet) fresh(name string) string {
	base := identifierFor(name)
	if isBuiltIn(base) {
		base = "c_" + base
	}
	candidate, separator := base, ""
	if strings.TrimRight(base, "0123456789") != base {
		separator = "_"
	}
	for names[candidate] > 0 || isReserved(candidate) {
		names[base] = max(names[base], 1) + 1
		candidate = base + separator + strconv.Itoa(names[base])
	}
	names[candidate] = 1
	return candidate
}

// parameters names the parameters that a method left out, up to count.
func (names nameSet) parameters(params []Param, count int) []Param {
	params = slices.Clip(params)
	for len(params) < count {
		name := "argument"
		if count > 1 {
			name += strconv.Itoa(len(params) + 1)
		}
		for names[name] > 0 {
			name += "_"
		}
		params = append(params, Param{Name: name})
	}
	return params
}

// identifierFor replaces what an identifier cannot have. Compilers know the letters
// of some version of Unicode, and so only those of its first plane are kept.
func identifierFor(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '$' || r < 0x10000 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name)
	if first, _ := utf8.DecodeRuneInString(name); name == "" || unicode.IsDigit(first) || strings.HasPrefix(name, "objcspec_") {
		return "_" + name
	}
	return name
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	macros = wordSet(`nil Nil NULL YES NO TRUE FALSE true false bool RTLD_NOW IBAction IBOutlet IBInspectable IB_DESIGNABLE DEBUG
		__block __bridge __strong __weak __autoreleasing __unsafe_unretained __nonnull __nullable __asm __typeof __attribute
		_Nonnull _Nullable _Pragma _Atomic`)
	keywords = wordSet(`alignas alignof asm auto break case char const constexpr continue default do double else enum extern
		float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert struct
		switch thread_local typedef typeof typeof_unqual union unsigned void volatile while _Bool _Complex _Generic _Noreturn
		id instancetype super isa in Class SEL IMP BOOL Method Protocol NSZone dispatch_once_t
		OBJC_ASSOCIATION_ASSIGN OBJC_ASSOCIATION_RETAIN_NONATOMIC`)
)

func isMacro(name string) bool {
	return macros[name] || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// isReserved reports whether the language or its headers have a use for name.
func isReserved(name string) bool {
	_, declared := knownFunctions()[name]
	return declared || keywords[name] || foundationClasses[name] || isMacro(name) || isBuiltIn(name)
}

// isBuiltIn is true of the functions that clang lets nobody declare.
func isBuiltIn(name string) bool {
	return slices.ContainsFunc([]string{"va_", "__builtin_", "__sync_", "__atomic_", "__c11_"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// libraryFunctions are known to clang without a header, so no global variable can have one of their names.
var libraryFunctions = wordSet(`index rindex abs log exp pow round floor ceil sin cos tan sqrt remainder nan exit abort
	printf malloc calloc strlen memcpy memset bzero bcopy isdigit toupper tolower`)

// canDeclare reports whether source code can give something this very name.
func canDeclare(name string) bool { return identifierFor(name) == name && !isReserved(name) }

// canSpell reports whether source code can have the selector. Its parts may be keywords.
func canSpell(selector string) bool {
	for part := range strings.SplitSeq(selector, ":") {
		if part != "" && (identifierFor(part) != part || isMacro(part)) {
			return false
		}
	}
	return selector != ""
}

// quoteC is text as a C string, on one line.
func quoteC(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		// Two question marks could begin a trigraph.
		case r == '"' || r == '\\' || r == '?' && strings.HasSuffix(text[:i], "?"):
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case r == '\t':
			quoted.WriteString(`\t`)
		case r != utf8.RuneError && unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			for _, b := range []byte(text[i : i+size]) {
				fmt.Fprintf(&quoted, `\%03o`, b)
			}
		}
		i += size
	}
	return quoted.String() + `"`
}
