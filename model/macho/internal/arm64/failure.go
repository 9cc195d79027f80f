package arm64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// activity says what some code does. Code that complains and does nothing else
// handles a failure, as NSAssert does. If in doubt, the interpreter should pass it by.
type activity struct{ complains, acts bool }

var failure = activity{complains: true}

func (a *activity) include(other activity) {
	a.complains, a.acts = a.complains || other.complains, a.acts || other.acts
}

var (
	complainingFunctions = setOf("NSLog __assert_rtn abort objc_exception_throw _os_log_error_impl _os_log_fault_impl")
	complainingSelectors = []string{"handleFailureIn", "errorWithDomain:", "exceptionWithName:", "raise"}
	// These put the words of a complaint together.
	describingClasses   = setOf("NSString NSNumber NSBundle NSAssertionHandler")
	describingSelectors = setOf("class description localizedDescription UTF8String stringByAppendingString:")
)

func activityOfFunction(name string) activity {
	acts := slices.Contains(model.SwizzlingFunctions, name) || strings.HasPrefix(name, "dispatch_") || strings.HasPrefix(name, "objc_")
	return activity{complains: complainingFunctions[name], acts: acts && !complainingFunctions[name]}
}

func (r *reader) activityOfMessage(receiver value, sel string) activity {
	complains := slices.ContainsFunc(complainingSelectors, func(start string) bool { return strings.HasPrefix(sel, start) })
	class, _, _ := r.classOf(receiver)
	return activity{complains: complains, acts: !complains && !describingClasses[class] && !describingSelectors[sel]}
}

// fails reports whether one side of a branch does nothing but handle a failure.
func (b *block) fails(successor int) bool {
	return b.weightOf(successor) > 0 && b.successors[successor].activity == failure
}
