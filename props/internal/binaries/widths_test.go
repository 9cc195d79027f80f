package binaries

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// widthPrelude has a struct whose fields share words, and ways to it that the optimizer cannot see through.
const widthPrelude = `#define APART __attribute__((noinline))
#ifdef __APPLE__
void NSLog(id, ...);
#define show(n) NSLog(@"%ld", (long)(n))
#else
int printf(const char *, ...);
#define show(n) printf("log %ld\n", (long)(n))
#endif
struct S { signed char a; unsigned char b; short c; unsigned d; long e; int f; unsigned short g; } global, copy;
int table[5] = {1, -2, 3, -4, 5};
static volatile long kept;
APART long pass(long n) { kept = n; return kept; }
APART void scramble(struct S *s) { s->b += s->a; s->c ^= s->d; s->f = s->f * 3 + s->g; s->g--; }
APART void bump(int *n) { *n += 1000000007; }
APART void clear(struct S *s) { s->a = s->b = 1; s->c = 2; }
`

// widthWriter draws C in which the width and the sign of each number count.
type widthWriter struct{ *rand.Rand }

func (w widthWriter) oneOf(forms ...string) string { return forms[w.IntN(len(forms))] }

// expand replaces each capital letter of a form with something drawn.
func (w widthWriter) expand(form string, depth int) string {
	var text strings.Builder
	for _, c := range form {
		switch {
		case c == 'V':
			text.WriteString(w.expand(w.oneOf("i", "u", "h", "b", "l", "n", "global.F", "p->F", "local.F", "table[n & 3]"), depth))
		case c == 'F':
			text.WriteString(w.oneOf("a", "b", "c", "d", "e", "f", "g"))
		case c == 'T':
			text.WriteString(w.oneOf("signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "unsigned long"))
		case c == 'E' && depth > 1:
			text.WriteString(w.expand(w.oneOf("V", "V", "V", "3", "-77", "4000000000u", "0x123456789a"), depth))
		case c == 'E':
			text.WriteString(w.expand(w.oneOf("(E + E)", "(E - E)", "(E * E)", "(E ^ E)", "(E & E)", "(E | E)", "(T)E", "(T)pass(E)", "(E < E)", "(E >= E)", "(E == E)",
				"(E >> 3)", "((unsigned)E << 9)", "(E >> (n & 15))", "(E / ((u & 255) + 1))", "((unsigned)E % 1000)", "~E", "(E ? E : E)"), depth+1))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (w widthWriter) function(name string) string {
	body := "int i = pass(-2000000000); unsigned u = pass(4000000000); short h = pass(-3); unsigned char b = pass(200); long l = pass(-5); unsigned long n = pass(-7);\n" +
		"struct S local = {-1, 2, -3, 4, -5, 6, 7}; global = local; table[(n & 3) + 1] = 9;\n"
	for range 8 {
		body += w.expand(w.oneOf("V = E;", "V = E;", "V = E;", "V += E;", "if (E) V = E;", "show(E);", "scramble(p);", "scramble(&local);", "clear(p);", "bump(&global.f);", "bump(&i);", "copy = *p; show(copy.F);"), 0) + "\n"
	}
	for _, v := range strings.Fields("i u h b l n global.b global.c global.f local.b local.c local.f table[4]") {
		body += "show(" + v + "); "
	}
	return "APART void " + name + "(struct S *p) {\n" + body + "\n}\n"
}

// The same C runs on this machine, and is read back from arm64.
func TestWidthsAndFieldsReadBack(t *testing.T) {
	writer, w := widthWriter{rand.New(rand.NewPCG(3, 4))}, newWorkshop(t, iPhone)
	text, calls := widthPrelude, ""
	for i := range suite.Size(8, *readBack) {
		text += writer.function(fmt.Sprint("f", i))
		calls += fmt.Sprintf("table[0] = table[1] = table[2] = table[3] = table[4] = -1; f%d(pass(1) ? &global : &copy); show(%d);\n", i, endOfFunction)
	}
	text += "int main(void) {\n" + calls + "}\n"
	w.write("host.c", text)
	w.run("clang-19", "-w", "-fwrapv", "host.c", "-o", "host")
	printed, err := exec.CommandContext(t.Context(), w.path("host")).Output()
	require.NoError(t, err)
	byFunction := func(lines string) []string { return strings.Split(lines, fmt.Sprint("log ", endOfFunction)) }
	want, count, exact := byFunction(string(printed)), 0, 0
	for _, flags := range []string{"-O0", "-O2", "-Oz"} {
		w.compileWithFoundation(text, flags+" -fwrapv")
		lines := logOf(t, read(t, w.path("code.o"), macho.Options{}).Program)
		got := byFunction(strings.Join(lines, "\n") + "\n")
		require.Len(t, got, len(want), flags)
		for i := range want {
			if count++; !strings.Contains(got[i], notKnown) && !strings.Contains(got[i], "?") {
				exact++
				_, function, _ := strings.Cut(text, fmt.Sprintf("APART void f%d(", i))
				function, _, _ = strings.Cut(function, "APART")
				assert.Equal(t, want[i], got[i], "f%d with %s:\n%s", i, flags, function)
			}
		}
	}
	t.Logf("%d of %d functions met nothing unknown, and all of those agree with this machine", exact, count)
	assert.GreaterOrEqual(t, 100*exact, 75*count)
}

const endOfFunction = 123456789

func TestAFieldIsOnePlaceByNameAndThroughAPointer(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		@interface UIViewController : NSObject @end
		@interface UITableViewController : UIViewController @end
		struct S { int a; int on; } g;
		__attribute__((noinline)) void set(struct S *s) { s->on = 1; }
		@implementation UITableViewController (Tracking)
		+ (void)load {
			set(&g);
			if (g.on) method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewWillAppear:)), class_getInstanceMethod(self, @selector(acme_viewWillAppear:)));
		}
		- (void)acme_viewWillAppear:(BOOL)animated { [self acme_viewWillAppear:animated]; }
		@end`, "-O0")
	report, err := audit.App(t.Context(), read(t, w.path("code.o"), macho.Options{}), audit.Options{})
	require.NoError(t, err)
	assert.NotEmpty(t, report.Findings)
}

func TestAStorePastAGuessedEndIsNotSilent(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		static struct S { long a, b, c; } g;
		void keep(long *);
		__attribute__((noinline)) void set(struct S *s) { s->c = 7; }
		int main(void) { keep(&g.b); set(&g); NSLog(@"%ld", g.c); }`, "-Os")
	w.link("stripped", "code.o")
	assert.Equal(t, []string{"log 7"}, logOf(t, read(t, w.path("stripped"), macho.Options{}).Program))
	w.run("llvm-strip-19", "stripped")
	said := func(p model.Program) bool {
		lines := logOf(t, p)
		return slices.Contains(lines, "log 7") || strings.Contains(strings.Join(lines, "\n"), notKnown)
	}
	assert.True(t, said(read(t, w.path("stripped"), macho.Options{}).Program))
}

func TestAStoreAtAPlaceThatIsNotKnownIsNotLost(t *testing.T) {
	w := newWorkshop(t, iPhone)
	// The compiler divides by a multiplication that is not modelled.
	w.compileWithFoundation(widthPrelude+"int main(void) { table[(unsigned long)pass(9) % 5] = 7; show(pass(table[4])); }", "-O2")
	assert.Equal(t, []string{"log ?"}, logOf(t, read(t, w.path("code.o"), macho.Options{}).Program))
}
