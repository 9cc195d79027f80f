package model

import (
	"strconv"
	"strings"
)

// canName reports whether code may name a selector in a message or in @selector.
func (pr *printer) canName(selector string) bool {
	mayBeARC := pr.file.Memory == ARC || pr.file.Memory == NeverFreed && pr.header == ""
	return canSpell(selector) && !pr.direct[selector] && !(mayBeARC && forbiddenByARC[selector])
}

func (pr *printer) selectorRef(selector string) cCode {
	if !pr.canName(selector) {
		return pr.call(CallOf("sel_registerName", CString(selector)), SelectorType)
	}
	return cCode{text: "@selector(" + selector + ")", typ: SelectorType, binding: primaryLevel, literal: SelectorRef(selector)}
}

// className is the identifier of a class, which the header must then declare.
func (pr *printer) className(name string) string {
	class := pr.classes[name]
	if class == nil {
		return identifierFor(name)
	}
	pr.needs.classes.add(class)
	return class.name
}

// receiver prints a value that must be an object, and not a bare nil.
func (pr *printer) receiver(e Expr) cCode {
	c := pr.expr(e, ObjectType)
	if c.typ == Untyped {
		pr.learn(c.slot, ObjectType)
	}
	if !c.typ.isObject() {
		c = pr.convert(c, ObjectType)
	}
	return pr.exactly(c)
}

// resultOf is the code of a call, whose result is used unless VoidType is wanted.
func (pr *printer) resultOf(text string, result *slot, want Type) cCode {
	if want != VoidType && !result.fixed {
		pr.learn(result, Untyped)
	}
	return cCode{text: text, typ: result.resultType(), binding: primaryLevel, slot: result}
}

func (pr *printer) message(m Message, want Type) cCode {
	// Shorthand gives no argument, and performSelector: tells that from a null one.
	if !pr.canName(m.Sel) && m.Direct == "" || len(m.Args) == 0 && strings.HasPrefix(m.Sel, "performSelector:") && m.Receiver != nil {
		return pr.call(pr.asCall(m), want)
	}
	receiver := pr.addressee(m)
	method := pr.selector(m.Sel)
	if len(m.Args) > len(method.params) && len(method.params) > 0 && !method.variadic {
		method.variadic, pr.learned = true, true
	}
	args := pr.arguments(method, m.Args)
	text := m.Sel
	if len(method.params) > 0 {
		parts := strings.SplitAfter(m.Sel, ":")[:len(method.params)]
		for i := range parts {
			parts[i] += args[i]
		}
		text = strings.Join(append([]string{strings.Join(parts, " ")}, args[len(parts):]...), ", ")
	}
	return pr.resultOf("["+receiver+" "+text+"]", method.result, want)
}

// addressee is the text of a message's receiver. It notes whether the header must declare the selector.
func (pr *printer) addressee(m Message) string {
	// The compiler knows the class of a receiver that is exact, and looks for the method only there.
	var receiver cCode
	exact := true
	switch r := m.Receiver.(type) {
	case nil:
		receiver = primary("super", ObjectType)
		if pr.self != nil {
			receiver.typ = pr.self.typ
		}
	case ClassRef:
		receiver = primary(pr.className(string(r)), ClassType)
		exact = !foundationClasses[string(r)] || r == Root
	case Message:
		receiver, exact = pr.receiver(r), r.Sel == "alloc" || r.Sel == "new" || r.Sel == "allocWithZone:" || isInitializer(r.Sel)
	default:
		receiver = pr.receiver(r)
		exact = receiver.slot == pr.self
	}
	if m.Direct != "" {
		return pr.directReceiver(m, receiver)
	}
	if len(pr.roots) > 0 {
		pr.needs.rootSelectors.add(m.Sel)
	}
	known, isKnown := knownMethods[m.Sel]
	if known.in == inRootInstance || known.in == inRootClass && receiver.typ == ClassType || known.in == inFoundation && !exact && receiver.typ != ClassType {
		return receiver.within(unaryLevel)
	}
	if _, named := m.Receiver.(ClassRef); known.in != inFoundation || exact || !named {
		pr.needs.selectors.add(m.Sel)
	}
	// An SDK may declare the selector for several classes, each with other types.
	if !isKnown && !exact && !pr.implemented[m.Sel] && receiver.typ != ClassType {
		receiver = receiver.cast("NSObject *", ObjectType)
	}
	return receiver.within(unaryLevel)
}

