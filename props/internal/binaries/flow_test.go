package binaries

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// flowPrelude has functions that the optimizer cannot see through. Every loop ends, as more runs out.
const flowPrelude = `#import <Foundation/Foundation.h>
static volatile long fuel, kept;
static long global;
__attribute__((noinline)) long more(void) { fuel = fuel - 1; return fuel > 0; }
__attribute__((noinline)) long pass(long n) { kept = n; return kept; }
__attribute__((noinline)) void bump(long *n) { *n = *n + 1; }
`

// flowWriter draws C with loops, jumps and arithmetic, of which the generators of programs have little.
type flowWriter struct{ *rapid.T }

func (w flowWriter) oneOf(forms ...string) string { return rapid.SampledFrom(forms).Draw(w.T, "form") }

// expand replaces each capital letter of a form with something drawn.
func (w flowWriter) expand(form string, depth int, inLoop bool) string {
	var text strings.Builder
	for _, c := range form {
		switch c {
		case 'V':
			text.WriteString(w.oneOf("a", "b", "c", "global"))
		case 'K':
			text.WriteString(w.oneOf("0", "1", "2", "3", "7", "12", "-1", "-5"))
		case 'E':
			text.WriteString(w.expand(w.oneOf("V", "K", "V + K", "V - V", "V * 3", "V & 6", "(V & 15) << 2", "V ^ V", "V | K", "pass(V)", "T ? V : K"), depth, inLoop))
		case 'T':
			text.WriteString(w.expand(w.oneOf("V < K", "V == V", "V & 1", "V != K", "V >= V", "!V", "(V > K && V < 9)", "(V == K || pass(V) > V)"), depth, inLoop))
		case 'B', 'R':
			for range rapid.IntRange(1, 3).Draw(w.T, "statements") {
				text.WriteString(w.statement(depth+1, inLoop || c == 'R') + "\n")
			}
		case 'P':
			text.WriteString(`NSLog(@"%ld %ld %ld %ld", a, b, c, global);`)
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (w flowWriter) statement(depth int, inLoop bool) string {
	forms := []string{"V = (E) & 63;", "P", "{ long t = a; a = b; b = t; }", "bump(&c);", "if (T) goto done;", "if (T) return a;"}
	if inLoop {
		forms = append(forms, "if (T) break;", "if (T) continue;")
	}
	if depth < 4 {
		forms = slices.Concat([]string{
			"if (T) {B}", "if (T) {B} else {B}", "while (more() && T) {R}", "for (long i = 0; i < (V & 3); i = i + 1) { if (!more()) break; b = b + i; R}",
			"switch (V & 7) { case 0: P break; case 1: a = 5; case 2: bump(&c); break; case 3: b = pass(a); break; case 4: more(); break; default: B}",
		}, forms)
	}
	return w.expand(w.oneOf(forms...), depth, inLoop)
}

var flowBodies = rapid.Custom(func(t *rapid.T) string { return flowWriter{t}.expand("B B done: P return b;", 0, false) })

func TestControlFlowReadsBack(t *testing.T) {
	suite.OnlyInCampaign(t)
	const functions = 12
	count, exact := 0, 0
	for round := range 1 + *readBack/8 {
		text := flowPrelude
		for i := range functions {
			text += fmt.Sprintf("long f%d(long a, long b) { long c = 2; fuel = 12; global = 1;\n%s\n}\n", i, flowBodies.Example(round*functions+i))
		}
		recorded, err := source.Read("flow.m", strings.NewReader(text))
		require.NoError(t, err)
		w := newWorkshop(t, iPhone)
		for _, flags := range []string{"-O0", "-O2", "-Oz"} {
			// A function is recovered only if something leads to it.
			w.compileWithFoundation(text+"void *all[] = {f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11};\nint main(void) { return !all[pass(0)]; }", flags)
			binary := read(t, w.path("code.o"), macho.Options{}).Program
			for i := range functions {
				calls := callsOf(fmt.Sprint("f", i))
				want, got := logOf(t, recorded[0].Program.WithMain(calls...)), logOf(t, binary.WithMain(calls...))
				count++
				if !slices.ContainsFunc(got, func(line string) bool { return strings.HasPrefix(line, notKnown) || strings.Contains(line, "?") }) {
					exact++
					require.Equal(t, want, got, "f%d with %s:\n%s\nwas read as\n%s", i, flags, text, binary.Source())
				}
			}
		}
	}
	t.Logf("%d of %d functions met nothing unknown, and all of those agree with their source", exact, count)
	assert.GreaterOrEqual(t, 100*exact, 90*count)
}

func callsOf(function string) (calls []model.Stmt) {
	for _, args := range [][2]model.Number{{0, 0}, {1, 2}, {3, 1}, {4, 4}, {10, 7}} {
		calls = append(calls, model.Do{Expr: model.CallOf("NSLog", model.String("%ld"), model.CallOf(function, args[0], args[1]))})
	}
	return calls
}
