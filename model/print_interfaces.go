package model

import (
	"cmp"
	"slices"
	"strings"
)

// This file has the @interface of a class or a category, and the protocols.

// declareClass declares a class after its superclass, and returns the part that it is in.
func (pr *printer) declareClass(parts *headerParts, placed map[*printedClass]int, class *printedClass) int {
	if part, done := placed[class]; done {
		return part
	}
	placed[class] = ownPart
	part, super := ownPart, class.Superclass()
	if pr.header == "" && (class.system || strings.HasPrefix(class.name, "NS")) {
		part = sdkPartOf(class.name)
	}
	if superclass := pr.classes[super]; superclass != nil {
		part, super = max(part, pr.declareClass(parts, placed, superclass)), superclass.name
	}
	placed[class] = part
	text := &parts[part]
	if class.name != class.Class {
		text.WriteString("__attribute__((objc_runtime_name(" + quoteC(class.Class) + ")))\n")
	}
	if class.NonLazy {
		text.WriteString("__attribute__((objc_nonlazy_class))\n")
	}
	if class.IsRoot {
		text.WriteString("__attribute__((objc_root_class))\n@interface " + class.name)
	} else {
		text.WriteString("@interface " + class.name + " : " + super)
	}
	text.WriteString(pr.adoption(class.Protocols) + cmp.Or(pr.classMembers(class), " ") + "@end\n")
	return part
}

// classMembers has the methods of a system class, and the instance variables and properties of any other.
func (pr *printer) classMembers(class *printedClass) string {
	var text strings.Builder
	if class.system {
		var selectors orderedSet[Selector]
		for _, d := range append([]*Def{class.Def}, class.extensions...) {
			for _, m := range d.Methods {
				selectors.add(m.Sel)
			}
		}
		for _, sel := range selectors.items {
			isLiteral := pr.needs.literals.has[class.name] && sel.Side == ClassSide && strings.HasPrefix(sel.Name, "numberWith")
			if first, _, _ := strings.Cut(sel.Name, ":"); !isLiteral || !strings.Contains(numberMethods, ")"+first+":") {
				text.WriteString(pr.methodDeclaration(sel))
			}
		}
		if pr.needs.literals.has[class.name] {
			text.WriteString(literalMethods[class.name])
		}
	}
	text.WriteString(pr.members(class.Def, class.memory))
	var ivars []string
	for _, ivar := range class.ivars {
		ivars = append(ivars, qualifier(class.memory, ivar.ownership, ivar.typ)+pr.declarator(ivar.typ, ivar.name)+";")
	}
	switch {
	case len(ivars) > 0:
		return " { @public " + strings.Join(ivars, " ") + " }\n" + text.String()
	case text.Len() > 0:
		return "\n" + text.String()
	}
	return ""
}

// members declares the properties and the direct methods of a class or a category.
func (pr *printer) members(d *Def, memory Memory) string {
	var text strings.Builder
	for _, p := range allProperties(d) {
		t := cmp.Or(pr.selector(p.Getter).result.typ, ObjectType)
		if p.Ivar != "" {
			t = cmp.Or(pr.ivar(d.Class, p.Ivar).typ, ObjectType)
		}
		text.WriteString(pr.propertyDeclaration(p, t, memory))
	}
	for _, m := range d.Methods {
		if m.Direct {
			text.WriteString(strings.TrimSuffix(pr.methodDeclaration(m.Sel), ";\n") + " __attribute__((objc_direct));\n")
		}
	}
	return text.String()
}

// categoryInterface is empty if the category needs none.
func (pr *printer) categoryInterface(d *Def, head string) string {
	if members := pr.members(d, pr.file.Memory); members != "" || len(d.Protocols) > 0 {
		return "@interface " + head + pr.adoption(d.Protocols) + "\n" + members + "@end\n"
	}
	return ""
}

func (pr *printer) methodDeclaration(sel Selector) string {
	if !canSpell(sel.Name) {
		return ""
	}
	s := pr.selector(sel.Name)
	var names []string
	for _, param := range (nameSet{}).parameters(nil, len(s.params)) {
		names = append(names, param.Name)
	}
	return pr.methodHead(sel, s, names, nil) + ";\n"
}

// printedProperty has no Ivar if the compiler does not write its accessors.
type printedProperty struct {
	Property
	side Side
}

// allProperties keeps the order of the list, and then has those that it lacks.
func allProperties(d *Def) (all []printedProperty) {
	rest := slices.Clone(d.Properties)
	for _, listed := range d.PropertyList {
		p := listed.printed()
		if i := slices.IndexFunc(rest, func(other Property) bool { return other.Name == p.Name }); i >= 0 && p.side == InstanceSide {
			p.Property = rest[i]
			rest = slices.Delete(rest, i, i+1)
		}
		all = append(all, p)
	}
	for _, p := range rest {
		all = append(all, printedProperty{Property: p})
	}
	return all
}

func usualSetter(name string) string { return "set" + strings.ToUpper(name[:1]) + name[1:] + ":" }

