package model

import (
	"slices"
	"strings"
)

// braces puts a single short line beside its braces.
func braces(lines []string) string {
	const short = 72
	if len(lines) == 1 && len(lines[0]) <= short && !strings.ContainsAny(lines[0], "{\n") {
		return "{ " + lines[0] + " }"
	}
	return onLines(lines)
}

func onLines(lines []string) string {
	if len(lines) == 0 {
		return "{}"
	}
	return "{\n    " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    ") + "\n}"
}

// statements prints a body. ARC lets no goto jump past a declaration or a block,
// so in a body with labels the first go to the top, and the second into braces.
func (pr *printer) statements(body []Stmt) []string {
	defer pr.unbindFrom(len(pr.declared))
	hasLabel := slices.ContainsFunc(body, func(s Stmt) bool { _, ok := s.(Label); return ok })
	var top, lines []string
	for _, s := range body {
		switch d, declares := s.(Declare); {
		case declares && len(lines) == 0:
			top = append(top, pr.statement(s))
		case declares && hasLabel:
			declaration, assignments := pr.declareApart(d)
			top, lines = append(top, declaration), append(lines, assignments...)
		case hasLabel && contains[Block]([]Stmt{s}):
			lines = append(lines, braces([]string{pr.statement(s)}))
		default:
			lines = append(lines, pr.statement(s))
		}
	}
	return append(top, lines...)
}

func (pr *printer) statement(stmt Stmt) string {
	switch s := stmt.(type) {
	case Do:
		return pr.do(s)
	case Declare:
		v := pr.localOf(s)
		var value string
		pr.declare(s, v, func() { value = pr.localInitializer(s, v) })
		return pr.localDeclarator(s, v) + value + ";"
	case Group:
		return braces(pr.statements(s.Body))
	case If:
		return pr.ifElse(s)
	case While:
		if s.Next == nil {
			return "while (" + pr.condition(s.Cond) + ") " + braces(pr.statements(s.Body))
		}
		return "for (; " + pr.condition(s.Cond) + "; " + pr.expr(s.Next, VoidType).text + ") " + braces(pr.statements(s.Body))
	case ForIn:
		defer pr.unbindFrom(len(pr.declared))
		collection, element := pr.receiver(s.Collection), pr.local(ObjectType)
		pr.bind(s.Name, element)
		qualifier := ""
		if s.Ownership != Unowned && pr.file.Memory == ARC {
			qualifier = s.Ownership.String() + " "
		}
		return "for (" + qualifier + "id " + element.name + " in " + collection.text + ") " + braces(pr.statements(s.Body))
	case Try:
		return pr.try(s)
	case Throw:
		if s.Value == nil {
			return "@throw;"
		}
		return "@throw " + pr.receiver(s.Value).text + ";"
	case Synchronized:
		return "@synchronized (" + pr.receiver(s.Object).text + ") " + braces(pr.statements(s.Body))
	case Pool:
		return "@autoreleasepool " + braces(pr.statements(s.Body))
	case Break:
		return "break;"
	case Continue:
		return "continue;"
	case ReturnStmt:
		return pr.returnStatement(s.Value)
	case Label:
		return labelName(s.Name) + ":;"
	case Goto:
		return "goto " + labelName(s.Label) + ";"
	case Opaque:
		return pr.do(Do{CallOf("objcspec_opaque", CString(s.Text))})
	case Dlopen:
		return pr.functionName("dlopen") + "(" + quoteC(s.Image) + ", RTLD_NOW);"
	case List:
		return pr.do(Do{CallOf("objcspec_list", CString(s.Class), CString(s.Sel.String()))})
	case Start:
		return pr.functionName("objcspec_start") + "(" + quoteC(s.Thread) + ", " + pr.threadBody(s.Thread) + ");"
	case Wait:
		return pr.do(Do{CallOf("objcspec_wait", CString(s.Thread))})
	default:
		// The rest of the shorthand was written out.
		return ";"
	}
}

