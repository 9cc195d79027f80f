package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// smallHeap is the size below which garbage is not collected, in place of Go's 4 MB. Most commands end before that.
	smallHeap = 80 << 20
	// tightMemory is where the collector begins to work harder, so that an audit of a large SDK stays below 2 GB.
	tightMemory = 1400 << 20
)

// tuneCollector leaves alone what the environment has set.
func tuneCollector() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(tightMemory)
	if os.Getenv("GOGC") == "" {
		spareSmallHeap(0)
	}
}

// spareSmallHeap puts the next collection at smallHeap, unless twice the live bytes are more. It calls itself after that.
func spareSmallHeap(live uint64) {
	// Go scales its own least heap by the percentage too.
	const usualPercent, leastHeap = 100, 4 << 20
	debug.SetGCPercent(max(usualPercent, int(usualPercent*smallHeap/max(live, leastHeap))-usualPercent))
	// This runs once a collection has found the new pointer to be garbage.
	runtime.AddCleanup(new(*int), func(name string) {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		spareSmallHeap(sample[0].Value.Uint64())
	}, "/gc/heap/live:bytes")
}