func (l ListedProperty) printed() printedProperty {
	p := Property{Name: identifierFor(l.Name), Atomic: true}
	p.Getter, p.Setter = p.Name, usualSetter(p.Name)
	for attribute := range strings.SplitSeq(l.Attributes, ",") {
		switch letter := min(len(attribute), 1); attribute[:letter] {
		case "T":
			p.Encoding = Encoding(attribute[letter:])
		case "R":
			p.Setter = ""
		case "C":
			p.Copy, p.Ownership = true, Strong
		case "&":
			p.Ownership = Strong
		case "W":
			p.Ownership = Weak
		case "N":
			p.Atomic = false
		case "G":
			p.Getter = attribute[letter:]
		case "S":
			p.Setter = attribute[letter:]
		}
	}
	return printedProperty{p, l.Side}
}

func propertyName(p Property) string {
	if name := cmp.Or(p.Name, p.Getter); canDeclare(name) {
		return name
	}
	return identifierFor(p.Getter) + "_"
}

func (pr *printer) propertyDeclaration(p printedProperty, t Type, memory Memory) string {
	name := propertyName(p.Property)
	var attributes []string
	add := func(applies bool, attribute string) {
		if applies {
			attributes = append(attributes, attribute)
		}
	}
	add(p.side == ClassSide, "class")
	add(!p.Atomic, "nonatomic")
	switch holdsObject := t.isObject() && t != ClassType; {
	case holdsObject && p.Copy:
		add(true, "copy")
	case holdsObject && (p.Ownership == Strong || memory == NeverFreed):
		add(true, "retain")
	case t.isObject() && p.Ownership == Weak:
		add(true, "weak")
	default:
		add(true, "assign")
	}
	add(name != p.Getter, "getter="+p.Getter)
	add(p.Setter == "", "readonly")
	add(p.Setter != "" && p.Setter != usualSetter(name), "setter="+p.Setter)
	add(p.Direct, "direct")
	return "@property (" + strings.Join(attributes, ", ") + ") " + pr.declarator(t, name) + ";\n"
}

// propertyImplementations keeps the compiler from writing accessors that the program lacks.
func (pr *printer) propertyImplementations(d *Def) (lines []string) {
	for _, p := range allProperties(d) {
		isWritten := d.Implements(Minus(p.Getter)) && (p.Setter == "" || d.Implements(Minus(p.Setter)))
		switch {
		case p.Ivar != "":
			lines = append(lines, "@synthesize "+propertyName(p.Property)+" = "+pr.ivar(d.Class, p.Ivar).name+";")
		case p.side == InstanceSide && d.IsClass() && !isWritten:
			lines = append(lines, "@dynamic "+propertyName(p.Property)+";")
		}
	}
	return lines
}

// adoption is " <A, B>". The header must then declare them.
func (pr *printer) adoption(protocols []string) string {
	if len(protocols) == 0 {
		return ""
	}
	var names []string
	for _, name := range protocols {
		names = append(names, pr.protocolName(name))
	}
	return " <" + strings.Join(names, ", ") + ">"
}

func (pr *printer) protocolName(name string) string {
	pr.needs.protocols.add(name)
	return identifierFor(name)
}

// protocolDeclarations has those that the code needed, each after those that it inherits.
func (pr *printer) protocolDeclarations() string {
	var text strings.Builder
	done := map[string]bool{}
	var declare func(name string)
	declare = func(name string) {
		p := pr.protocols[name]
		if done[name] {
			return
		}
		if done[name] = true; p == nil {
			// It is the system's. To declare it again is only a warning.
			text.WriteString("#ifndef __OBJCSPEC__\n@protocol " + identifierFor(name) + " @end\n#endif\n")
			return
		}
		for _, inherited := range p.Inherits {
			declare(inherited)
		}
		text.WriteString("@protocol " + identifierFor(name) + pr.adoption(p.Inherits) + "\n" + pr.protocolMembers(p) + "@end\n")
	}
	for _, name := range pr.needs.protocols.items {
		declare(name)
	}
	return text.String()
}

// protocolMembers puts each property in the place of its getter.
func (pr *printer) protocolMembers(p *Protocol) string {
	var text strings.Builder
	accessors := map[Selector]string{}
	for _, listed := range p.Properties {
		property := listed.printed()
		t := cmp.Or(pr.selector(property.Getter).result.typ, ObjectType)
		accessors[Selector{listed.Side, property.Getter}] = pr.propertyDeclaration(property, t, ARC)
		accessors[Selector{listed.Side, property.Setter}] = ""
	}
	optional := false
	for _, m := range p.Methods {
		if m.Optional != optional {
			optional = m.Optional
			text.WriteString(map[bool]string{false: "@required\n", true: "@optional\n"}[optional])
		}
		declaration, isAccessor := accessors[m.Sel]
		if !isAccessor {
			declaration = pr.methodDeclaration(m.Sel)
		}
		text.WriteString(declaration)
	}
	return text.String()
}
