// Package faults has only tests. They mutate the reference runtime and plant faults
// in it, and measure what the invariants catch, how soon, and how far the evidence shrinks.
//
// The reference runtime has no switch for this. A fault either rewrites the
// program that it is given, or patches its source in an overlay of the build.
package faults
