package cvalues

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/suite"
)

var firstSeed = flag.Uint64("first-seed", 0, "the seed of the first program")

const separator = "next program\n"

// onGCC runs the programs in one process, in which each has names of its own.
func onGCC(t *testing.T, programs []string) (outputs []string) {
	gcc, binary := suite.Tool(t, "gcc", "gcc"), filepath.Join(t.TempDir(), "all")
	var text, calls strings.Builder
	for i, program := range programs {
		for name := range strings.FieldsSeq("Level Low High Inner Outer Element shared narrow half small changed poke show main") {
			fmt.Fprintf(&text, "#undef %s\n#define %[1]s %[1]s%d\n", name, i)
		}
		text.WriteString(program)
		fmt.Fprintf(&calls, "main%d(); printf(%q);\n", i, separator)
	}
	compile := exec.CommandContext(t.Context(), gcc, "-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-x", "c", "-", "-o", binary)
	compile.Stdin = strings.NewReader(prelude + text.String() + "#undef main\nint main(void) {\n" + calls.String() + "}\n")
	out, err := compile.CombinedOutput()
	require.NoError(t, err, "%.3000s", out)
	out, err = exec.CommandContext(t.Context(), binary).Output()
	require.NoError(t, err)
	return strings.Split(string(out), separator)
}

func onModel(t *testing.T, text string) (model.Program, string) {
	read, err := source.Read("c.m", strings.NewReader(text))
	require.NoError(t, err, text)
	trace, err := objc4.Run(t.Context(), read[0].Program)
	require.NoError(t, err, text)
	return read[0].Program, strings.Join(trace.Logs(), "\n") + "\n"
}

func TestTheModelPrintsWhatGCCPrints(t *testing.T) {
	programs := make([]string, suite.Size(15, 100))
	for i := range programs {
		programs[i] = program(*firstSeed + uint64(i))
	}
	for i, want := range onGCC(t, programs)[:len(programs)] {
		t.Run(fmt.Sprint("seed ", *firstSeed+uint64(i)), func(t *testing.T) {
			p, got := onModel(t, prelude+programs[i])
			require.Equal(t, want, got, programs[i])
			_, got = onModel(t, p.Source())
			require.Equal(t, want, got, "printed as:\n%s", p.Source())
		})
	}
}
