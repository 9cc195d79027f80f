package native

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// Failure is the error of a program that a toolchain did not run to its end.
type Failure struct {
	Kind FailureKind
	// Command failed, and Status says how, such as "signal: aborted".
	Command, Status string
	// Output is the start of all that the command printed, but for the trace.
	Output string
	// Trace is what the program printed before it failed.
	Trace model.Trace
}

// FailureKind tells the ways of failing apart.
type FailureKind uint8

// The kinds of failure.
const (
	BuildFailed FailureKind = iota // a compiler or a linker failed, or ran out of time
	Crashed                        // the program died, or its exit status was not 0
	Hung                           // the program ran out of time, or printed without end
	Garbled                        // the program printed something that is no trace
)

func (k FailureKind) String() string {
	return [...]string{"the build failed", "the program crashed", "the program hung", "the program printed no trace"}[k]
}

// FailureKind makes f a [props.KindedError], so that shrinking keeps its kind.
func (f *Failure) FailureKind() string {
	if f.Kind == Hung {
		return props.Hung
	}
	return f.Kind.String()
}

// noise matches what a shell or a compiler's driver says of any failure, and what malloc
// says of a broken heap, which differs from run to run.
var noise = regexp.MustCompile(`^(Segmentation fault|Aborted|Illegal instruction|Bus error|Trace/breakpoint trap|Killed|Terminated|Floating point exception)|` +
	`^(free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\)|^(double free|corrupted )|with incorrect signature|linker command failed|ld returned|generated\.$|^\s|^$`)

// preamble matches the place of a failed assertion, or of a compiler's error.
var preamble = regexp.MustCompile(`^.*: (Assertion |undefined )|^.*error: `)

// Complaint is the last thing that the runtime said, or the first that a compiler did.
func (f *Failure) Complaint() string {
	lines := slices.DeleteFunc(strings.Split(f.Output, "\n"), noise.MatchString)
	if f.Kind == BuildFailed {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			return !strings.Contains(line, "error") && !strings.Contains(line, "undefined")
		})
		slices.Reverse(lines)
	}
	if len(lines) == 0 || f.Kind == Hung || f.Kind == Garbled {
		return ""
	}
	return preamble.ReplaceAllString(lines[len(lines)-1], "$1")
}

func (f *Failure) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s (%s): %.400s\n%s", f.Kind, f.Status, f.Command, f.Output))
}
