package model

// DefaultMaxDepth is the depth of calls at which a run is a runaway, unless the
// program says otherwise.
const DefaultMaxDepth = 1000

// Input past one of these limits is refused.
const (
	MaxFileSize    = 256 << 20 // bytes of one file, after unpacking
	MaxNesting     = 100       // levels of if-self and once in one body
	MaxSyntaxDepth = 2000      // levels of all statements and expressions in one body
	MaxHierarchy   = 1000      // classes from NSObject down to a class
	MaxCallDepth   = 10_000    // the greatest MaxDepth
	MaxImages      = 10_000    // images in a program
	MaxThreads     = 1000      // threads in a program
	MaxEvents      = 1_000_000 // lines of one trace
)

// A run that passes one of these limits stops with an error.
const (
	MaxRounds   = 100_000    // rounds of one loop
	MaxSteps    = 20_000_000 // calls and rounds of loops in all
	MaxStack    = 100_000    // calls, bodies and expressions that are open at once
	MaxBytes    = 1 << 28    // bytes of all the strings and collections that a run builds, and of what it prints
	MaxLogSteps = 1_800_000  // steps of a log
)

// Past these limits a run or a search goes on with what it has.
const (
	MaxGuessedRounds = 256     // rounds of a loop that tests unknown values; the rest is opaque
	MaxText          = 1 << 16 // bytes of a string that a program builds; a longer one is unknown
	MaxSchedules     = 5000    // schedules that are tried for the next line of a trace
)
