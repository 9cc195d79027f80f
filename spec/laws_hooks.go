package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var newHooksWrapTheOldMethod = Invariant[*Launch]{
	Rule{
		Name: "new-hooks-wrap-the-old-method",
		Sentence: "Whatever a program has done to a method, block and function hooks that are put on top of it run newest first, " +
			"and then the message begins as it would have without them.",
		Precondition: probePrecondition,
		Standing:     Observed,
		Source:       inRuntime("class_replaceMethod", "method_setImplementation") + "; " + inObjc4("objc-block-trampolines.mm", "imp_implementationWithBlock"),
		Needs:        probeNeeds | feature.BlockHooks,
		Law:          true,
	},
	func(l *Launch, v *Verdict) {
		method := oneMethod(l)
		bare, ok := l.runProbe(sendsWithoutHooks, method)
		if !ok || bare.afterBegin() == len(bare.trace) {
			return
		}
		if hooked, ok := l.runProbe(sendsWithHooks, method); ok {
			want := append(slices.Clone(probeHooks), bare.trace[bare.afterBegin()].String())
			lines := hooked.index().lines[hooked.afterBegin():]
			for i := range min(len(lines), len(want)) {
				v.Expect(lines[i].Event.String() == want[i] || lines[i].Impl.String() == want[i], "%v ran where %s was next", &lines[i], want[i])
			}
		}
	},
}

// afterBegin is the position that follows a probe's begin(), or else the end of the trace.
func (r secondRun) afterBegin() int {
	for i := range r.trace {
		if probeText(&r.trace[i]) == "begin" {
			return i + 1
		}
	}
	return len(r.trace)
}

// probeHooks are those of sendsWithHooks, newest first.
var probeHooks = []string{"block 2 in install()", "probe_hook()", "block 1 in install()"}

var (
	sendsWithoutHooks = newProbe("sending-without-hooks", model.NeverFreed)
	sendsWithHooks    = newProbe("sending-with-hooks", model.NeverFreed)
)
