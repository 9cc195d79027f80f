package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is when garbage is first collected, in place of Go's 4 MB. Most commands end before that.
	firstCollection = 80 << 20
	// tightMemory is where the collector begins to work harder, so that an audit of a large SDK stays below 2 GB.
	tightMemory = 1400 << 20
)

// tuneCollector leaves alone what the environment has set.
func tuneCollector() {
	switch {
	case os.Getenv("GOMEMLIMIT") != "":
	case os.Getenv("GOGC") != "":
		debug.SetMemoryLimit(tightMemory)
	default:
		debug.SetMemoryLimit(firstCollection)
		usual := debug.SetGCPercent(-1)
		// This runs once a collection has found the new pointer to be garbage.
		runtime.AddCleanup(new(*int), func(percent int) {
			debug.SetGCPercent(percent)
			debug.SetMemoryLimit(tightMemory)
		}, usual)
	}
}
