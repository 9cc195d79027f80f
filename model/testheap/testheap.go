// Package testheap is imported by this module's tests, which would otherwise
// spend a quarter of their time on collecting their small heaps.
package testheap

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// ballast is never touched, and so takes no memory. But the collector counts it, and waits for that much more garbage.
//
//lint:ignore U1000 it only has to stay alive
var ballast []byte

func init() {
	// Benchmarks measure what users get.
	measures := slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "-test.bench") })
	if testing.Testing() && !measures {
		ballast = make([]byte, 64<<20)
	}
}
