package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// value is what the text alone says of an expression.
type value struct {
	kind valueKind
	// An object is a class, if its side is ClassSide, or an instance of it. meta makes it the metaclass.
	side model.Side
	meta bool
	// mayBeNil means that the class may not be loaded yet.
	mayBeNil bool
	class    *Class
	sel      *selector
}

type valueKind uint8

const (
	unknown valueKind = iota
	null
	anObject
	aSelector
	// something is neither null, an object of the program nor a selector: a string, a number or a Method.
	something
)

// local is a variable or a parameter.
type local struct {
	name model.Var
	value
}

func (v value) truth() truth {
	if v.kind == unknown || v.mayBeNil {
		return maybe
	}
	return answer(v.kind != null)
}

func (t truth) value() value {
	return value{kind: [...]valueKind{maybe: unknown, yes: something, no: null}[t]}
}

func (v value) isClass() bool { return v.kind == anObject && v.side == model.ClassSide }

// on is a class itself, or an instance of it.
func (v value) on(side model.Side) value {
	v.side = side
	return v
}

func equal(a, b value) truth {
	switch {
	case a.kind == null:
		return b.truth().not()
	case b.kind == null:
		return a.truth().not()
	case a.kind != anObject || b.kind != anObject || a.mayBeNil && b.mayBeNil:
		return maybe
	case a.class != b.class || a.meta != b.meta || a.side != b.side && a.side != eitherSide && b.side != eitherSide:
		return no
	case a.isClass() && b.isClass() && !a.mayBeNil && !b.mayBeNil:
		return yes
	}
	return maybe
}

func (r *reader) self() value {
	c := r.call
	if c.Receiver == nil || r.movesObjects && c.side != model.ClassSide {
		return value{}
	}
	return value{kind: anObject, class: c.Receiver, side: c.side}
}

// named is the class that a statement names. It is null if that is missing.
func (r *reader) named(name string) value {
	class := r.Class(name)
	if name == model.Self {
		class = r.self().class
	}
	switch {
	case class == nil:
		return value{}
	case class.Missing:
		return value{kind: null}
	}
	mayBeNil := class.Image != nil && !class.Image.AtLaunch && class != r.call.Receiver
	return value{kind: anObject, class: class, side: model.ClassSide, mayBeNil: mayBeNil}
}

func (r *reader) bindAll(params []model.Param, args []value) {
	for i, param := range params {
		bound := local{name: model.Var(param.Name)}
		if i < len(args) {
			bound.value = args[i]
		}
		r.locals = append(r.locals, bound)
	}
}

// variable is nil unless the name is that of a local.
func (r *reader) variable(name model.Var) *local {
	for i := len(r.locals) - 1; i >= r.firstLocal; i-- {
		if r.locals[i].name == name {
			return &r.locals[i]
		}
	}
	return nil
}

// forget takes a place that may be written to.
func (r *reader) forget(place model.Expr, g guards) {
	name, _ := place.(model.Var)
	if v := r.variable(name); v != nil {
		v.value = value{}
	}
	r.expr(place, g)
}

func (r *reader) expr(e model.Expr, g guards) value {
	switch e := e.(type) {
	case nil:
	case model.Nil:
		return value{kind: null}
	case model.Number:
		return answer(e != 0).value()
	case model.String, model.CString:
		return value{kind: something}
	case model.SelectorRef:
		return value{kind: aSelector, sel: r.selector(string(e))}
	case model.ClassRef:
		return r.named(string(e))
	case model.Var:
		if v := r.variable(e); v != nil {
			return v.value
		}
	case model.Assign:
		r.expr(e.Value, g)
		r.forget(e.To, g)
	case model.AddressOf:
		r.forget(e.Of, g)
	case model.Not:
		return r.expr(e.Of, g).truth().not().value()
	case model.Binary:
		return r.binary(e, g)
	case model.Conditional:
		condition := r.expr(e.Cond, g).truth()
		r.expr(e.Then, g.under(condition))
		r.expr(e.Else, g.under(condition.not()))
	case model.Message:
		return r.freeFormMessage(e, g)
	case model.FunctionCall:
		return r.functionCall(e, g)
	case model.Block, model.FunctionRef:
		// Neither runs here.
	case model.Member, model.Index, model.Deref, model.Convert, model.Float:
		r.call.mayCrash = true
		model.EachChild(e, func([]model.Stmt) {}, func(inner model.Expr) { r.expr(inner, g) })
	default:
		r.call.unread = true
	}
	return value{}
}

func (r *reader) binary(e model.Binary, g guards) value {
	left := r.expr(e.Left, g)
	switch e.Op {
	case model.And:
		g = g.under(left.truth())
	case model.Or:
		g = g.under(left.truth().not())
	}
	right := r.expr(e.Right, g)
	switch e.Op {
	case model.Equal:
		return equal(left, right).value()
	case model.NotEqual:
		return equal(left, right).not().value()
	case model.Divide, model.Remainder:
		r.call.mayCrash = true
	}
	return value{}
}

func (r *reader) freeFormMessage(m model.Message, g guards) value {
	receiver := r.expr(m.Receiver, g)
	for _, arg := range m.Args {
		r.expr(arg, g)
	}
	// NSObject's methods send what their arguments name.
	mayReachRoot := isRootMethodWithArguments(m.Sel) || r.holdsRootMethod && r.holds(r.selector(m.Sel))
	switch {
	case m.Direct != "" || len(m.Args) > 0 && mayReachRoot:
		r.call.unread = true
	case m.Receiver != nil:
		r.message(receiver, m.Sel, g)
		return r.resultOf(receiver, m.Sel)
	case r.call.Method == nil || r.variable(model.SelfVar) == nil || r.variable(model.SelfVar).kind != anObject:
		r.call.unread = true
	default:
		r.messageToSuper(m.Sel, g)
	}
	return value{}
}

// resultOf knows what NSObject's methods give, unless the program may give something else.
func (r *reader) resultOf(receiver value, sel string) value {
	switch {
	case receiver.kind == null:
		return receiver
	case sel == "class" && receiver.kind == anObject && r.giveUsualResults("class"):
		return receiver.on(model.ClassSide)
	case sel == "init" && receiver.kind == anObject && receiver.side == model.InstanceSide && r.giveUsualResults("init"):
		return receiver
	case !receiver.isClass() || r.movesObjects:
	case sel == "alloc" && r.giveUsualResults("alloc", "allocWithZone:"), sel == "new" && r.giveUsualResults("new", "alloc", "allocWithZone:", "init"):
		return receiver.on(model.InstanceSide)
	}
	return value{}
}

func (l *Launch) giveUsualResults(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		sel := l.selectors[name]
		if sel == nil {
			return l.holdsAny
		}
		if sel.returns == maybe {
			sel.returns = answer(sel.methods > 0 && slices.ContainsFunc(l.Methods, func(m *Method) bool { return m.Sel.Name == name && returns(m.Body) }))
		}
		return l.holds(sel) || sel.returns == yes
	})
}

func returns(body []model.Stmt) bool {
	for s := range model.Statements(body) {
		if _, ok := s.(model.ReturnStmt); ok {
			return true
		}
	}
	return false
}
