package model

import (
	"slices"
	"strings"
)

// This file fills the [symbols] with what only the definitions and their bodies tell.

func (s *symbols) addClasses(p Program) {
	s.tree = p.ClassTree()
	for _, img := range p.Images {
		for _, file := range img.Files {
			for i := range file.Defs {
				s.addDef(&file.Defs[i], img.System, file.Memory)
			}
		}
	}
	for _, img := range p.Images {
		for d := range img.Defs() {
			if class := s.classes[d.Class]; img.System && d.IsCategory() && class != nil {
				class.extensions = append(class.extensions, d)
			}
		}
	}
}

func (s *symbols) addDef(d *Def, system bool, memory Memory) {
	if d.IsClass() && !(system && foundationClasses[d.Class]) {
		s.classes[d.Class] = &printedClass{Def: d, name: s.spell(className, d.Class), system: system, memory: memory}
		if d.IsRoot {
			s.roots = append(s.roots, s.classes[d.Class])
		}
	}
	for _, m := range d.Methods {
		s.implemented[m.Sel.Name] = s.implemented[m.Sel.Name] || !system
		s.direct[m.Sel.Name] = s.direct[m.Sel.Name] || m.Direct
		result, params := s.exactTypes(m.Signature, m.Result, m.Params)
		s.selector(m.Sel.Name).adopt(result, params[:min(len(params), strings.Count(m.Sel.Name, ":"))])
	}
	for _, ivar := range d.Ivars {
		s.member(ivar.Name).adopt(s.typeOf(ivar.Encoding, ivar.Type))
	}
	for _, property := range d.Properties {
		s.addProperty(property)
	}
	for _, listed := range d.PropertyList {
		s.addAccessors(listed.printed().Property)
	}
}

// addProperty gives a property's accessors and its instance variable one type.
func (s *symbols) addProperty(p Property) {
	ivar, getter := s.member(p.Ivar), s.selector(p.Getter)
	s.implemented[p.Getter], s.implemented[p.Setter] = true, true
	s.direct[p.Getter], s.direct[p.Setter] = s.direct[p.Getter] || p.Direct, s.direct[p.Setter] || p.Direct
	ivar.adopt(s.typeOf(p.Encoding, p.Type))
	if getter.result.fixed && getter.result.used {
		ivar.adopt(getter.result.typ)
	}
	ivar.used, getter.result = true, ivar
	if setter := s.selector(p.Setter); len(setter.params) == 1 {
		setter.params[0], setter.result = ivar, &slot{fixed: true}
	}
}

// addAccessors is for a property that may have no instance variable.
func (s *symbols) addAccessors(p Property) {
	s.selector(p.Getter).result.adopt(s.typeOf(p.Encoding, p.Encoding.kind()))
}

func (s *symbols) addProtocols(p Program) {
	for file := range p.Files() {
		for i, protocol := range file.Protocols {
			if s.protocols[protocol.Name] != nil {
				continue
			}
			s.protocols[protocol.Name] = &file.Protocols[i]
			for _, listed := range protocol.Properties {
				s.addAccessors(listed.printed().Property)
			}
			for _, m := range protocol.Methods {
				s.selector(m.Sel.Name).adopt(s.exactTypes(m.Signature, Untyped, make([]Param, strings.Count(m.Sel.Name, ":"))))
			}
		}
	}
}

// addIvars declares those that the program does. Any other goes into the highest classes whose methods use it.
func (s *symbols) addIvars(p Program) {
	type use struct{ class, ivar string }
	var uses []use
	// ownerships has all the uses, and declared those that say whose the variable is.
	ownerships, declared := map[use]Ownership{}, map[use]bool{}
	add := func(u use, ownership Ownership) {
		if _, used := ownerships[u]; !used && s.classes[u.class] != nil && !s.classes[u.class].system {
			uses, ownerships[u] = append(uses, u), ownership
		}
	}
	for d := range p.Defs() {
		for _, ivar := range d.Ivars {
			declared[use{d.Class, ivar.Name}] = true
			add(use{d.Class, ivar.Name}, ivar.Ownership)
		}
		for _, property := range d.Properties {
			add(use{d.Class, property.Ivar}, property.Ownership)
			if _, added := ownerships[use{d.Class, property.Ivar}]; added && property.Ownership == Unowned {
				// A struct whose type is not declared is printed as an id, and the two must agree.
				ownerships[use{d.Class, property.Ivar}] = Unowned
			}
		}
		for _, m := range d.Methods {
			for node := range Nodes(m.Body) {
				if member, ok := node.(Member); ok && member.Of == SelfVar && m.Sel.Side == InstanceSide {
					add(use{d.Class, member.Name}, Strong)
				}
			}
		}
	}
	for _, u := range uses {
		lineage := s.lineage(u.class)
		isInherited := slices.ContainsFunc(lineage[1:], func(c *printedClass) bool { _, used := ownerships[use{c.Class, u.ivar}]; return used })
		ivar := printedIvar{s.member(u.ivar), u.ivar, ownerships[u]}
		if isInherited && !declared[u] {
			continue
		}
		if isInherited {
			// The compiler lets no instance variable hide one that it can see.
			ivar.slot = slotOf(ivar.typ)
			ivar.name = s.names.fresh(u.ivar + "_of_" + u.class)
		}
		if declared[u] && ivar.name != u.ivar && !slices.Contains(s.pragmas, namePragma(ivar.name, u.ivar)) {
			s.pragmas = append(s.pragmas, namePragma(ivar.name, u.ivar))
		}
		lineage[0].ivars, s.ivarOwners[u.ivar] = append(lineage[0].ivars, ivar), lineage[0]
	}
}

