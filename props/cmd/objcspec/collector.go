package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// Go collects garbage first at 4 MB times this percentage. Most commands end before that, and so never do.
	firstGCPercent = 1600
	// tightMemory is where the collector begins to work harder, so that an audit of a large SDK stays below 2 GB.
	tightMemory = 1400 << 20
)

// tuneCollector leaves alone what the environment has set.
func tuneCollector() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(tightMemory)
	}
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(firstGCPercent)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
