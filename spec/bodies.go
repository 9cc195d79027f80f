package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// body is what the text says of a call's statements, in no order. It takes in
// the C functions that they call, as those print no line.
type body struct {
	// These are positions in [Launch.Sends].
	firstSend, endOfSends int32
	// unread means that the text does not show which messages the call sends.
	unread bool
	// It may reach a dlopen, a dispatch_once, a wait for a thread, a call of a saved
	// implementation, or a pointer that could be null.
	opens, hasOnce, joins, callsSaved, mayCrash bool
	// usesAny means that it may initialize a class which its text does not name.
	usesAny bool
	// swizzlesAgain means that it may make a change outside a dispatch_once that is spent.
	swizzlesAgain bool
	byAddress     truth
	// spentBy is an earlier call that ran a dispatch_once in which this one would swizzle.
	spentBy *Call
}

// truth is what the text says of a condition.
type truth uint8

const (
	maybe truth = iota
	yes
	no
)

func answer(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) not() truth { return [...]truth{maybe: maybe, yes: no, no: yes}[t] }

// guards is what encloses a statement.
type guards struct {
	// skipped means that the call's own line shows a test of self to be false, and
	// doubtful that it leaves a condition open, that a class may not be loaded yet, or
	// that another call may have used up a dispatch_once.
	skipped, doubtful bool
	// once is a dispatch_once in a method that the trace has more than once, and
	// spentBy an earlier call that surely ran it.
	once    *model.Stmt
	spentBy *Call
}

// sure reports whether the statement runs before its call returns.
func (g guards) sure() bool { return !g.skipped && !g.doubtful }

// under adds a condition.
func (g guards) under(condition truth) guards {
	g.skipped, g.doubtful = g.skipped || condition == no, g.doubtful || condition == maybe
	return g
}

// use is what a body does with a class, in rising order.
type use uint8

const (
	unused        use = iota
	foundMethods      // it only looks up methods that the class has
	mayInitialize     // it messages the class, or a lookup there may fail
)

// reader reads the code of one call. It follows constants, self and _cmd, and
// never asks what a message runs. At a loop, or a message to a value that it cannot
// name, it gives the call up as unread.
type reader struct {
	*Launch
	call *Call
	scope
	// entered counts the C functions that it has gone into.
	entered int
}

// scope is the routine that is being read.
type scope struct {
	file *model.File
	// firstLocal is the position of its first variable in [Launch.locals].
	firstLocal int
	// goesOn is whether it has got past every return so far.
	goesOn truth
	// shared means that other code may call it too.
	shared bool
}

// maxEntered keeps the cost of a call in bounds, and ends recursion.
const maxEntered = 200

// readBody notes what a call's statements may do, and gives each line inside it
// the send that could have caused it.
func (l *Launch) readBody(c *Call) {
	if !c.Kind.Opens() {
		return
	}
	first, lookups := len(l.Sends), len(l.lookups)
	if c.unread = l.FreeForm; !c.unread {
		l.readCode(c)
	}
	if c.unread {
		l.Sends, l.lookups = l.Sends[:first], l.lookups[:lookups]
		l.giveUp(c)
		return
	}
	c.firstSend, c.endOfSends = int32(first), int32(len(l.Sends))
	for inner := range c.Inner() {
		if inner.Receiver == nil {
			continue
		}
		if c.usesAny {
			inner.use = mayInitialize
		} else if inner.Receiver.usedBy == c {
			inner.use = inner.Receiver.use
		}
		if inner.Kind == model.Call || inner.Kind == model.Unrecognized {
			inner.Send = l.slot(inner.Receiver, inner.sel).sendIn(c)
		}
	}
}

func (l *Launch) readCode(c *Call) {
	code, known := l.codeOf(c)
	c.unread = !known
	for _, routine := range code {
		r := reader{Launch: l, call: c, scope: scope{file: routine.file, goesOn: yes}}
		l.locals = l.locals[:0]
		if c.Impl.Function != "" {
			r.shared = !l.namedOnce(mention{nil, c.Impl.Function})
			r.bindAll(routine.Params, []value{r.self(), {kind: aSelector, sel: c.sel}})
		} else if c.Kind == model.Call {
			l.locals = append(l.locals, local{model.SelfVar, r.self()}, local{model.CmdVar, value{kind: aSelector, sel: c.sel}})
			r.bindAll(routine.Params, nil)
		}
		r.statements(routine.Body, guards{})
	}
}

// giveUp assumes the worst of a call that is unread.
func (l *Launch) giveUp(c *Call) {
	c.body = body{unread: true, opens: l.hasDlopen, hasOnce: true, joins: true, mayCrash: true}
	if l.hasDlopen && !l.anyUnread {
		for i := range l.images {
			l.images[i].mayOpen(c.Line, c.Line < l.mainLine)
		}
	}
	l.anyUnread = true
}

func (r *reader) statements(statements []model.Stmt, g guards) {
	outer := len(r.locals)
	for i := 0; i < len(statements) && !r.call.unread; i++ {
		r.statement(&statements[i], g.under(r.goesOn))
	}
	r.locals = r.locals[:outer]
}

func (r *reader) statement(at *model.Stmt, g guards) {
	switch s := (*at).(type) {
	case model.Send:
		r.message(r.named(s.To).on(s.Sel.Side), s.Sel.Name, g)
	case model.SendSelf:
		r.message(r.self(), s.Sel, g)
	case model.SendSuper:
		r.messageToSuper(s.Sel, g)
	case model.Original:
		r.callSaved(g).byOriginal = true
	case model.IfSelf:
		class := r.named(s.Class)
		r.message(class, "class", g)
		r.statements(s.Body, g.under(equal(r.self(), class)))
	case model.Once:
		r.once(at, s.Body, g)
	case model.Swizzle:
		r.swizzle(s, g)
	case model.Dlopen:
		r.addDlopen(r.call, r.imageName[s.Image], g)
	case model.Wait:
		r.call.joins = true
	case model.List, model.Start:
	default:
		// Under ARC, to keep a class in a variable initializes it.
		r.call.usesAny = r.call.usesAny || r.file != nil && r.file.Memory == model.ARC && mayRetain(s)
		r.freeFormStatement(at, g)
	}
}