// declarerOf is the nearest class that has an instance variable, or nil.
func (s *symbols) declarerOf(class, name string) *printedClass {
	for _, c := range s.lineage(class) {
		if c.ivarNamed(name) != nil {
			return c
		}
	}
	return nil
}

func (c *printedClass) ivarNamed(name string) *slot {
	if i := slices.IndexFunc(c.ivars, func(ivar printedIvar) bool { return ivar.written == name }); i >= 0 {
		return c.ivars[i].slot
	}
	return nil
}

func (s *symbols) ivar(class, name string) *slot {
	if declarer := s.declarerOf(class, name); declarer != nil {
		return declarer.ivarNamed(name)
	}
	return s.member(name)
}

// lineage is a class and its superclasses, less NSObject.
func (s *symbols) lineage(class string) (classes []*printedClass) {
	for name := range s.tree.Lineage(class) {
		if s.classes[name] == nil {
			break
		}
		classes = append(classes, s.classes[name])
	}
	return classes
}

func (s *symbols) surveyBodies(p Program) {
	// shared has the statics that some other file needs, in the order in which they were met.
	var shared []*symbol
	for i := range p.Images {
		img := &p.Images[i]
		for f := range img.Files {
			file := &img.Files[f]
			for _, v := range file.Variables {
				s.survey(file, []Stmt{Do{v.Value}})
			}
			for _, function := range file.Functions {
				s.survey(file, function.Body)
			}
			for _, d := range file.Defs {
				s.survey(file, d.Body)
				for _, m := range d.Methods {
					origin := writtenIn(img, file, &m)
					if statics := s.survey(origin, m.Body); origin != file {
						shared = append(shared, statics...)
					}
				}
			}
		}
	}
	s.share(shared)
}

// survey returns the statics that a body names. It may take a local for one of them, which does no harm.
func (s *symbols) survey(file *File, body []Stmt) (statics []*symbol) {
	for node := range Nodes(body) {
		var named *symbol
		switch n := node.(type) {
		case Var:
			named = lookUpIn(s.variables, file, string(n))
		case FunctionRef:
			named = s.function(file, string(n))
		case Do:
			if token := s.onceToken(file, n); token != nil {
				token.isToken = true
			}
		default:
		}
		if named != nil {
			named.mentions++
		}
		if named != nil && named.static {
			statics = append(statics, named)
		}
	}
	return statics
}

// onceToken is the static whose address a statement gives to dispatch_once, if there is one.
func (s *symbols) onceToken(file *File, do Do) *symbol {
	call, _ := do.Expr.(FunctionCall)
	if call.Function != FunctionRef("dispatch_once") || len(call.Args) == 0 {
		return nil
	}
	address, _ := call.Args[0].(AddressOf)
	name, _ := address.Of.(Var)
	return s.variables[symbolKey{file, string(name)}]
}

// share turns statics into globals, under a new name where another file has the old one.
func (s *symbols) share(statics []*symbol) {
	if len(statics) == 0 {
		return
	}
	holders := map[string]int{}
	for _, table := range []map[symbolKey]*symbol{s.functions, s.variables} {
		for _, symbol := range table {
			holders[symbol.name]++
		}
	}
	for _, symbol := range statics {
		if !symbol.static || symbol.isDeclaredAtUse() {
			continue
		}
		if symbol.static = false; holders[symbol.name] > 1 {
			symbol.name = s.names.fresh(symbol.name)
		}
	}
}

// function finds a function, or adds it as one that the program only calls.
func (s *symbols) function(file *File, name string) *symbol {
	if found := lookUpIn(s.functions, file, name); found != nil {
		return found
	}
	f := &symbol{slot: &slot{name: name}, signature: &signature{result: &slot{}}, external: true}
	if known, ok := knownFunctions()[name]; ok {
		f.signature = known.signature()
	} else {
		f.name = s.spell(functionName, name)
	}
	s.functions[symbolKey{nil, name}] = f
	return f
}

// variable finds a variable that is not local, or adds it as an extern one.
func (s *symbols) variable(file *File, name string) *symbol {
	if lookUpIn(s.variables, file, name) == nil {
		s.variables[symbolKey{nil, name}] = &symbol{slot: &slot{name: s.spell(variableName, name)}, external: true}
	}
	return lookUpIn(s.variables, file, name)
}
