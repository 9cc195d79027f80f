package search

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// Kinded is an error that says what kind of failure it is.
type Kinded interface {
	error
	FailureKind() string
}

// Complaining is an error that knows what the implementation said as it failed.
type Complaining interface {
	error
	Complaint() string
}

// Hung is the kind of a run that did not finish.
const Hung = "hung"

// particulars are what an error says of one input: numbers, addresses, paths,
// text in quotes or brackets, and short names of classes.
var particulars = regexp.MustCompile(`"[^"]*"|[-+]?\[[^]]*]|\([^)]*\)|\{.*|\S*[0-9/]\S*|\b[A-Z]{1,2}\b|(?s:\n.*)`)

// KindOf is what must stay the same of an error while its input shrinks.
func KindOf(err error) string {
	if err == nil {
		return ""
	}
	if kinded, ok := errors.AsType[Kinded](err); ok {
		return kinded.FailureKind()
	}
	return "error: " + WithoutParticulars(err.Error())
}

// WithoutParticulars leaves of a message the words that it has for every input.
func WithoutParticulars(message string) string {
	return strings.Join(strings.Fields(particulars.ReplaceAllString(message, "")), " ")
}

// StackOf is where a panic or a hang happened. It is empty for other errors.
func StackOf(err error) string {
	if stacked, ok := errors.AsType[*panicked](err); ok {
		return stacked.stack
	}
	if stacked, ok := errors.AsType[*hang](err); ok {
		return stacked.stack
	}
	return ""
}

type panicked struct{ message, stack string }

func (p *panicked) Error() string { return "panic: " + p.message }

// FailureKind tells panics apart by their place, and by their words.
func (p *panicked) FailureKind() string {
	function, rest, _ := strings.Cut(p.stack, "\n")
	place, _, _ := strings.Cut(rest, "\n")
	return function + place + WithoutParticulars(p.message)
}

// catchPanic is to be deferred. The stack runs from the panic down to this package.
func catchPanic(err *error) {
	value := recover()
	if value == nil {
		return
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	var stack strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.Contains(frame.Function, thisPackage) {
			break
		}
		if !strings.HasPrefix(frame.Function, "runtime.") {
			fmt.Fprintf(&stack, "%s\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
		}
	}
	*err = &panicked{fmt.Sprint(value), stack.String()}
}

const thisPackage = "objcspec/props/internal/search."

type hang struct {
	timeout time.Duration
	stack   string
}

func (h *hang) Error() string       { return fmt.Sprintf("it hung: no result after %v", h.timeout) }
func (h *hang) FailureKind() string { return Hung }

// stackOfNewestChild is the stack of the goroutine that this one started last.
func stackOfNewestChild() string {
	dump := make([]byte, 4<<20)
	goroutines := strings.Split(string(bytes.TrimSpace(dump[:runtime.Stack(dump, true)])), "\n\n")
	// Each begins "goroutine 7 [running]:", and the caller's comes first.
	idOf := func(stack string) int {
		number, _, _ := strings.Cut(strings.TrimPrefix(stack, "goroutine "), " ")
		id, _ := strconv.Atoi(number)
		return id
	}
	startedHere := fmt.Sprintf(" in goroutine %d\n", idOf(goroutines[0]))
	newest := ""
	for _, stack := range goroutines {
		if strings.Contains(stack, startedHere) && strings.Contains(stack, thisPackage) && idOf(stack) > idOf(newest) {
			newest = stack
		}
	}
	return newest[:strings.LastIndex(newest[:max(0, strings.Index(newest, thisPackage))], "\n")+1]
}
