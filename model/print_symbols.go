package model

import (
	"cmp"
	"slices"
	"strings"
)

// symbolKey names a function or a variable. Unless it is static, file is nil.
type symbolKey struct {
	file *File
	name string
}

// symbol is a function or a variable that is not local.
type symbol struct {
	// slot has its identifier, and a variable's type.
	*slot
	// signature is nil for a variable.
	*signature
	// static is cleared for one that a method took along when a linker moved it to another file.
	static bool
	// external marks one that the program does not define.
	external bool
	// qualifier is the ownership of a variable, as its definition has it.
	qualifier string
	// helper marks a function that the header has already.
	helper bool
	// A variable that is mentioned once, as the token of a dispatch_once, is declared there.
	mentions int
	isToken  bool
}

func (s *symbol) isDeclaredAtUse() bool { return s.isToken && s.mentions == 1 }

// printedClass is a class of the program or of the system.
type printedClass struct {
	*Def
	// name is its identifier.
	name   string
	system bool
	memory Memory
	// ivars are those that it declares, and extensions its categories in the system.
	ivars      []printedIvar
	extensions []*Def
}

type printedIvar struct {
	*slot
	// written is its name in the program.
	written   string
	ownership Ownership
}

// symbols has everything of a program that is named outside a body.
type symbols struct {
	names                nameSet
	classes              map[string]*printedClass
	tree                 ClassTree
	functions, variables map[symbolKey]*symbol
	selectors            map[string]*signature
	// implemented has the selectors for which the program has a method.
	implemented map[string]bool
	// byName has instance variables and fields by their name alone, and ivarOwners a class for each of the first.
	byName     map[string]*slot
	ivarOwners map[string]*printedClass
	threads    map[string]FunctionRef
	protocols  map[string]*Protocol
	// direct has the selectors of the direct methods, and roots the root classes.
	direct      map[string]bool
	roots       []*printedClass
	structs     []printedStruct
	structTypes map[Encoding]Type

	// spellings has the identifier of each name, and claimed the identifiers.
	spellings map[spellingKey]string
	claimed   map[string]bool
	// pragmas tell package source the names that could not be kept.
	pragmas []string
}

// spellingKey tells apart the things that share C's one namespace.
type spellingKey struct {
	kind spellingKind
	name string
}

type spellingKind uint8

const (
	className spellingKind = iota
	functionName
	staticFunctionName
	constructorName
	variableName
	staticVariableName
)

// spell gives a name its identifier, which is the name itself where it can be.
func (s *symbols) spell(kind spellingKind, name string) string {
	key := spellingKey{kind, name}
	if spelled, ok := s.spellings[key]; ok {
		return spelled
	}
	spelled := name
	onlyForFunctions := name == "main" || libraryFunctions[name]
	if !canDeclare(name) || s.claimed[name] || name == "self" || name == "_cmd" || onlyForFunctions && kind != functionName {
		spelled = s.names.fresh(name)
		if kind <= constructorName {
			s.pragmas = append(s.pragmas, namePragma(spelled, name))
		}
	}
	s.spellings[key], s.claimed[spelled] = spelled, true
	return spelled
}

func namePragma(spelled, name string) string {
	return "#pragma objcspec name " + quoteC(spelled) + " " + quoteC(name)
}

func newSymbols(x *expansion) *symbols {
	s := &symbols{
		names: x.names, classes: map[string]*printedClass{}, functions: map[symbolKey]*symbol{}, variables: map[symbolKey]*symbol{},
		selectors: map[string]*signature{}, implemented: map[string]bool{}, byName: map[string]*slot{}, ivarOwners: map[string]*printedClass{},
		threads: map[string]FunctionRef{}, spellings: map[spellingKey]string{}, claimed: map[string]bool{},
		protocols: map[string]*Protocol{}, direct: map[string]bool{}, structTypes: map[Encoding]Type{},
	}
	s.structTypes[methodDescription] = firstStructType
	s.structs = []printedStruct{{name: "struct objc_method_description", fields: []Type{SelectorType, CStringType}, names: []string{"name", "types"}}}
	s.addClasses(x.program)
	s.addProtocols(x.program)
	for _, f := range x.helpers {
		f.Static = false
		s.addFunction(nil, f).helper = true
	}
	// Those that other files may name come first, and so keep their names.
	for _, static := range []bool{false, true} {
		for file := range x.program.Files() {
			s.addSymbols(file, static)
		}
	}
	for _, t := range x.program.Threads {
		s.threads[t.Name] = threadFunction(t)
	}
	s.addIvars(x.program)
	s.surveyBodies(x.program)
	return s
}

