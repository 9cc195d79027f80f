package binaries

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// drawnMember is an object file with a function of its own, and a constructor that shows it was linked.
type drawnMember struct {
	name, source string
	ld64.Object
}

// drawMembers makes object files that have a class, a category or neither, and call each other.
func drawMembers(random *rand.Rand, count int) []drawnMember {
	members := make([]drawnMember, count)
	for i := range members {
		m := &members[i]
		m.name, m.Defines = fmt.Sprint("m", i), []string{fmt.Sprint("_f", i)}
		callee := random.IntN(2 * count)
		m.Uses = []string{fmt.Sprint("_f", callee)}
		m.source = fmt.Sprintf("void f%d(void); static volatile int never; void f%d(void) { if (never) f%[1]d(); } __attribute__((constructor)) static void m%[2]d(void) {}\n", callee, i)
		// Every third has a variable, and every other a common symbol that a variable may override.
		if shared := 3 * random.IntN(count/2); i%3 == 0 {
			m.source += fmt.Sprintf("int v%d = 1;\n", i)
			m.Variables = []string{fmt.Sprint("_v", i)}
			m.Defines = append(m.Defines, m.Variables...)
		} else if i%2 == 0 {
			m.source += fmt.Sprintf("__attribute__((common)) int v%d;\n", shared)
			m.Common = []string{fmt.Sprint("_v", shared)}
		}
		switch i % 4 {
		case 0:
			m.source += fmt.Sprintf("@interface C%d : NSObject @end @implementation C%[1]d + (void)load {} @end", i)
			m.Defines = append(m.Defines, fmt.Sprint(ld64.ClassPrefix, "C", i))
		case 1:
			m.source += fmt.Sprintf("@implementation NSObject (K%d) + (void)load {} @end", i)
			m.Extends = true
		}
	}
	return members
}

func constructorsIn(trace []string) []string {
	return slices.DeleteFunc(slices.Clone(trace), func(line string) bool { return !strings.HasPrefix(line, "constructor ") })
}

// The rule is held against what two real linkers link, and the reader against
// the same rule. lld takes members in the order in which it finds them, and ld64 in the rule's.
// Only ld64 seeks members that override a common symbol.
func TestMembersAreChosenAsLinkersChooseThem(t *testing.T) {
	suite.OnlyInCampaign(t)
	random := rand.New(rand.NewPCG(1, 2))
	w, pool := newWorkshop(t, mac), drawMembers(random, 12)
	sources := map[string]string{"main": "void f2(void), f4(void); int main(void) { f2(); f4(); }"}
	for _, m := range pool {
		sources[m.name] = m.source
	}
	w.compile(sources)
	leftOut, overriding := 0, 0
	for round := range 36 {
		random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		flag, cut := []string{"", "-ObjC", "-all_load"}[round%3], 1+random.IntN(len(pool)-2)
		groups := [][]drawnMember{pool[:cut], pool[cut : len(pool)-1]}
		archives, inputs := make([]ld64.Archive, len(groups)), []string{w.path("main.o")}
		hidden := false
		for a, group := range groups {
			var objects []string
			common := map[string]bool{}
			for _, m := range group {
				// Unlike Apple's ranlib, llvm-ar lists common symbols, and one hides a later variable from ld64.
				if m.Variables != nil && common[m.Variables[0]] {
					m.Variables, hidden = nil, true
				} else if m.Common != nil {
					common[m.Common[0]] = true
				}
				archives[a].Members, objects = append(archives[a].Members, m.Object), append(objects, m.name+".o")
			}
			archives[a].Force = flag == "-all_load"
			inputs = append(inputs, w.archive(fmt.Sprintf("lib%d.a", a), "darwin", objects...))
		}
		var want []string
		for _, m := range ld64.Members(archives, flag == "-ObjC", []string{"_f2", "_f4"}) {
			want = append(want, "constructor "+groups[m.Archive][m.Index].name)
		}
		leftOut += len(pool) - 1 - len(want)

		for a := range archives {
			for i := range archives[a].Members {
				archives[a].Members[i].Common = nil
			}
		}
		withoutCommon := ld64.Members(archives, flag == "-ObjC", []string{"_f2", "_f4"})
		overriding += len(want) - len(withoutCommon)
		if len(withoutCommon) == len(want) {
			w.link("lld", flag+" main.o lib0.a lib1.a")
			assert.ElementsMatch(t, want, constructorsIn(launch(t, read(t, w.path("lld"), macho.Options{}))), "lld %s, round %d", flag, round)
		}
		w.linkByLD64("ld64", flag+" main.o lib0.a lib1.a")
		linked := launch(t, read(t, w.path("ld64"), macho.Options{}))
		require.Equal(t, strings.Join(want, "\n"), strings.Join(constructorsIn(linked), "\n"), "ld64 %s, round %d", flag, round)
		if flag != "" && !hidden {
			assert.Equal(t, linked, launch(t, readAll(t, macho.Options{AllLoad: flag == "-all_load"}, inputs...)), "%s, round %d", flag, round)
		}
	}
	assert.NotZero(t, leftOut)
	assert.NotZero(t, overriding)
}
