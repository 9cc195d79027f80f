package spec

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// survey is what the text as a whole shows, whether or not it runs.
type survey struct {
	mentions model.Mentions
	// inOneBody is room for [Launch.reaches].
	inOneBody model.Mentions
	// holdsAny means that the code can get hold of a selector that it never names,
	// and holdsRootMethod that it names one of NSObject's that takes arguments.
	holdsAny, holdsRootMethod bool
	// passesCode means that a pointer may lead to a function or a block, which
	// prints no line of its own.
	passesCode bool
	hasDlopen  bool
	// movesObjects means object_setClass, and movesClasses that the hierarchy itself may change.
	movesObjects, movesClasses bool
	// listsMethods means that the code can reach an entry which a category hides.
	listsMethods bool
	// mayExit means that the trace may end in the middle of any call.
	mayExit bool
	// shows has those of the features past [feature.FreeForm] that the text uses.
	shows feature.Set
}

// surveyText finds the selectors that code can get hold of, and whether the program is free-form.
func (l *Launch) surveyText() {
	m := &l.mentions
	for node := range l.Program.Nodes() {
		m.Add(node)
		l.surveyNode(node)
	}
	for _, name := range m.Sent {
		l.selector(name).sent = true
	}
	for _, name := range m.SentToSuper {
		l.selector(name).sentToSuper = true
	}
	for _, name := range m.Selectors {
		l.hold(name)
	}
	for _, name := range m.Classes {
		l.noteClass(name)
	}
	for _, name := range m.Functions {
		l.surveyFunction(name)
	}
	if l.shows&feature.Lifetimes != 0 {
		// ARC and the runtime call these for each superclass in turn.
		for _, name := range []string{"dealloc", ".cxx_destruct"} {
			if sel := l.selectors[name]; sel != nil {
				sel.sentToSuper = true
			}
		}
	}
	l.hasDlopen = m.OpensImages() || m.Opaque > 0
	l.passesCode = len(m.Functions) > len(m.Called) || m.Blocks > occurrences(m.Called, "dispatch_once")
	l.surveyMethods(slices.Contains(m.Variables, string(model.CmdVar)))
}

func occurrences(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

func (l *Launch) surveyNode(node model.Node) {
	switch n := node.(type) {
	case model.FunctionCall:
		name, _ := n.Function.(model.FunctionRef)
		if effects[name] != namesSelector || len(n.Args) == 0 {
			return
		}
		if text := textOf(n.Args[0]); text != "" {
			l.hold(text)
		} else {
			l.holdAll()
		}
	case model.Opaque:
		l.FreeForm = true
		l.holdAll()
	case model.Try, model.Throw:
		// An exception ends a body early, and leaves no mark in the trace.
		l.FreeForm, l.shows = true, l.shows|feature.Exceptions
	case model.Synchronized:
		l.shows |= feature.Exceptions
	default:
	}
}

func (l *Launch) surveyFunction(name string) {
	l.shows |= feature.OfFunction(name)
	switch name {
	case "class_copyMethodList":
		l.listsMethods = true
		l.holdAll()
	case "object_setClass":
		l.movesObjects = true
	case "class_setSuperclass", "objc_duplicateClass":
		l.movesClasses = true
		l.holdAll()
	case "exit", "_exit", "_Exit":
		l.mayExit = true
	}
	if _, known := effects[model.FunctionRef(name)]; !known && l.functions[name] == nil {
		l.FreeForm = true
	}
}

func (l *Launch) surveyMethods(usesCmd bool) {
	for _, m := range l.Methods {
		l.holdsAny = l.holdsAny || l.FreeForm && !m.silent && slices.Contains(model.FallbackSelectors, m.Sel.Name)
		if usesCmd && m.Class != nil && slices.Contains(model.MentionsOf(m.Body).Variables, string(model.CmdVar)) {
			l.hold(m.Sel.Name)
		}
	}
}

// hold notes that code can get hold of a selector as a value. It can neither hook
// any other, nor call its method by address.
func (l *Launch) hold(name string) {
	l.selector(name).held = true
	l.holdsAny = l.holdsAny || slices.Contains(model.FallbackSelectors, name)
	l.holdsRootMethod = l.holdsRootMethod || isRootMethodWithArguments(name)
}

func (l *Launch) holdAll() {
	l.holdsAny, l.holdsRootMethod, l.load.held, l.initialize.held = true, true, true, true
}

func (l *Launch) holds(sel *selector) bool {
	return sel.held || l.holdsAny && sel != l.load && sel != l.initialize
}

func isRootMethodWithArguments(name string) bool {
	return strings.HasSuffix(name, ":") && (model.RootImplements(model.Plus(name)) || model.RootImplements(model.Minus(name)))
}

// noteClass makes a program free-form if it meets a class of Foundation, which
// exists although the text does not define it.
func (l *Launch) noteClass(name string) {
	l.FreeForm = l.FreeForm || strings.HasPrefix(name, "NS") && l.classes[name] == nil
}

// sentUnseen reports whether the runtime sends a selector at moments that no statement shows.
func sentUnseen(name string) bool {
	return slices.Contains(model.FallbackSelectors, name) || slices.Contains(model.LifetimeSelectors, name)
}

// textOf is empty unless node is a string.
func textOf(node model.Node) string {
	switch node := node.(type) {
	case model.String:
		return string(node)
	case model.CString:
		return string(node)
	default:
		return ""
	}
}

// reaches reports whether a body meets a condition, or a function that it names
// does, directly or not.
func (l *Launch) reaches(body []model.Stmt, meets func(*model.Mentions) bool) bool {
	var seen map[string]bool
	for bodies := [][]model.Stmt{body}; len(bodies) > 0; bodies = bodies[1:] {
		m := &l.inOneBody
		m.Reset()
		for node := range model.Nodes(bodies[0]) {
			m.Add(node)
		}
		if meets(m) {
			return true
		}
		for _, name := range m.Functions {
			if seen[name] {
				continue
			}
			if seen == nil {
				seen = map[string]bool{}
			}
			seen[name] = true
			for _, f := range l.functions[name] {
				bodies = append(bodies, f.Body)
			}
		}
	}
	return false
}

// mayCallByAddress reports whether a call's code may jump to an implementation without a lookup.
func (l *Launch) mayCallByAddress(c *Call) bool {
	switch {
	case c == nil:
		return false
	case !c.unread:
		return c.callsSaved
	case c.byAddress == maybe:
		c.byAddress = answer(l.anyCodeMayCallByAddress(c))
	}
	return c.byAddress == yes
}

func (l *Launch) anyCodeMayCallByAddress(c *Call) bool {
	code, known := l.codeOf(c)
	if !known {
		return true
	}
	return slices.ContainsFunc(code, func(r routine) bool {
		return l.reaches(r.Body, func(m *model.Mentions) bool {
			return m.PointerCalls+m.Opaque > 0 || slices.ContainsFunc(m.Functions, func(name string) bool {
				_, known := effects[model.FunctionRef(name)]
				return !known && l.functions[name] == nil
			})
		})
	}) || l.passesCode && l.FreeForm
}
