package source

import "github.com/objcspec/objcspec/model"

// initialValue completes the variable's type, where that depends on the value.
func (p *parser) initialValue(variable *symbol) model.Expr {
	if !p.accept("=") {
		if variable.typ.shape == array {
			return p.arrayValue(variable.typ, nil)
		}
		return nil
	}
	value := p.orOpaque(func() model.Expr { return p.initializer(&variable.typ) }, ",")
	if n, isNumber := value.(model.Number); isNumber && variable.typ.isConst {
		variable.constant = n
	}
	return value
}

// initializer reads the value of a whole variable or literal.
func (p *parser) initializer(t *cType) model.Expr {
	switch {
	case p.startsText(*t) && t.inner.isConst && t.length == 0:
		text := p.stringValue()
		t.length = text.writtenType().length
		return text.expr
	case t.shape == array && (p.is("{") || p.startsText(*t)):
		elements := p.parts(*t)
		if t.length == 0 {
			t.length = len(elements)
		}
		return p.arrayValue(*t, elements)
	case p.is("{"):
		return p.part(*t)
	}
	value := p.assignment()
	if t.isUnknown() && t.shape == plain {
		// It is declared with __auto_type.
		written := t.ownership
		*t = value.typ.decayed()
		t.ownership, t.bits = written, 0
	}
	return converted(value, *t)
}

func (p *parser) arrayValue(t cType, elements []model.Expr) model.Expr {
	if t.length == 0 || t.length > max(model.MaxArrayLength, len(elements)) {
		return unknownBecause("an array that is very long, or whose length is not constant", p.pos(), elements...)
	}
	value := model.Collection{Kind: model.CArray, Elements: elements, Ownership: p.ownershipOf(*t.inner), As: t.inner.scalar}
	if t.length > len(elements) {
		value.Length = t.length
	}
	return value
}

func (t cType) isAggregate() bool { return t.shape == array || t.shape == structure }

// startsText reports whether a string literal fills an array of char here.
func (p *parser) startsText(t cType) bool {
	return t.shape == array && t.inner.isNumber() && p.token().kind == stringLiteral
}

// part reads one element or field.
func (p *parser) part(t cType) model.Expr {
	t = p.completed(t)
	pos := p.pos()
	switch {
	case !p.is("{") && !p.startsText(t):
		return converted(p.assignment(), t)
	case t.isAggregate():
		return model.Struct{Type: t.encoding(), Fields: p.parts(t)}
	}
	parts := p.parts(t)
	if t.isNumber() && len(parts) == 1 {
		return parts[0]
	}
	return unknownBecause("a union, or a struct that is not declared", pos, parts...)
}

// parts reads the braces of an initializer, or a string that stands for them.
func (p *parser) parts(t cType) []model.Expr {
	if p.startsText(t) {
		return p.characters(t)
	}
	p.descend()
	p.expect("{")
	var parts []model.Expr
	// path leads to the next part. It is longer than 1 where inner braces are left out.
	for path := []int{0}; !p.accept("}"); path = t.following(path) {
		if p.is(".") || p.is("[") && p.tokenAt(p.after(p.at)).text == "=" {
			path = p.designator(t, len(parts))
		}
		var value model.Expr
		value, path = p.partAt(t, path)
		parts = t.withPart(parts, path, value)
		if !p.is("}") {
			p.expect(",")
		}
	}
	p.depth--
	return parts
}

func (p *parser) characters(t cType) (characters []model.Expr) {
	text, known := p.stringValue().expr.(model.CString)
	if !known {
		p.fail()
	}
	for _, c := range []byte(text + "\x00") {
		characters = append(characters, model.Number(t.inner.scalar.Wrap(int64(c))))
	}
	if 0 < t.length && t.length < len(characters) {
		return characters[:t.length]
	}
	return characters
}

// partAt goes into a struct or an array for which the text has only the first number.
func (p *parser) partAt(whole cType, path []int) (value model.Expr, wholePath []int) {
	t := whole.partType(path...)
	if p.is("{") || p.startsText(t) {
		return p.part(t), path
	}
	read := p.assignment()
	isWhole := read.typ.shape == structure || read.typ.isUnknown() && read.expr != model.Nil{}
	for t.shape == array || t.shape == structure && !isWhole && len(t.fields) > 0 {
		t, path = t.partType(0), append(path, 0)
	}
	return converted(read, t), path
}

func (t cType) partType(path ...int) cType {
	for _, i := range path {
		switch {
		case t.shape == array:
			t = *t.inner
		case t.shape == structure && i < len(t.fields):
			t = t.fields[i].typ
		case !t.isNumber():
			t = cType{}
		}
	}
	return t
}

// following is the path of the part after one.
func (t cType) following(path []int) []int {
	for {
		last := len(path) - 1
		path[last]++
		if around := t.partType(path[:last]...); last == 0 || path[last] < max(around.length, len(around.fields)) {
			return path
		}
		path = path[:last]
	}
}

func (t cType) withPart(parts []model.Expr, path []int, value model.Expr) []model.Expr {
	i := path[0]
	for len(parts) <= i {
		parts = append(parts, model.Nil{})
	}
	if len(path) > 1 {
		inner := t.partType(i)
		soFar, _ := parts[i].(model.Struct)
		value = model.Struct{Type: inner.encoding(), Fields: inner.withPart(soFar.Fields, path[1:], value)}
	}
	parts[i] = value
	return parts
}

// designator reads ".field[2] =" and gives its path. In a type that is not declared, the part just comes next.
func (p *parser) designator(t cType, next int) (path []int) {
	if !t.isAggregate() {
		for !p.is("=") && !p.atEnd() {
			p.skip()
		}
		path = []int{next}
	}
	for !p.accept("=") {
		around, i, known := t.partType(path...), -1, false
		if p.accept(".") {
			i = around.fieldIndex(p.word().text)
			known = i >= 0
		} else if p.is("[") {
			i, known = p.constantInside()
		}
		if !known || i > model.MaxArrayLength {
			p.fail()
		}
		path = append(path, i)
	}
	return path
}
