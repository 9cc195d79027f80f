package spec

import (
	"cmp"

	"github.com/objcspec/objcspec/model/feature"
)

var selfTestGuardsBody = Invariant[*Launch]{
	Rule{
		Name:         "self-test-guards-body",
		Sentence:     "Code under if (self == [A class]) runs for A alone, so an inherited +initialize does that work once.",
		Precondition: "The test is reached with another receiver, and guards a message that its method sends nowhere else.",
		Standing:     Documented,
		Source:       initializeReference,
		Needs:        feature.Guards,
	},
	func(l *Launch, v *Verdict) {
		for _, send := range l.Sends {
			if send.failedTest && !send.unclear {
				v.Expect(send.Answers == 0, "%v was sent, although the test of self in %v is false", send, send.Sender)
			}
		}
	},
}

var onceRunsOnce = Invariant[*Launch]{
	Rule{
		Name:         "once-runs-once",
		Sentence:     "The body of a dispatch_once runs once for each place in each image, on any schedule of threads.",
		Precondition: "A method runs twice, and its dispatch_once holds a message that it sends nowhere else.",
		Standing:     Documented,
		Source:       onceManual,
		Needs:        feature.Guards,
	},
	func(l *Launch, v *Verdict) {
		ranIn := map[oncePlace]*Call{}
		for _, send := range l.Sends {
			if send.once == nil || send.unclear || send.Answers == 0 {
				continue
			}
			at := oncePlace{send.Sender.Method, send.once}
			ranIn[at] = cmp.Or(ranIn[at], send.Sender)
			v.Expect(ranIn[at] == send.Sender, "%v was sent by a dispatch_once that had run before, in %v", send, ranIn[at])
		}
	},
}
