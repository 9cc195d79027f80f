package guess

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// LargerSide is for machine code, in which the order of a branch's sides is the compiler's and says nothing.
var LargerSide = row("larger-side", "In machine code, a condition on an unknown value takes the side with more code, unless that only reports a failure.")

// NothingCatches is for an exception that is thrown in machine code.
var NothingCatches = row("nothing-catches", "Machine code has no @catch and no @finally, as those are not read.")

// Way says how to take a branch of machine code whose condition is unknown.
type Way struct {
	// Usual is the value that the condition is taken to have.
	Usual bool
	// EndsLoop is set if one side alone leaves the loop around the branch, and Leaving is the value that leads there.
	EndsLoop, Leaving bool
}

// Ways has the Way of each if in some bodies, by its address in memory.
type Ways map[*model.Stmt]Way

// Of gives the way of an if that stands in body, outside its blocks.
func (w Ways) Of(body []model.Stmt, branch *model.Stmt) Way {
	if _, known := w[branch]; !known {
		w.weigh(body, round{})
	}
	return w[branch]
}

// code is what some statements come to.
type code struct {
	size int
	// Code that complains and does nothing else handles a failure, as NSAssert does.
	complains, acts bool
	// end is its last statement.
	end model.Stmt
	// dies is set if it ends in a trap, or in a call that does not return.
	dies bool
	// throws is set if it throws an error of Swift's, whichever way its branches go.
	throws bool
	// mayLeave is set if a jump stands somewhere in it.
	mayLeave bool
}

func (c code) fails() bool { return c.dies || c.throws || c.complains && !c.acts }

func (c code) jumps() bool {
	switch c.end.(type) {
	case model.ReturnStmt, model.Break, model.Continue, model.Goto:
		return true
	default:
		return false
	}
}

func (c code) then(next code) code {
	if c.jumps() || next.end == nil {
		return c
	}
	_, isOpaque := c.end.(model.Opaque)
	_, returns := next.end.(model.ReturnStmt)
	dies := next.dies && !c.mayLeave || isOpaque && returns && next.size == 0
	return code{c.size + next.size, c.complains || next.complains, c.acts || next.acts, next.end, dies, c.throws || next.throws && !c.mayLeave, c.mayLeave || next.mayLeave}
}

// round is where some statements stand in the innermost loop.
type round struct {
	// labels are those in the loop. They are nil outside any.
	labels map[string]bool
	// isLast is set if the round ends with them.
	isLast bool
}

func (r round) isLeftBy(c code) bool {
	switch end := c.end.(type) {
	case model.Break, model.ReturnStmt:
		return r.labels != nil
	case model.Goto:
		return r.labels != nil && !r.labels[end.Label]
	default:
		return false
	}
}

// weigh goes backward, so that it knows at each if what follows.
func (w Ways) weigh(body []model.Stmt, r round) code {
	var rest, labelled code
	for i := range slices.Backward(body) {
		here := round{r.labels, r.isLast && rest.size+labelled.size == 0}
		own := code{end: body[i]}
		switch s := body[i].(type) {
		case model.Label:
			// Other ways lead here too, so what follows belongs to no one side.
			labelled, rest = code{size: rest.size + labelled.size}, code{}
			continue
		case model.If:
			then, otherwise := w.weigh(s.Then, here), w.weigh(s.Else, here)
			w[&body[i]] = choose(then, otherwise, rest, round{r.labels, r.isLast && labelled.size == 0})
			own = codeOf(model.Do{Expr: s.Cond}).with(then).with(otherwise)
		case model.While:
			own = own.with(w.weigh(s.Body, round{labelsIn(s.Body), true}))
		default:
			own = codeOf(s)
		}
		rest = own.then(rest)
	}
	return code{}.with(labelled).before(rest)
}

// with adds code that c holds.
func (c code) with(inner code) code {
	c.size, c.acts = c.size+inner.size, c.acts || inner.acts
	c.complains, c.mayLeave = c.complains || inner.complains, c.mayLeave || inner.mayLeave || inner.jumps()
	return c
}

// before is for the statements up to a body's first label, with c those after it.
func (c code) before(first code) code {
	if c.size > 0 {
		first.end, first.dies, first.acts = model.Group{}, false, true
	}
	return first.with(c)
}

func choose(then, otherwise, rest code, r round) Way {
	endsRound := r.isLast && rest.size == 0
	if then.jumps() != otherwise.jumps() {
		then, otherwise, endsRound = then.then(rest), otherwise.then(rest), r.isLast
	}
	way := Way{Usual: then.size >= otherwise.size, EndsLoop: r.isLeftBy(then) != r.isLeftBy(otherwise), Leaving: r.isLeftBy(then)}
	staying := then
	if way.Leaving {
		staying = otherwise
	}
	_, continues := staying.end.(model.Continue)
	switch {
	case then.fails() != otherwise.fails():
		way.Usual = otherwise.fails()
	case way.EndsLoop && staying.size == 0 && (continues || endsRound):
		// This is the test at the end of a loop.
		way.Usual = way.Leaving
	}
	return way
}

func labelsIn(body []model.Stmt) map[string]bool {
	labels := map[string]bool{}
	for node := range model.Nodes(body) {
		if label, ok := node.(model.Label); ok {
			labels[label.Name] = true
		}
	}
	return labels
}

// codeOf counts calls, messages and stores. The copies between local variables are the compiler's.
func codeOf(s model.Stmt) code {
	_, isOpaque := s.(model.Opaque)
	c := code{end: s, dies: isOpaque}
	for node := range model.Nodes([]model.Stmt{s}) {
		switch n := node.(type) {
		case model.Message:
			class, _ := n.Receiver.(model.ClassRef)
			complains := hasPrefix(n.Sel, complainingSelectors) || logsFailure(n.Sel)
			describes := slices.Contains(describingClasses, string(class)) || slices.Contains(describingSelectors, n.Sel)
			c = c.with(code{size: 1, complains: complains, acts: !complains && !describes})
		case model.FunctionCall:
			name, _ := n.Function.(model.FunctionRef)
			complains := slices.Contains(complainingFunctions, string(name)) || logsFailure(string(name))
			c.throws = c.throws || name == "swift_willThrow"
			c = c.with(code{size: 1, complains: complains, acts: !complains && !hasPrefix(string(name), describingFunctions)})
		case model.Assign:
			if _, isVariable := n.To.(model.Var); !isVariable {
				c.size++
			}
		default:
		}
	}
	return c
}

// logsFailure is true of the names that SDKs give to their own ways to report one, such as ACMELogError.
func logsFailure(name string) bool {
	return strings.Contains(name, "ogError") || strings.Contains(name, "ogWarn")
}

func hasPrefix(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

var (
	complainingFunctions = strings.Fields("NSLog __assert_rtn abort objc_exception_throw _os_log_error_impl _os_log_fault_impl $ss5print_9separator10terminatoryypd_S2StF")
	complainingSelectors = strings.Fields("handleFailureIn errorWithDomain: exceptionWithName: raise")
	// These put the words of a complaint together.
	describingClasses   = strings.Fields("NSString NSNumber NSBundle NSAssertionHandler")
	describingSelectors = strings.Fields("class description localizedDescription UTF8String stringByAppendingString:")
	describingFunctions = strings.Fields("NS CF os_log class_getName sel_getName object_getClass strerror __error swift_ $s")
)
