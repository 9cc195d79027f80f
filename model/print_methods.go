package model

import "strings"

func (pr *printer) definition(img *Image, file *File, d *Def) string {
	if d.IsConstructor() {
		pr.enter(file)
		name := pr.spell(constructorName, d.Constructor)
		return "__attribute__((constructor)) static void " + name + "(void) " + braces(pr.routineBody(d.Body, &slot{fixed: true}, Nil{}))
	}
	spelled := Def{Class: pr.className(d.Class)}
	lines := []string{"@implementation " + spelled.Class}
	if d.IsCategory() {
		spelled.Category = pr.categoryName(d.Category)
		head := spelled.Class + " (" + spelled.Category + ")"
		pr.enter(file)
		lines[0] = pr.categoryInterface(d, head) + "@implementation " + head
	}
	lines = append(lines, pr.propertyImplementations(d)...)
	taken := map[Selector]bool{}
	for _, m := range d.Methods {
		// The compiler takes only one method for a selector, and only selectors that it can spell.
		sel := m.Sel
		if taken[sel] || !canSpell(sel.Name) {
			sel.Name = pr.otherSelector(sel.Name)
		}
		taken[sel] = true
		if written := d.Impl(m); sel != m.Sel || written.Category != d.Category {
			impl := Impl{Class: spelled.Class, Category: spelled.Category, Sel: sel}
			lines = append(lines, "#pragma objcspec method "+quoteC(impl.String())+" "+quoteC(m.Sel.Name)+" "+quoteC(written.Category))
		}
		pr.enter(writtenIn(img, file, &m))
		lines = append(lines, pr.method(d, m, sel))
	}
	return strings.Join(append(lines, "@end"), "\n")
}

func (pr *printer) categoryName(name string) string {
	if identifierFor(name) == name && !keywords[name] && !isMacro(name) {
		return name
	}
	return pr.spell(className, name)
}

// otherSelector is a selector that nothing else has, with as many arguments.
func (pr *printer) otherSelector(selector string) string {
	s := pr.local(Untyped)
	for s.name == "" || pr.selectors[s.name] != nil {
		s.name = pr.names.fresh("unnamed_"+strings.TrimSuffix(selector, ":")) + strings.Repeat(":", strings.Count(selector, ":"))
	}
	return s.name
}

func (pr *printer) methodHead(sel Selector, s *signature, names []string, written []Param) string {
	parts := strings.SplitAfter(sel.Name, ":")
	for i, param := range s.params {
		parts[i] += "(" + pr.parameterQualifier(written, i, param.typ) + pr.typeName(param.typ) + ")" + names[i]
	}
	head := sel.Side.String() + " (" + pr.typeName(s.result.resultType()) + ")" + strings.TrimSpace(strings.Join(parts, " "))
	if s.variadic {
		return head + ", ..."
	}
	return head
}

// method prints m under the selector sel.
func (pr *printer) method(d *Def, m Method, sel Selector) string {
	pr.bindSelf(d, m.Sel.Side)
	s := pr.selector(m.Sel.Name)
	pr.routine = routineHead{s, pr.parameters(s, m.Params)}
	head := pr.methodHead(sel, s, pr.routine.names, append([]Param{}, m.Params...))
	body := m.Body
	// ARC lets only an initializer assign to self.
	if assignsSelf(body) && (m.Sel.Side == ClassSide || !isInitializer(sel.Name) || s.result.resultType() != ObjectType) {
		body = append([]Stmt{Declare{Name: "self", Type: ObjectType, Value: SelfVar, Ownership: Strong}}, body...)
	}
	return head + " " + braces(pr.routineBody(body, s.result, DefaultResult(m.Sel)))
}

func (pr *printer) bindSelf(d *Def, side Side) {
	pr.class, pr.self = d, &slot{name: "self", typ: ObjectType, fixed: true, used: true}
	if side == ClassSide {
		pr.self.typ = ClassType
	}
	pr.bind("self", pr.self)
	pr.bind("_cmd", &slot{name: "_cmd", typ: SelectorType, fixed: true, used: true})
}

func assignsSelf(body []Stmt) bool {
	for node := range Nodes(body) {
		if assign, ok := node.(Assign); ok && assign.To == SelfVar {
			return true
		}
	}
	return false
}