func (pr *printer) threadBody(thread string) string {
	if function := pr.threads[thread]; function != "" {
		return pr.functionName(function)
	}
	return identifierFor(thread)
}

func labelName(name string) string {
	if canDeclare(name) {
		return name
	}
	return "label_" + identifierFor(name)
}

func (pr *printer) do(s Do) string {
	var declaration string
	if token := pr.onceToken(pr.file, s); token != nil && token.isDeclaredAtUse() {
		declaration = "static dispatch_once_t " + token.name + ";\n"
	}
	c := pr.expr(s.Expr, VoidType)
	// ARC does not let an initializer's result be dropped in silence.
	if m, ok := s.Expr.(Message); ok && isInitializer(m.Sel) && c.typ != VoidType {
		c = c.cast("void", VoidType)
	}
	return declaration + c.text + ";"
}

func (pr *printer) condition(e Expr) string {
	if e == nil {
		return "1"
	}
	return pr.anyValue(e).within(conditionalLevel)
}

func (pr *printer) ifElse(s If) string {
	if len(s.Else) == 0 {
		return "if (" + pr.condition(s.Cond) + ") " + braces(pr.statements(s.Then))
	}
	var text strings.Builder
	for {
		text.WriteString("if (" + pr.condition(s.Cond) + ") " + onLines(pr.statements(s.Then)))
		if len(s.Else) == 0 {
			return text.String()
		}
		text.WriteString(" else ")
		next, chained := s.Else[0].(If)
		if !chained || len(s.Else) > 1 {
			return text.String() + onLines(pr.statements(s.Else))
		}
		s = next
	}
}

func (pr *printer) returnStatement(value Expr) string {
	switch isVoid := pr.result.resultType() == VoidType; {
	case value == nil && isVoid:
		return "return;"
	case value == nil && pr.hasOpaque:
		return pr.functionName("objcspec_return") + "();"
	case value == nil:
		return "return " + pr.convert(pr.expr(pr.defaultResult, pr.result.typ), pr.result.typ).text + ";"
	case isVoid && pr.result.fixed:
		return pr.expr(value, VoidType).text + "; return;"
	case mayBeBlock(value):
		// Without ARC, clang refuses to return a block as it stands.
		block := pr.local(BlockType)
		if block.name == "" {
			block.name = pr.names.fresh("block")
		}
		text := pr.value(value, block).text
		pr.learn(pr.result, BlockType)
		return "id " + block.name + " = " + text + ";\nreturn " + pr.convert(held(block), pr.result.typ).text + ";"
	}
	return "return " + pr.value(value, pr.result).text + ";"
}

func mayBeBlock(value Expr) bool {
	switch e := value.(type) {
	case Block:
		return true
	case Conditional:
		return mayBeBlock(e.Cond) || mayBeBlock(e.Then) || mayBeBlock(e.Else)
	case Binary:
		return e.Op == Comma && mayBeBlock(e.Right)
	default:
		return false
	}
}

// routineBody prints the body of a method, a function or a block, whose parameters are bound.
func (pr *printer) routineBody(body []Stmt, result *slot, defaultResult Expr) []string {
	outerResult, outerDefault, outerHasOpaque := pr.result, pr.defaultResult, pr.hasOpaque
	pr.result, pr.defaultResult, pr.hasOpaque = result, defaultResult, contains[Opaque](body)
	lines := pr.statements(body)
	// After opaque code the result is not known, and none is made up.
	if result.resultType() != VoidType && !endsInReturn(body) && !pr.hasOpaque {
		lines = append(lines, pr.returnStatement(nil))
	}
	pr.result, pr.defaultResult, pr.hasOpaque = outerResult, outerDefault, outerHasOpaque
	return lines
}

func endsInReturn(body []Stmt) bool {
	if len(body) == 0 {
		return false
	}
	_, returns := body[len(body)-1].(ReturnStmt)
	return returns
}
