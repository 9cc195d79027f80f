package objc4_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// queueProgram draws C that uses queues, a group and a semaphore. It is the same for the model and for clang.
type queueProgram struct {
	*rand.Rand
	said, budget int
}

func (g *queueProgram) statements() (code string) {
	for n := 1 + g.IntN(3); n > 0; n-- {
		g.said++
		code += fmt.Sprintf("SAY(%d); ", g.said)
		if g.budget == 0 {
			continue
		}
		g.budget--
		queue := []string{"serial", "serial", "wide", "wide", "above", "global"}[g.IntN(6)]
		switch g.IntN(8) {
		case 0, 1, 2:
			code += "dispatch_group_async(all, " + queue + ", ^{ " + g.statements() + "}); "
		case 3:
			code += "dispatch_group_enter(all); dispatch_barrier_async(" + queue + ", ^{ " + g.statements() + "dispatch_group_leave(all); }); "
		case 4:
			code += "dispatch_sync(" + queue + ", ^{ " + g.statements() + "}); "
		case 5:
			code += "dispatch_barrier_sync(" + queue + ", ^{ " + g.statements() + "}); "
		case 6:
			code += "dispatch_semaphore_signal(turn); "
		default:
			code += "dispatch_group_async(all, " + queue + ", ^{ SAY(0); dispatch_semaphore_signal(turn); }); dispatch_semaphore_wait(turn, DISPATCH_TIME_FOREVER); "
		}
	}
	return code
}

const queueProgramStart = `static dispatch_queue_t serial, wide, above, global;
static dispatch_group_t all;
static dispatch_semaphore_t turn;
static void prepare(void) {
	serial = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL), wide = dispatch_queue_create("wide", DISPATCH_QUEUE_CONCURRENT);
	above = dispatch_queue_create_with_target("above", DISPATCH_QUEUE_SERIAL, serial), global = dispatch_get_global_queue(0, 0);
	all = dispatch_group_create(), turn = dispatch_semaphore_create(0);
}
`

// realStart makes threads overtake each other by chance. A program that takes half a second has deadlocked.
const realStart = `#include <dispatch/dispatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#define SAY(n) (usleep(random() % 2 * (random() % 500)), dprintf(1, "%d|", n))
`

// endings are how a real program dies. libdispatch traps at a deadlock that it can see.
var endings = map[string]string{"signal: alarm clock": "deadlock", "signal: illegal instruction": "crash", "signal: trace/breakpoint trap": "crash"}

// TestQueuesAgainstLibdispatch needs OBJCSPEC_LIBDISPATCH, a folder with the real library's lib and include, and clang.
func TestQueuesAgainstLibdispatch(t *testing.T) {
	prefix := os.Getenv("OBJCSPEC_LIBDISPATCH")
	if prefix == "" {
		t.Skip("set OBJCSPEC_LIBDISPATCH to compare with the real library")
	}
	const programs, runs = 150, 4
	var bodies []string
	cases := ""
	for seed := range programs {
		g := queueProgram{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), budget: 4}
		bodies = append(bodies, "prepare(); "+g.statements()+"dispatch_group_wait(all, DISPATCH_TIME_FOREVER);")
		cases += fmt.Sprintf("if (atoi(argv[1]) == %d) { %s }\n", seed, bodies[seed])
	}
	binary, lib := filepath.Join(t.TempDir(), "queues"), filepath.Join(prefix, "lib")
	compile := exec.Command("clang-19", "-fblocks", "-x", "c", "-", "-o", binary, "-I", filepath.Join(prefix, "include"), "-L", lib, "-Wl,-rpath,"+lib, "-ldispatch", "-lBlocksRuntime")
	compile.Stdin = strings.NewReader(realStart + queueProgramStart + "int main(int argc, char **argv) { srandom(getpid()); ualarm(500000, 0);\n" + cases + "}")
	output, err := compile.CombinedOutput()
	require.NoError(t, err, "%s", output)

	counts := map[string]int{}
	for i, body := range bodies {
		p := parse(t, "#define SAY(n) NSLog(@#n)\n"+queueProgramStart+"int main(void) { "+body+" }")
		for range runs {
			printed, err := exec.Command(binary, strconv.Itoa(i)).Output()
			ending := "end"
			if err != nil {
				ending = endings[strings.TrimSuffix(err.Error(), " (core dumped)")]
			}
			if !someScheduleGives(t, p, string(printed)+ending) {
				t.Errorf("no schedule gives %s%s (%v) for %s", printed, ending, err, body)
			}
			if counts[ending]++; ending == "deadlock" {
				break
			}
		}
	}
	t.Log(counts)
	require.Len(t, counts, 3, "runs must end in each of the three ways")
}

// someScheduleGives searches at random, going on from a part of the schedule that has got the farthest.
func someScheduleGives(t *testing.T, p model.Program, want string) bool {
	random := rand.New(rand.NewPCG(1, 0))
	var best []int
	for try, farthest := 0, 0; try < 20_000; try++ {
		choices, kept := []int{}, random.IntN(len(best)+1)
		process, err := objc4.Launch(context.Background(), p, objc4.Options{Valid: true, BranchesOnly: true, Schedule: func(_ bool, ready []string, _ int) int {
			if len(choices) < kept {
				choices = append(choices, best[len(choices)])
			} else {
				choices = append(choices, random.IntN(len(ready)))
			}
			return choices[len(choices)-1]
		}})
		require.NoError(t, err)
		trace, ending := process.Log().Trace, "end"
		if trace.Died() {
			ending, _, _ = strings.Cut(trace[len(trace)-1].String(), ":")
		}
		got, same := strings.Join(append(trace.Logs(), ending), "|"), 0
		if got == want {
			return true
		}
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		if same >= farthest {
			best, farthest = choices, same
		}
	}
	return false
}
