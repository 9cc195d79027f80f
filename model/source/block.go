package source

import (
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

func (p *parser) block() operand {
	outer := p.code
	p.blocks++
	b := model.Block{Number: p.blocks, Pos: p.pos()}
	p.expect("^")
	p.skipAttributes()
	p.code = &code{routine: outer.routine, infersResult: p.token().kind != identifier}
	p.code.name, p.code.result = blockName(outer.name, b.Number), voidType
	if !p.code.infersResult {
		p.code.result = p.pointers(p.specifiers().typ, &attributes{})
		b.Result = p.code.result.kind
	}
	scope := p.mark()
	var params []field
	isVariadic := false
	if p.is("(") {
		params = p.parameterTypes()
		isVariadic = p.tokens[p.at-2].text == "..."
	}
	b.Params = p.declareParameters(params)
	p.skipAnnotations(&attributes{})
	b.Body = p.routineBody()
	t := blockOf(functionOf(p.code.result, params...))
	t.isVariadic = isVariadic
	b.Signature = t.signature(blockItself)
	p.leave(scope)
	p.code = outer
	return operand{expr: b, typ: t}
}

// blockName is __func__ in a block, as clang has it.
func blockName(outer string, number int) string {
	name, _, _ := strings.Cut(outer, "_block_invoke")
	if number == 1 {
		return name + "_block_invoke"
	}
	return name + "_block_invoke_" + strconv.Itoa(number)
}

// statementExpression reads ({ …; value; }). Its statements go before the
// statement that it is in. Where that would run them when they should not run,
// they become a block that is called in place.
func (p *parser) statementExpression() operand {
	p.expect("(")
	outer, pos := p.code, p.pos()
	var result operand
	if outer.mayBeSkipped > 0 {
		p.code = &code{routine: outer.routine}
		body := withLast(p.routineBody(), func(e model.Expr) model.Stmt { return model.ReturnStmt{Value: e} })
		result = operand{expr: model.FunctionCall{Function: model.Block{Body: body, Pos: pos}, Pos: pos}, typ: p.code.lastType}
		p.code = outer
	} else {
		body := p.braces()
		kept := p.temporary(outer.lastType)
		p.emitGroup(withLast(body, func(e model.Expr) model.Stmt { return model.Do{Expr: model.Assign{To: kept, Value: e}} }))
		result = operand{expr: kept, typ: outer.lastType}
	}
	p.expect(")")
	return result
}

func withLast(body []model.Stmt, use func(model.Expr) model.Stmt) []model.Stmt {
	if len(body) > 0 {
		if last, ok := body[len(body)-1].(model.Do); ok {
			body[len(body)-1] = use(last.Expr)
		}
	}
	return body
}