// directReceiver has the class by which the compiler finds a direct method.
func (pr *printer) directReceiver(m Message, receiver cCode) string {
	class := pr.className(m.Direct)
	if _, isNamed := m.Receiver.(ClassRef); isNamed || m.Receiver == nil || m.Receiver == SelfVar && receiver.slot == pr.self {
		return receiver.within(unaryLevel)
	}
	return receiver.cast(class+" *", ObjectType).text
}

// availability spells the call that clang makes of @available.
func availability(name FunctionRef, args []Expr) (c cCode, is bool) {
	var version []string
	for _, arg := range args {
		if n, isNumber := arg.(Number); isNumber && n >= 0 {
			version = append(version, strconv.Itoa(int(n)))
		}
	}
	if name != "__isPlatformVersionAtLeast" || len(version) != 4 || len(args) != 4 {
		return c, false
	}
	return primary("@available(iOS "+strings.TrimSuffix(strings.Join(version[1:], "."), ".0")+", *)", BoolType), true
}

// asCall sends a message without naming its selector.
func (pr *printer) asCall(m Message) FunctionCall {
	if m.Receiver != nil || pr.class == nil {
		return CallOf("objc_msgSend", append([]Expr{m.Receiver, SelectorRef(m.Sel)}, m.Args...)...)
	}
	var class Expr = ClassRef(pr.class.Class)
	if pr.self.typ == ClassType {
		class = CallOf("object_getClass", class)
	}
	super := Collection{Kind: CArray, Elements: []Expr{SelfVar, CallOf("class_getSuperclass", class)}}
	return CallOf("objc_msgSendSuper", append([]Expr{super, SelectorRef(m.Sel)}, m.Args...)...)
}

// arguments has one for each parameter, and any more that the signature takes.
func (pr *printer) arguments(s *signature, args []Expr) (texts []string) {
	for i, param := range s.params {
		if i < len(args) {
			texts = append(texts, pr.value(args[i], param).text)
		} else if param.typ == OriginalType || param.typ.isStruct() {
			texts = append(texts, pr.convert(zero(PointerType), param.typ).text)
		} else {
			// An SDK may give the parameter another type, and 0 suits them all.
			texts = append(texts, "0")
		}
	}
	for _, arg := range args[min(len(args), len(s.params)):] {
		texts = append(texts, pr.variadicArgument(arg).text)
	}
	return texts
}

// functionName is the identifier of a function, which must then be declared.
func (pr *printer) functionName(name FunctionRef) string {
	f := pr.function(pr.file, string(name))
	if !f.static {
		pr.needs.symbols.add(f)
	} else if !pr.defined[f] {
		pr.usedEarly.add(f)
	}
	return f.name
}

