package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/ci"
)

// locator puts a place at its line if it is in source, and otherwise at the input that is
// named after its image, or at the first. A path below the working directory becomes relative.
func locator(inputs []string) ci.Locator {
	return func(p report.Place) ci.Location {
		if info, err := os.Stat(p.File); err == nil && info.Mode().IsRegular() {
			return ci.Location{Path: relative(p.File), Line: p.Line}
		}
		i := slices.IndexFunc(inputs, func(input string) bool { return p.Image != "" && stem(input) == stem(p.Image) })
		input := inputs[max(i, 0)]
		return ci.Location{Path: relative(displayName(input)), Line: lineInArchive(input, p)}
	}
}

func relative(path string) string {
	here, _ := os.Getwd()
	if below, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(below) {
		return below
	}
	return path
}

// lineInArchive is 0 unless the input holds several files, whose lines then count from its top.
func lineInArchive(input string, p report.Place) int {
	if p.Line == 0 {
		return 0
	}
	if text, _ := os.ReadFile(input); !strings.Contains(string(text), "\n-- ") && !strings.HasPrefix(string(text), "-- ") {
		return 0
	}
	return p.Line
}

// stem is "Acme" for Acme.xcframework, and for libAcme.a.
func stem(path string) string {
	base := filepath.Base(path)
	return strings.TrimPrefix(strings.TrimSuffix(base, filepath.Ext(base)), "lib")
}
