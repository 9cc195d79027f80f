// Package model is the vocabulary of objcspec: a [Program], the [Trace] that
// it prints, and the [Log] of why.
//
// The vocabulary itself is in these files:
//
//	program.go     images, files, classes, categories and methods
//	syntax.go      statements; statement.go has the shorthand
//	expression.go  expressions; values.go has those that a C type decides
//	trace.go       what a run prints
//	log.go         what happened in a run, and in guess.go what was assumed
//
// The other files work on it, and are grouped by the start of their names:
// validate checks a program, read, write and wire are its file format, print
// writes it as Objective-C, and why explains a log.
package model