func (pr *printer) call(e FunctionCall, want Type) cCode {
	name, direct := e.Function.(FunctionRef)
	if !direct {
		return pr.indirectCall(pr.anyValue(e.Function), e, want)
	}
	if c, is := pr.bridge(name, e.Args); is {
		return c
	}
	if c, is := availability(name, e.Args); is {
		return c
	}
	if c, is := pr.stdargCall(name, e.Args); is {
		return c
	}
	f := pr.function(pr.file, string(name))
	known, isKnown := knownFunctions()[string(name)]
	isKnown = isKnown && f.external
	if e.Signature != "" || isKnown && (known.result == Untyped || len(e.Args) > len(f.params) && !f.variadic) {
		return pr.indirectCall(primary(pr.functionName(name), ImpType), e, want)
	}
	if !isKnown && len(e.Args) > len(f.params) && !f.variadic {
		f.signature.adopt(Untyped, make([]Param, len(e.Args)))
		pr.learned = true
	}
	if isKnown && name == "dispatch_once" {
		if token := pr.onceToken(pr.file, Do{e}); token != nil {
			pr.learn(token.slot, onceType)
		}
	}
	args := pr.arguments(f.signature, e.Args)
	if runtime, is := RuntimeFunctionNamed(string(name)); is && isKnown {
		for i, param := range runtime.Params {
			// ARC converts no void * to a pointer to objects by itself.
			if param.Encoding == "^#" || param.Encoding == "^@" {
				args[i] = "(__unsafe_unretained " + param.Spelling + ")(void *)(" + args[i] + ")"
			}
		}
	}
	c := pr.resultOf(pr.functionName(name)+"("+strings.Join(args, ", ")+")", f.result, want)
	c.implicit = isKnown && c.typ == PointerType
	return c
}

// indirectCall casts a block or a function pointer to the types of its arguments.
func (pr *printer) indirectCall(callee cCode, e FunctionCall, want Type) cCode {
	if callee.typ == Untyped {
		pr.learn(callee.slot, ImpType)
	}
	// Which types are floating decides what the callee gets.
	parts := e.Signature.Parts()
	floating := func(part int) (t Type, is bool) {
		if part >= len(parts) || !parts[part].Scalar().IsFloating() {
			return Untyped, false
		}
		return scalarType(parts[part].Scalar()), true
	}
	if t, is := floating(0); is {
		want = t
	}
	fixed := len(e.Args) - min(max(e.Variadic, 0), len(e.Args))
	texts, types := make([]string, len(e.Args)), make([]string, len(e.Args))
	for i, arg := range e.Args {
		var c cCode
		if t, is := floating(1 + i); is {
			c = pr.valueAs(arg, t)
			c.typ = t
		} else if i < fixed {
			c = pr.anyValue(arg)
		} else {
			c = pr.variadicArgument(arg)
		}
		if i == 0 && c.typ == ClassType {
			c.typ = ObjectType
		}
		texts[i], types[i] = c.text, pr.typeName(c.typ)
	}
	if fixed < len(types) {
		types = append(types[:fixed], "...")
	}
	pointer := "(*)"
	if callee.typ.isObject() {
		pointer = "(^)"
	} else if callee.typ != ImpType {
		callee = pr.convert(callee, ImpType)
	}
	callee = pr.exactly(callee).cast(pr.declarator(want, pointer)+parameterList(types), ImpType)
	return primary(callee.within(primaryLevel)+"("+strings.Join(texts, ", ")+")", want)
}

func parameterList(params []string) string {
	if len(params) == 0 {
		return "(void)"
	}
	return "(" + strings.Join(params, ", ") + ")"
}

func (pr *printer) block(b Block) cCode {
	defer pr.unbindFrom(len(pr.declared))
	pr.blocks++
	inPlace := b.Number == 0 || b.Number == pr.blocks || pr.header != ""
	b.Result, b.Params = pr.exactTypes(b.Signature, b.Result, b.Params)
	result := pr.local(b.Result)
	var params, names []string
	for _, param := range b.Params {
		s := pr.local(param.Type)
		pr.bind(param.Name, s)
		params = append(params, pr.qualifier(param.Ownership, s.typ)+pr.declarator(s.typ, s.name))
		names = append(names, s.name)
	}
	outer, head := pr.routine, routineHead{&signature{}, names}
	pr.routine = head
	body := braces(pr.routineBody(b.Body, result, Nil{}))
	pr.routine = outer
	text := "^"
	if result.used {
		text += pr.typeName(result.typ)
	}
	if result.used || len(params) > 0 {
		text += head.parameterList(params) + " "
	}
	if inPlace {
		return cCode{text: text + body, typ: BlockType, binding: primaryLevel, literal: Block{}}
	}
	return primary(pr.functionName("objcspec_block")+"("+strconv.Itoa(b.Number)+", "+text+body+")", BlockType)
}
