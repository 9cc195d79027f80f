// Package cvalues tests the model's C against GCC, on generated programs.
package cvalues

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The programs are defined for GCC with -fwrapv: they divide by no zero, shift
// within the width, and convert only small floating numbers to integers. No
// expression has an effect but the outermost, as the order of operands is open.

var (
	integerTypes = []string{
		"_Bool", "char", "signed char", "unsigned char", "short", "unsigned short int", "int", "unsigned", "long", "long unsigned", "long long",
		"int8_t", "uint16_t", "uint32_t", "int64_t", "size_t", "enum Level",
	}
	integerLiterals = []string{
		"0", "1", "2", "7", "-1", "-129", "127", "255", "300", "65535", "70000", "2147483647", "2147483648", "0x7fffffff", "0x80000000", "0xffffffff",
		"4294967296", "0x100000005", "0xffffffffffffffff", "3u", "-1u", "5L", "1UL", "017", "'a'", `'\xf0'`, "High", "INT_MIN", "sizeof(Outer)", "sizeof b",
	}
	floatLiterals = []string{"0.0", "0.1", "0.1f", "-2.5", "1e3", "16777217.0", "3.f", "1e-7", "0x1p4"}

	integerPlaces = []string{"a", "b", "c", "row[0]", "row[2]", "(*at)", "at[1]", "grid[1][2]", "s.n", "t.n", "o.in.n", "o.row[1]", "p->in.n", "(*p).list[1].n", "flags.low", "flags.mid"}
	floatPlaces   = []string{"f", "d", "s.x", "o.in.x", "p->list[0].x"}
	structPlaces  = []string{"s", "t", "o.in", "p->list[0]", "o.list[1]", "shared"}
)

type writer struct {
	*rand.Rand
	depth int
}

func pick[T any](w *writer, choices ...T) T { return choices[w.IntN(len(choices))] }

// fill replaces each $ and a letter by a part of that kind.
func (w *writer) fill(template string) string {
	before, after, found := strings.Cut(template, "$")
	if !found {
		return template
	}
	return before + w.part(after[0]) + w.fill(after[1:])
}

func (w *writer) part(kind byte) string {
	switch kind {
	case 'T':
		return pick(w, integerTypes...)
	case 'k':
		return pick(w, integerLiterals[:len(integerLiterals)-1]...)
	case 'I':
		return pick(w, integerPlaces...)
	case 'F':
		return pick(w, floatPlaces...)
	case 'S':
		return pick(w, structPlaces...)
	case 'o':
		return pick(w, "+", "-", "*", "&", "|", "^")
	case 'c':
		return pick(w, "==", "!=", "<", "<=", ">", ">=")
	case 'w':
		return pick(w, "", "", "-", "+", "0", " ", "#", "+0") + pick(w, "", "", "1", "6", "12") + pick(w, "", "", ".0", ".3", ".10")
	case 'i':
		return w.expression(integerPlaces, integerLiterals,
			"($i $o $i)", "($i $c $i)", "($x $c $i)", "($i / (($i & 15) + 1))", "($i % (($i & 15) + 3u))", "($i / -7)", "($i << ($i & 15))", "($i >> ($i & 31))",
			"(($T)$i)", "(- $i)", "(~$i)", "(!$i)", "(!$x)", "($i ? $i : $i)", "($i && $x)", "($i || $i)", "narrow($i)", "(($T)small($x))", "changed($S).n", "sizeof($i + 0)")
	}
	return w.expression(floatPlaces, floatLiterals, "($x + $x)", "($x - $i)", "($i * $x)", "($x / 3)", "(- $x)", "((float)$x)", "((double)$i)", "((float)$i)", "($i ? $x : $i)", "half($i)")
}

func (w *writer) expression(places, literals []string, forms ...string) string {
	const deepest = 3
	if w.depth >= deepest || pick(w, false, false, true) {
		return pick(w, pick(w, places, places, literals)...)
	}
	w.depth++
	defer func() { w.depth-- }()
	return w.fill(pick(w, forms...))
}

