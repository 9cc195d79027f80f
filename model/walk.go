package model

import "iter"

// walker is the one traversal of statements and expressions. It hands each
// child of a node to body or to expr, in source order.
type walker struct {
	body func([]Stmt) []Stmt
	expr func(Expr) Expr
	// rebuild asks for a copy of the node with the children that came back.
	// A walk that only looks leaves it off, and so allocates nothing.
	rebuild bool
	// yield, if it is set, takes the place of body and expr. It gets every node below, until it has stopped the walk.
	yield   func(Node) bool
	stopped bool
}

func (w *walker) children(node Node) Node {
	switch n := node.(type) {
	case IfSelf:
		return rebuilt(w, IfSelf{n.Class, w.statements(n.Body)})
	case Once:
		return rebuilt(w, Once{w.statements(n.Body)})
	case Do:
		return rebuilt(w, Do{w.one(n.Expr)})
	case Declare:
		return rebuilt(w, Declare{n.Name, n.Type, w.one(n.Value), n.Shared, n.Unset, n.Ownership, n.Encoding, w.one(n.Cleanup)})
	case Group:
		return rebuilt(w, Group{w.statements(n.Body)})
	case If:
		return rebuilt(w, If{w.one(n.Cond), w.statements(n.Then), w.statements(n.Else), n.Pos})
	case While:
		return rebuilt(w, While{w.one(n.Cond), w.one(n.Next), w.statements(n.Body), n.Pos})
	case ForIn:
		return rebuilt(w, ForIn{n.Name, w.one(n.Collection), w.statements(n.Body), n.Pos, n.Ownership})
	case ReturnStmt:
		return rebuilt(w, ReturnStmt{w.one(n.Value)})
	case Try:
		return rebuilt(w, Try{w.statements(n.Body), w.catches(n.Catches), w.statements(n.Finally), n.Pos})
	case Throw:
		return rebuilt(w, Throw{w.one(n.Value), n.Pos})
	case Synchronized:
		return rebuilt(w, Synchronized{w.one(n.Object), w.statements(n.Body), n.Pos})
	case Pool:
		return rebuilt(w, Pool{w.statements(n.Body)})
	case Member:
		return rebuilt(w, Member{w.one(n.Of), n.Name, n.Class})
	case Index:
		return rebuilt(w, Index{w.one(n.Of), w.one(n.At), n.As})
	case AddressOf:
		return rebuilt(w, AddressOf{w.one(n.Of), n.As})
	case Deref:
		return rebuilt(w, Deref{w.one(n.Pointer), n.As})
	case Assign:
		return rebuilt(w, Assign{w.one(n.To), w.one(n.Value), n.Autoreleases})
	case Not:
		return rebuilt(w, Not{w.one(n.Of)})
	case Binary:
		return rebuilt(w, Binary{n.Op, w.one(n.Left), w.one(n.Right), n.Pos, n.In})
	case Conditional:
		return rebuilt(w, Conditional{w.one(n.Cond), w.one(n.Then), w.one(n.Else), n.Pos})
	case Message:
		return rebuilt(w, Message{w.one(n.Receiver), n.Sel, w.all(n.Args), n.Pos, n.Direct})
	case FunctionCall:
		return rebuilt(w, FunctionCall{w.one(n.Function), w.all(n.Args), n.Pos, n.Signature, n.Variadic})
	case Block:
		return rebuilt(w, Block{n.Number, n.Params, n.Result, w.statements(n.Body), n.Pos, n.Signature})
	case Collection:
		return rebuilt(w, Collection{n.Kind, w.all(n.Elements), n.Length, n.Ownership, n.As})
	case Unknown:
		return rebuilt(w, Unknown{w.all(n.Operands), n.Cause, n.Pos})
	case Convert:
		return rebuilt(w, Convert{n.To, w.one(n.Of), n.Unsigned, n.Variadic})
	case Box:
		return rebuilt(w, Box{w.one(n.Of), n.Type})
	case Struct:
		return rebuilt(w, Struct{n.Type, w.all(n.Fields)})
	case Field:
		return rebuilt(w, Field{w.one(n.Of), n.Type, n.Index})
	case Send, SendSelf, SendSuper, Swizzle, Original, Dlopen, List, Start, Wait, Break, Continue, Label, Goto, Opaque,
		Nil, Number, Float, ProtocolRef, String, CString, SelectorRef, ClassRef, FunctionRef, Var:
	}
	return node
}

func rebuilt[N Node](w *walker, node N) Node {
	if w.rebuild {
		return node
	}
	return nil
}

func (w *walker) one(e Expr) Expr {
	switch {
	case e == nil:
	case w.yield == nil:
		return w.expr(e)
	default:
		w.visit(e)
	}
	return nil
}

func (w *walker) statements(body []Stmt) []Stmt {
	if w.yield == nil {
		return w.body(body)
	}
	for _, s := range body {
		w.visit(s)
	}
	return nil
}

// visit yields node and all below it.
func (w *walker) visit(node Node) {
	if w.stopped = w.stopped || !w.yield(node); !w.stopped {
		w.children(node)
	}
}

func (w *walker) all(list []Expr) []Expr {
	var copies []Expr
	for _, e := range list {
		e = w.one(e)
		if w.rebuild {
			copies = append(copies, e)
		}
	}
	return copies
}

func (w *walker) catches(list []Catch) []Catch {
	var copies []Catch
	for _, c := range list {
		c.Body = w.statements(c.Body)
		if w.rebuild {
			copies = append(copies, c)
		}
	}
	return copies
}

// WithChildren returns a copy of node in which each body and each expression
// directly below it is what the functions return for it.
func WithChildren[N Node](node N, body func([]Stmt) []Stmt, expr func(Expr) Expr) N {
	w := walker{body: body, expr: expr, rebuild: true}
	return w.children(node).(N)
}

// EachChild hands each body and each expression directly below node to a
// function, in source order.
func EachChild(node Node, body func([]Stmt), expr func(Expr)) {
	w := walker{
		body: func(b []Stmt) []Stmt { body(b); return nil },
		expr: func(e Expr) Expr { expr(e); return nil },
	}
	w.children(node)
}

// Nodes yields every statement and expression of a body, each before those
// inside it. That includes the bodies of blocks.
func Nodes(body []Stmt) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		w := walker{yield: yield}
		w.statements(body)
	}
}

// Nodes yields every statement and expression of the program, and the values of its variables.
func (p Program) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		w := walker{yield: yield}
		for body := range p.Bodies() {
			if w.statements(*body); w.stopped {
				return
			}
		}
		for file := range p.Files() {
			for _, v := range file.Variables {
				w.one(v.Value)
			}
		}
	}
}

// Statements yields every statement of a body, nested ones too.
func Statements(body []Stmt) iter.Seq[Stmt] { return onlyStatements(Nodes(body)) }

// Statements yields every statement of the program, nested ones too.
func (p Program) Statements() iter.Seq[Stmt] { return onlyStatements(p.Nodes()) }

func onlyStatements(nodes iter.Seq[Node]) iter.Seq[Stmt] {
	return func(yield func(Stmt) bool) {
		nodes(func(n Node) bool {
			s, ok := n.(Stmt)
			return !ok || yield(s)
		})
	}
}
