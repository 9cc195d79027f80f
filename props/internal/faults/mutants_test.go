package faults

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

// fate is what became of a mutant.
type fate string

const (
	killed    fate = "killed"    // a named invariant rejected it
	survived  fate = "survived"  // it changed a trace, and none did
	unchanged fate = "unchanged" // it changed no trace
	broken    fate = "broken"    // it changed no trace, but made the interpreter panic or hang
)

// result is a fate, with the invariant that killed or the program that changed.
type result struct {
	fate   fate
	detail string
}

// trialVariable gives a child process the numbers of the mutants to try.
const trialVariable = "OBJCSPEC_TRIAL"

// TestMutants measures the mutation score. OBJCSPEC_MUTATE is a regular
// expression that chooses mutants by their description; "." takes all.
func TestMutants(t *testing.T) {
	if runPatched != nil {
		tryMutants(t, strings.Fields(os.Getenv(trialVariable)))
		return
	}
	pattern := os.Getenv("OBJCSPEC_MUTATE")
	if pattern == "" {
		t.Skip("set OBJCSPEC_MUTATE=. to measure the mutation score")
	}
	chosen, err := regexp.Compile(pattern)
	require.NoError(t, err)
	planted, err := newPlanting(referenceSource(t))
	require.NoError(t, err)
	mutants := mutantsOf(t, planted.source)
	require.Less(t, len(mutants), maxMutants)
	planted.plantMutants(mutants)
	var numbers []string
	for i, m := range mutants {
		if chosen.MatchString(m.String()) {
			numbers = append(numbers, strconv.Itoa(i+1))
			t.Logf("mutant %d is %s", i+1, m)
		}
	}
	results := runTrials(t, buildPatched(t, planted), numbers)

	counts := map[fate]int{}
	var survivors []mutant
	for i, m := range mutants {
		r, tried := results[strconv.Itoa(i+1)]
		if !tried {
			continue
		}
		counts[r.fate]++
		if r.fate == survived {
			assert.NotEmpty(t, reasonFor(m), "%s survives %s, and has no reason in survivors_test.go", m, r.detail)
			survivors = append(survivors, m)
		}
	}
	changing := counts[killed] + counts[survived]
	summary := fmt.Sprintf("Of %d mutants that change a trace, named invariants kill %d (%.1f%%).", changing, counts[killed], 100*float64(counts[killed])/float64(changing))
	rest := fmt.Sprintf("Another %d change no trace, and %d only make the interpreter panic or hang.", counts[unchanged], counts[broken])
	t.Log(summary, rest)
	if len(numbers) == len(mutants) {
		assert.GreaterOrEqual(t, 10*counts[killed], 9*changing, "the score is below 90%")
		suite.Section(t, "docs/faults.md", "mutants", summary+"\n"+rest+"\n\n"+listByReason(survivors))
	}
}

// listByReason gives each reason once, with its survivors below it, a line for each function.
func listByReason(survivors []mutant) string {
	var list strings.Builder
	for _, r := range reasons {
		item, function := "", ""
		for _, m := range survivors {
			switch {
			case reasonFor(m) != r.reason:
			case m.function == function:
				item += "; " + m.what
			default:
				item, function = item+"\n  - `"+m.function+"`: "+m.what, m.function
			}
		}
		if item != "" {
			fmt.Fprintf(&list, "- %s%s\n", r.reason, item)
		}
	}
	return list.String()
}

var resultLine = regexp.MustCompile(`(?m)^mutant (\d+) (\w+) (.*)$`)

// runTrials starts the binary again after each mutant that ends its process. The
// last line that a mutant has printed is its result.
func runTrials(t *testing.T, binary string, numbers []string) map[string]result {
	results := map[string]result{}
	for len(results) < len(numbers) {
		done := len(results)
		trial := exec.CommandContext(t.Context(), binary, "-test.run", "^"+t.Name()+"$")
		trial.Env = append(os.Environ(), trialVariable+"="+strings.Join(numbers[done:], " "))
		var output strings.Builder
		trial.Stdout = io.MultiWriter(&output, t.Output())
		err := trial.Run()
		for _, line := range resultLine.FindAllStringSubmatch(output.String(), -1) {
			results[line[1]] = result{fate(line[2]), line[3]}
		}
		require.Greater(t, len(results), done, "the trial did not begin: %v", err)
	}
	return results
}
