package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// frame is one running call.
type frame struct {
	code   *Code
	memory *memory
	// self and cmd are as an implementation was called.
	self Value
	cmd  string
	args Arguments
	// parameters are made when the body first names a variable.
	parameters []Variable
	locals     []*Variable

	result    Value
	hasResult bool
	// label is where a goto is bound.
	label string
	// opaque says that code was passed over.
	opaque bool
	frameGuesses
	// guard is the token of the innermost shorthand statement that has a body.
	guard *Variable
	// caught is the exception of the innermost @catch.
	caught *exception
}

// flow is how a statement ended.
type flow uint8

const (
	normally flow = iota
	breaking
	continuing
	returning
	jumping
)

// run executes the code of a frame, and gives its result.
func (rt *Machine) run(f *frame) Value {
	if !rt.beginCall(f) {
		return &Unknown{}
	}
	t := rt.Current
	caller := t.Site
	if f.code.file != nil {
		t.Site = site{f.code, f.code.written.Pos, f.self}
	}
	if rt.Program.Deferred != nil {
		rt.readDeferred(f.code)
	}
	f.memory = rt.memory
	if rt.counting {
		rt.beginCounted(f)
	}
	rt.execute(f.code.written.Body, f)
	if rt.counting {
		rt.endCounted(f)
	}
	switch {
	case f.hasResult:
	case f.opaque:
		f.result = &Unknown{}
	case f.code.Name.IsMethod():
		f.result = rt.evaluate(model.DefaultResult(f.code.Name.Sel), f)
	}
	t.Site = caller
	rt.endCall(f)
	return f.result
}

// execute runs a body. Its local variables end with it.
func (rt *Machine) execute(body []model.Stmt, f *frame) flow {
	rt.descend()
	scope, ended, rounds := len(f.locals), normally, loop{guesses: f.guesses}
	for i := 0; i < len(body) && ended == normally; i++ {
		if rt.counting {
			ended = rt.executeCounted(&body[i], scope, f)
		} else {
			ended = rt.executeOne(&body[i], scope, f)
		}
		if ended != jumping {
			continue
		}
		target := slices.IndexFunc(body, func(s model.Stmt) bool { l, ok := s.(model.Label); return ok && l.Name == f.label })
		if target >= 0 && target < i && !rt.goRound(&rounds, f) {
			ended = returning
		} else if target >= 0 {
			ended, i = normally, target
		}
	}
	rt.endScope(scope, f)
	rt.ascend()
	return ended
}

// executeCounted ends a statement's temporaries with it.
func (rt *Machine) executeCounted(at *model.Stmt, scope int, f *frame) flow {
	t := rt.Current
	outer := t.statement
	t.statement = len(t.temporaries)
	ended := rt.executeOne(at, scope, f)
	rt.endExpression(t.statement, f)
	t.statement = outer
	return ended
}

func (rt *Machine) executeOne(at *model.Stmt, scope int, f *frame) flow {
	switch s := (*at).(type) {
	case model.Do:
		rt.evaluate(s.Expr, f)
	case model.Declare:
		rt.declare(s, scope, f)
	case model.Group:
		return rt.execute(s.Body, f)
	case model.If:
		return rt.executeIf(s, at, f)
	case model.While:
		return rt.while(s, f)
	case model.ForIn:
		return rt.forIn(s, f)
	case model.Break:
		return breaking
	case model.Continue:
		return continuing
	case model.ReturnStmt:
		f.result, f.hasResult = rt.evaluate(s.Value, f), s.Value != nil
		if f.holdsResult() {
			retainSilently(f.result)
		} else if f.code.file.memory() == model.NeverFreed {
			rt.Keep(f.result)
		}
		return returning
	case model.Try:
		return rt.try(s, f)
	case model.Throw:
		rt.throw(s, f)
	case model.Synchronized:
		return rt.synchronized(s, f)
	case model.Pool:
		return rt.pool(s, f)
	case model.Goto:
		f.label = s.Label
		return jumping
	case model.Label:
	case model.Opaque:
		rt.passOver(s.Text, s.Pos, f)
	case model.Send, model.SendSelf, model.SendSuper, model.IfSelf, model.Once, model.Swizzle,
		model.Original, model.Dlopen, model.List, model.Start, model.Wait:
		return rt.expand(at, f)
	}
	return normally
}

func (rt *Machine) pool(s model.Pool, f *frame) (ended flow) {
	rt.InPool(func() { ended = rt.execute(s.Body, f) })
	return ended
}

func (rt *Machine) passOver(text string, pos model.Pos, f *frame) {
	f.opaque = true
	rt.reach(pos)
	rt.LogOpaque(text)
}

// stack is what a thread has open besides its calls.
type stack struct {
	// temporaries each hold one reference. Those from the index statement on are the innermost statement's.
	temporaries []Value
	statement   int
	pool        rules.Pool
	handlers    []handler
	cleanups    []cleanup
	// thrown is the exception that is on its way to the innermost handler.
	thrown *exception
}
