package cvalues

// Linking rapid lets "go test ./... -rapid.checks=10" pass in this package too.
import _ "pgregory.net/rapid"