var statements = []string{
	"$I = $i;", "$I = $i;", "$I $o= $i;", "$I >>= 3;", "$I = small($x);", "$F = small($x);", "$F = $i;", "$F += small($x);", "$F *= 0.5;", "$I /= 3;",
	"$I++;", "--$I;", "$F--;", `printf("%ld\n", (long)$I++);`, `printf("%ld\n", (long)($I = $i));`, `printf("%ld\n", (long)--$I);`,
	"$S = $S;", "$S = changed($S);", "poke(&$S);", "$S = (Inner){$i, small($x)};", "{ Outer copy = o; copy.in.n = $i; copy.row[1]++; show(copy.in); }",
	"{ Outer other = {.row = {$k}, .list[1].n = $k}; o = other; }", "{ Outer flat = {$k, 1.5, $k, $k, 3}; *p = flat; }",
	"at = row + ($i & 1);", `printf("%d %d\n", (int)(at - row), at < &row[1]);`,
	`printf("%ld %lu\n", (long)$i, (unsigned long)$i);`, `printf("%ld\n", (long)$i);`, `printf("%.17g\n", $x);`,
	`printf("[%$wd] [%$wx] [%$wlo] [%hhu] [%hd]\n", (int)$i, (unsigned)$i, (unsigned long)$i, (int)$i, (int)$i);`,
	`printf("[%$wf] [%$we] [%$wg]\n", small($x), small($x), small($x));`, `printf("[%*.*s]\n", (int)($i % 9), 2, text);`,
	`printf("%d ", snprintf(text, sizeof text, "%s%ld", "n=", (long)$i)); puts(text);`, `strcpy(text, "abc"); text[1] = 'a' + ($i & 7); strcat(text, "xy");`,
	`printf("%zu %d %s\n", strlen(text), strcmp(text, "abc") < 0, strchr("setName:", 'N') + 1);`,
	`{ unsigned h = 5; for (const unsigned char *c = (const unsigned char *)"h\xe9llo"; *c; c++) h = h * 33 + *c; printf("%u\n", h); }`,
	`switch ($i & 3) { case 0: puts("zero"); case 1: puts("low"); break; default: puts("high"); }`,
	`if ($i $c $i) puts("yes"); else puts("no");`, `{ int n = 0; for ($T i = $i; i != 3 && n < 9; i += 50) n++; printf("%d\n", n); }`,
}

const prelude = `#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
`

const frame = `enum Level { Low = 1, High = 100 };
typedef struct { $T n; double x; } Inner;
typedef struct { Inner in; $T row[2]; Inner list[2]; } Outer;
static Inner shared = {7, 0.5};
static $T narrow($T n) { return n * 3; }
static float half(float x) { return x / 2; }
static double small(double x) { return x >= 0 && x < 100 ? x : 1.5; }
static Inner changed(Inner s) { s.n += 77; return s; }
static void poke(Inner *s) { s->x += 1; s->n ^= $k; }
static void show(Inner s) { printf("%ld %g\n", (long)s.n, s.x); }
typedef $T Element;
int main(void) {
    $T a = $k; $T b = $k; $T c = $k;
    float f = 0.3; double d = -1.25;
    Element row[3] = {$k, $k}, *at = row; $T grid[2][3] = {{1}, {2, 3, $k}};
    Inner s = {$k, 2}, t = {.x = 4}; Outer o = {{$k}}, *p = &o;
    struct { unsigned low : 3; int mid : 5; } flags = {0};
    char text[8] = "abc";
`

// program is the text after the prelude.
func program(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	var text strings.Builder
	text.WriteString(w.fill(frame))
	for range 40 {
		fmt.Fprintln(&text, "   ", w.fill(pick(w, statements...)))
	}
	for _, place := range integerPlaces {
		fmt.Fprintf(&text, "    printf(\"%s %%ld\\n\", (long)%[1]s);\n", place)
	}
	return text.String() + "    show(s); show(t); show(o.in); show(shared); printf(\"%.9g %.17g\\n\", f, d);\n    return 0;\n}\n"
}