func (s *symbols) addSymbols(file *File, static bool) {
	for _, f := range file.Functions {
		if f.Static == static {
			s.addFunction(file, f)
		}
	}
	for _, v := range file.Variables {
		key, kind := symbolKey{nil, v.Name}, variableName
		if v.Static {
			key.file, kind = file, staticVariableName
		}
		if v.Static == static && s.variables[key] == nil {
			if !isConstant(v.Value) {
				v.Encoding = "" // It must hold the function that gives its value.
			}
			s.variables[key] = &symbol{slot: s.variableOf(v.Type, v.Encoding, v.Value), static: static}
			s.variables[key].name = s.spell(kind, v.Name)
		}
	}
}

// variableOf is the slot of a variable, which is an array if its value is one.
func (s *symbols) variableOf(kind Type, e Encoding, value Expr) *slot {
	element, _ := e.Array()
	if array, isList := value.(Collection); isList && array.Kind == CArray && element != "" {
		return &slot{typ: PointerType, fixed: true, used: true, element: slotOf(s.typeOf(element, element.kind())), length: array.Length}
	}
	if element != "" {
		return slotOf(kind)
	}
	return slotOf(s.typeOf(e, kind))
}

func (s *symbols) addFunction(file *File, f Function) *symbol {
	key, kind := symbolKey{nil, f.Name}, functionName
	if f.Static {
		key.file, kind = file, staticFunctionName
	}
	if s.functions[key] == nil {
		s.functions[key] = &symbol{slot: &slot{name: s.spell(kind, f.Name)}, signature: &signature{}, static: f.Static}
	}
	f.Result, f.Params = s.exactTypes(f.Signature, f.Result, f.Params)
	if key == (symbolKey{name: "main"}) {
		f.Result, f.Params = IntType, mainParams(f)
	}
	s.functions[key].signature.adopt(f.Result, f.Params)
	return s.functions[key]
}

func (s *symbols) declareInHeader(f Function) {
	declared := s.function(nil, f.Name)
	declared.signature.adopt(f.Result, f.Params)
	declared.result.fixed, declared.helper = true, true
}

// mainParams are none, or C's two.
func mainParams(main Function) []Param {
	if len(main.Params) == 0 {
		return nil
	}
	params := append(slices.Clip(main.Params), Param{Name: "argv"})
	return []Param{{Name: params[0].Name, Type: IntType}, {Name: params[1].Name, Type: PointerType}}
}

// lookUpIn finds a static of the file, or else a global.
func lookUpIn(table map[symbolKey]*symbol, file *File, name string) *symbol {
	return cmp.Or(table[symbolKey{file, name}], table[symbolKey{nil, name}])
}

// selector is the one signature that a selector has in the source, whatever its class or sign.
func (s *symbols) selector(name string) *signature {
	if s.selectors[name] == nil {
		s.selectors[name] = &signature{}
		if known, ok := knownMethods[name]; ok {
			s.selectors[name] = known.signature()
		}
		s.selectors[name].adopt(Untyped, make([]Param, strings.Count(name, ":")))
	}
	return s.selectors[name]
}

func (s *symbols) member(name string) *slot {
	if s.byName[name] == nil {
		s.byName[name] = slotOf(originalFields[name])
		s.byName[name].name = name
		if !canDeclare(name) {
			s.byName[name].name = s.names.fresh(name)
		}
	}
	return s.byName[name]
}

// originalFields are the fields of a [SavedOriginal].
var originalFields = map[string]Type{"imp": ImpType, "cls": ClassType, "sel": SelectorType}