// mayRetain is false of a statement that only sends messages without arguments, or logs a constant.
func mayRetain(s model.Stmt) bool {
	for node := range model.Nodes([]model.Stmt{s}) {
		switch n := node.(type) {
		case model.Declare, model.Assign, model.ReturnStmt, model.Collection:
			return true
		case model.Message:
			if len(n.Args) > 0 {
				return true
			}
		case model.FunctionRef:
			if n != "NSLog" && n != "dispatch_once" {
				return true
			}
		default:
		}
	}
	return false
}

func (r *reader) freeFormStatement(at *model.Stmt, g guards) {
	switch s := (*at).(type) {
	case model.Do:
		if body, isOnce := r.onceIn(s); isOnce {
			r.once(at, body, g)
		} else {
			r.expr(s.Expr, g)
		}
	case model.Declare:
		v := r.expr(s.Value, g)
		if s.Shared || s.Ownership == model.Weak {
			v = value{}
		}
		r.locals = append(r.locals, local{model.Var(s.Name), v})
		r.call.unread = r.call.unread || s.Cleanup != nil
	case model.Group:
		r.statements(s.Body, g)
	case model.Pool:
		r.statements(s.Body, g)
	case model.If:
		condition, goesOn := r.expr(s.Cond, g).truth(), r.goesOn
		r.statements(s.Then, g.under(condition))
		afterThen := r.goesOn
		r.goesOn = goesOn
		r.statements(s.Else, g.under(condition.not()))
		if afterThen != goesOn {
			r.goesOn = afterThen
		}
	case model.ReturnStmt:
		r.expr(s.Value, g)
		if !g.skipped {
			r.goesOn = maybe
			if g.sure() {
				r.goesOn = no
			}
		}
	default:
		r.call.unread = true
	}
}

// onceIn is the block of a dispatch_once whose token nothing else can reach.
func (r *reader) onceIn(s model.Do) ([]model.Stmt, bool) {
	call, _ := s.Expr.(model.FunctionCall)
	if name, _ := call.Function.(model.FunctionRef); name != "dispatch_once" || len(call.Args) != 2 || r.file == nil || r.shared {
		return nil, false
	}
	address, _ := call.Args[0].(model.AddressOf)
	token, _ := address.Of.(model.Var)
	block, isLiteral := call.Args[1].(model.Block)
	isStatic := slices.ContainsFunc(r.file.Variables, func(v model.Variable) bool {
		return v.Name == string(token) && v.Static && (v.Value == nil || v.Value == model.Number(0))
	})
	return block.Body, isLiteral && isStatic && r.call.Impl.Function == "" && r.namedOnce(mention{r.file, string(token)})
}

// oncePlace is a dispatch_once in a method.
type oncePlace struct {
	method *Method
	once   *model.Stmt
}

func (r *reader) once(at *model.Stmt, body []model.Stmt, g guards) {
	c := r.call
	c.hasOnce = true
	if c.Method != nil && c.Method.secondCall != nil {
		place := oncePlace{c.Method, at}
		g.once, g.doubtful = at, g.doubtful || c.Method.secondCall.Line < c.End
		if first := r.onceRanIn[place]; first != nil && first.End <= c.Line {
			g.spentBy = first
		} else if g.sure() {
			r.onceRanIn[place] = c
		}
	}
	goesOn := r.goesOn
	r.statements(body, g)
	r.goesOn = goesOn
}

// enter reads a C function as a part of its caller.
func (r *reader) enter(f routine, shared bool, args []value, g guards) {
	if r.entered++; r.entered > maxEntered {
		r.call.unread = true
		return
	}
	outer := r.scope
	r.scope = scope{file: f.file, firstLocal: len(r.locals), goesOn: yes, shared: r.shared || shared}
	r.bindAll(f.Params, args)
	r.statements(f.Body, g)
	r.locals, r.scope = r.locals[:r.firstLocal], outer
}

// swizzle notes the lookups that [model.Idiom.Definition] makes. To read that function
// instead comes to the same, at several times the cost.
func (r *reader) swizzle(s model.Swizzle, g guards) {
	class := r.named(s.Class)
	if class.kind == unknown {
		r.call.unread = true
	}
	if class.kind != anObject || g.skipped {
		return
	}
	g.doubtful = g.doubtful || class.mayBeNil
	holder := value{kind: anObject, class: class.class, side: model.ClassSide, meta: s.Sel.Side == model.ClassSide}
	sel, with := r.selector(s.Sel.Name), r.selector(s.With)
	method, hook := r.lookUp(holder, value{kind: aSelector, sel: sel}, false, g), r.lookUp(holder, value{kind: aSelector, sel: with}, false, g)
	if s.Idiom == model.CopyExchange {
		r.lookUp(holder, value{kind: aSelector, sel: sel}, true, g.under(method.truth()).under(hook.truth()))
	}
	r.noteChange(g)
	if g.spentBy == nil {
		r.addSwizzle(swizzle{Swizzle: s, guards: g, in: r.call, class: class.class, sel: sel, with: with})
	}
}

// uses notes that c's body uses a class, and so its superclasses too.
func (c *Call) uses(class *Class, how use) {
	for ; class != nil && (class.usedBy != c || class.use < how); class = class.Super {
		class.usedBy, class.use = c, how
	}
}
