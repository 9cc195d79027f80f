package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// largeProgram has hierarchies 20 deep, compiled from the bottom up. Each class
// has +load, +initialize and a method that main calls, and every fourth has a
// category that overrides it. It is written as text to keep this process small,
// since a child's peak memory starts from its parent's.
func largeProgram(b *testing.B, classes int, trace string) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "large.json"))
	require.NoError(b, err)
	w := bufio.NewWriter(file)
	fmt.Fprint(w, `{"images": [{"files": [{}`)
	for i := range classes {
		super := "NSObject"
		if i%20 != 19 {
			super = fmt.Sprint("Class", i+1)
		}
		fmt.Fprintf(w, `, {"name": "Class%d.m", "defs": [{"class": "Class%[1]d", "super": %q, "methods": [{"sel": "+load"}, {"sel": "+initialize"}, {"sel": "-run"}]}]}`, i, super)
		if i%4 == 0 {
			fmt.Fprintf(w, `, {"name": "Class%d+One.m", "defs": [{"class": "Class%[1]d", "category": "One", "methods": [{"sel": "+load"}, {"sel": "-run"}]}]}`, i)
		}
	}
	fmt.Fprint(w, `]}], "main": [{"op": "once"}`)
	for i := range classes {
		fmt.Fprintf(w, `, {"op": "send", "to": "Class%d", "sel": "-run"}`, i)
	}
	fmt.Fprint(w, "]")
	if trace != "" {
		fmt.Fprintf(w, `, "trace": ["%s"]`, strings.ReplaceAll(trace, "\n", `", "`))
	}
	fmt.Fprint(w, "}")
	require.NoError(b, w.Flush())
	require.NoError(b, file.Close())
	return file.Name()
}

// BenchmarkScale runs the built command on 10,000 and on 100,000 classes.
func BenchmarkScale(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "objcspec")
	require.NoError(b, exec.Command("go", "build", "-o", binary, ".").Run())
	inputs := map[string][]string{}
	for _, classes := range []int{10_000, 100_000} {
		program := largeProgram(b, classes, "")
		trace, err := exec.Command(binary, "run", program).Output()
		require.NoError(b, err)
		inputs["run"], inputs["verify"] = append(inputs["run"], program), append(inputs["verify"], largeProgram(b, classes, string(trace)))
	}
	rows := [][]string{{"command", "times as long", "peak memory"}}
	for _, command := range []string{"run", "verify"} {
		b.Run(command, func(b *testing.B) {
			var took [2]time.Duration
			var peakKiB int64
			for b.Loop() {
				// One pair of runs is at the mercy of the short one's noise.
				for turn := range 10 {
					size := turn % 2
					process, start := exec.Command(binary, command, inputs[command][size]), time.Now()
					// What a developer has set for the go command is not what users get.
					process.Env = append(os.Environ(), "GOGC=", "GOMEMLIMIT=")
					require.NoError(b, process.Run())
					took[size] += time.Since(start)
					peakKiB = max(peakKiB, int64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
				}
			}
			ratio, peak := took[1].Seconds()/took[0].Seconds(), float64(peakKiB)*1024/1e6
			b.ReportMetric(ratio, "times-as-long")
			b.ReportMetric(peak, "peak-MB")
			rows = append(rows, []string{"`" + command + "`", fmt.Sprintf("%.1f", ratio), fmt.Sprintf("%.0f MB", peak)})
		})
	}
	if suite.Updating() {
		suite.Section(b, "docs/figures.md", "scale", manual.Table(rows...))
	}
}
