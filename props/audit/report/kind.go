package report

import "slices"

// Kind is the sort of a [Finding], as JSON and baselines spell it.
type Kind string

// The kinds of finding, the gravest first. The last four are only ever warnings.
const (
	Crash               Kind = "crash"
	WrongSignature      Kind = "wrong-signature"
	HookLeaks           Kind = "hook-leaks"
	HookSkipsOriginal   Kind = "hook-skips-original"
	HookNeverRuns       Kind = "hook-never-runs"
	HookRunsTwice       Kind = "hook-runs-twice"
	LoadRunsTwice       Kind = "load-runs-twice"
	InitializeRunsTwice Kind = "initialize-runs-twice"
	ChangedCmd          Kind = "changed-cmd"
	WaitsForMain        Kind = "waits-for-main"
	ClassScan           Kind = "class-scan"
	DuplicateClass      Kind = "duplicate-class"
	DuplicateCategory   Kind = "duplicate-category"
	CategoryConflict    Kind = "category-conflict"
	HiddenInitialize    Kind = "hidden-initialize"
	HiddenMethod        Kind = "hidden-method"
	MessageBeforeLoad   Kind = "message-before-load"
	UndefinedClass      Kind = "undefined-class"
	OrderDependent      Kind = "order-dependent"
	LoadStartsThread    Kind = "load-starts-thread"
	CategoryInitialize  Kind = "category-initialize"
	UnprefixedMethod    Kind = "unprefixed-method"
	NeedsObjCFlag       Kind = "needs-objc-flag"
)

var kinds = []Kind{
	Crash, WrongSignature, HookLeaks, HookSkipsOriginal, HookNeverRuns, HookRunsTwice, LoadRunsTwice, InitializeRunsTwice, ChangedCmd,
	WaitsForMain, ClassScan, DuplicateClass, DuplicateCategory, CategoryConflict, HiddenInitialize, HiddenMethod, MessageBeforeLoad,
	UndefinedClass, OrderDependent, LoadStartsThread, CategoryInitialize, UnprefixedMethod, NeedsObjCFlag,
}

// Kinds lists every kind, the gravest first.
func Kinds() []Kind { return slices.Clone(kinds) }

// Compare puts the graver kind first.
func (k Kind) Compare(other Kind) int { return slices.Index(kinds, k) - slices.Index(kinds, other) }

// NeedsBodies reports whether the kind can be found only from what methods do.
func (k Kind) NeedsBodies() bool {
	switch k {
	case DuplicateClass, DuplicateCategory, CategoryConflict, HiddenInitialize, HiddenMethod, CategoryInitialize, UnprefixedMethod, NeedsObjCFlag:
		return false
	}
	return true
}

// ID names a finding of this kind. The subject tells it from the others, in
// words that no order changes.
func (k Kind) ID(subject string) string { return string(k) + " " + subject }

// Severity says what a [Finding] does to the verdict.
type Severity string

// Only the first makes an audit fail.
const (
	SeverityFinding Severity = "finding"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)
