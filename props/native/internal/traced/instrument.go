package traced

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// instrumented is a program in longhand that prints its own trace, under names that every compiler takes.
type instrumented struct {
	model.Program
	spelling *spelling
	standIns []string
}

// instrument puts prefix before the names that must differ between the programs of a batch.
func instrument(p model.Program, prefix string) instrumented {
	p, silent, standIns := withStandIns(p)
	if !Frees(p) {
		p = model.Rewriter{Stmt: withoutPool}.Program(p)
	}
	p = model.Rewriter{Stmt: listByCall}.Program(p).Longhand()
	for i, img := range p.Images {
		for f := range img.Files {
			if !silent[i] {
				addLines(&img.Files[f], img.Kind == model.Executable)
			}
		}
	}
	p = model.Rewriter{Stmt: resumeInHandlers}.Program(p)
	p = withEntryPoints(model.Rewriter{Stmt: onceWithoutBlock, Expr: compareSelectorsByCall}.Program(p))
	s := spell(p, prefix)
	return instrumented{s.respell(p), s, standIns}
}

func (p instrumented) hasBlocks() bool { return has[model.Block](p.Nodes()) }

func has[N model.Node](nodes func(func(model.Node) bool)) bool {
	for node := range nodes {
		if _, ok := node.(N); ok {
			return true
		}
	}
	return false
}

// tracingFunctions are declared in trace.h and batch.h, which say what they do.
var tracingFunctions = []model.Function{
	declared("trace_method", model.IntType, model.CStringType, model.ObjectType, model.SelectorType),
	declared("trace_block", model.IntType, model.CStringType),
	declared("trace_function", model.IntType, model.CStringType),
	declared("trace_return", model.VoidType, model.IntType),
	declared("trace_leave", model.VoidType, model.PointerType),
	declared("trace_leave_after_super", model.VoidType, model.PointerType),
	declared("trace_depth", model.IntType),
	declared("trace_resume", model.VoidType, model.IntType),
	declared("trace_once", model.BoolType, model.PointerType),
	declared("trace_once_done", model.VoidType, model.PointerType),
	declared("trace_list", model.VoidType, model.ObjectType, model.CStringType),
	declared("batch_constructor", model.VoidType, model.IntType, model.IntType, model.ImpType),
}

func declared(name string, result model.Type, params ...model.Type) model.Function {
	f := model.Function{Name: name, Result: result}
	for _, t := range params {
		f.Params = append(f.Params, model.Param{Type: t})
	}
	return f
}

func call(function string, args ...model.Expr) model.Stmt {
	return model.Do{Expr: model.CallOf(function, args...)}
}

func listByCall(stmt model.Stmt) model.Stmt {
	s, ok := stmt.(model.List)
	switch {
	case !ok:
		return stmt
	case s.Class == model.Self:
		return call("trace_list", model.SelfVar, model.CString(s.Sel.String()))
	}
	return call("trace_list", model.CallOf("objc_getClass", model.CString(s.Class)), model.CString(s.Sel.String()))
}

// withoutPool is for a program in which nothing dies. GCC has no @autoreleasepool.
func withoutPool(stmt model.Stmt) model.Stmt {
	if pool, ok := stmt.(model.Pool); ok {
		return model.Group(pool)
	}
	return stmt
}

// onceWithoutBlock lets GCC compile dispatch_once, though it has no blocks.
func onceWithoutBlock(stmt model.Stmt) model.Stmt {
	do, _ := stmt.(model.Do)
	once, _ := do.Expr.(model.FunctionCall)
	if !isOnce(once) {
		return stmt
	}
	token, block := once.Args[0], once.Args[1].(model.Block)
	return model.If{Cond: model.CallOf("trace_once", token), Then: append(slices.Clip(block.Body), call("trace_once_done", token))}
}

// isOnce reports whether c is dispatch_once with a block that runs to its end.
func isOnce(c model.FunctionCall) bool {
	if c.Function != model.FunctionRef("dispatch_once") || len(c.Args) != 2 {
		return false
	}
	block, literal := c.Args[1].(model.Block)
	return literal && !has[model.ReturnStmt](model.Nodes(block.Body))
}

// compareSelectorsByCall writes sel == @selector(run) as portable code must. GCC
// has many pointers for one selector.
func compareSelectorsByCall(e model.Expr) model.Expr {
	isSelector := func(e model.Expr) bool { _, named := e.(model.SelectorRef); return named || e == model.CmdVar }
	b, ok := e.(model.Binary)
	if !ok || b.Op != model.Equal && b.Op != model.NotEqual || !isSelector(b.Left) && !isSelector(b.Right) {
		return e
	}
	if b.Op == model.NotEqual {
		return model.Not{Of: model.CallOf("sel_isEqual", b.Left, b.Right)}
	}
	return model.CallOf("sel_isEqual", b.Left, b.Right)
}
