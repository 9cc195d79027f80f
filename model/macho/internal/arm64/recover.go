package arm64

import "github.com/objcspec/objcspec/model"

// Binary is an image, with the parts of a program that were read from its metadata.
type Binary struct {
	*Image
	// Entries get their bodies from [Recover].
	Entries []Entry
	// Main is the address of the function that starts the program, or zero.
	Main uint64
	// Classes has the program's name for the class at each address.
	Classes map[uint64]string

	// Recover adds the functions and globals that the bodies name.
	Functions []model.Function
	Variables []Variable
	// Assumptions are the guesses on which the Functions rest.
	Assumptions []model.Assumption
}

// Entry is a method, or without a Method a constructor.
type Entry struct {
	Address uint64
	// File gets the assumptions on which the body rests.
	File   *model.File
	Def    *model.Def
	Method *model.Method
	// IsVoid is set if it is known to return nothing.
	IsVoid bool
}

// Variable is a global with its address.
type Variable struct {
	model.Variable
	Address uint64
}

// Options say what to recover, and how to name it.
type Options struct {
	// LaunchOnly leaves opaque the swizzles to which no +load, constructor or main leads.
	LaunchOnly bool
	// Used is what other code than that of the binaries names.
	Used Names
	// These make a name in a binary fit for a program.
	Identifier, Selector, Class func(string) string
}

// Names are those of classes, selectors and exported symbols.
type Names struct{ Classes, Selectors, Symbols []string }

// The work that recovering may take, counted in instructions evaluated. What lies past it is opaque.
const (
	MaxWork            = 20_000_000
	MaxWorkPerFunction = 1_000_000
)

// Recover gives bodies to entries of the binaries of one program: to those that
// launch can reach, to those that lead to a swizzle, and to the hooks. It leaves
// the rest as they are. Code that it cannot follow is opaque: damage is no error.
func Recover(binaries []*Binary, o Options) {
	r := newReader(binaries, o)
	var swizzlers []value
	if !o.LaunchOnly {
		swizzlers = r.findSwizzlers()
	}
	r.requestLaunch()
	r.finishTasks()
	r.isPastLaunch = true
	for _, swizzler := range swizzlers {
		r.imageOf(swizzler).requestSwizzler(uint64(swizzler.n))
	}
	r.finishTasks()
	for _, img := range r.images {
		if !o.LaunchOnly {
			img.recoverMissedSwizzles()
		}
	}
	for _, img := range r.images {
		img.addUnreadFunctions()
	}
}

func (img *image) recoverMissedSwizzles() {
	for _, pc := range img.missedSwizzles {
		img.functionAt(img.functionHolding(pc))
	}
	img.finishTasks()
	for name, pc := range img.missedSwizzles {
		img.keepUnreadSwizzle(name, pc)
	}
}

func (r *reader) requestLaunch() {
	for _, img := range r.images {
		img.requestStartups()
	}
	r.useNames(r.Used)
	r.useNames(Names{Selectors: sentBySystem})
}

func (img *image) requestStartups() {
	for _, m := range img.methods {
		if m.Method == nil || m.Method.Sel == model.Load {
			img.useClass(m.Def.Class)
			img.request(m)
		}
	}
	if img.Main != 0 {
		img.cFunctionAt(img.Main).name = "main"
		img.functionAt(img.Main)
	}
}

// task is some recovering that waits its turn.
type task struct {
	run func()
	// distance counts the functions of Swift's through which it was reached.
	distance int
}

func (r *reader) later(run func()) { r.tasks = append(r.tasks, task{run, r.distance}) }

// schedule has a routine recovered and handed to keep, or, if code is deferred, leaves it ready to be.
func (r *reader) schedule(wanted *routine, recover func() model.DeferredCode, keep func(model.DeferredCode)) {
	if r.deferrals == nil {
		r.later(func() { keep(recover()) })
		return
	}
	wanted.task = &task{func() { wanted.code = new(recover()) }, r.distance}
}

func (r *reader) finishTasks() {
	for ; len(r.tasks) > 0; r.tasks = r.tasks[1:] {
		r.names, r.distance = mentions{}, r.tasks[0].distance
		r.withOwnBudget(func() {
			r.tasks[0].run()
			r.useMentions()
		})
	}
	r.distance = 0
}

func (r *reader) withOwnBudget(task func()) {
	before := r.ownWork
	r.ownWork = MaxWorkPerFunction
	task()
	r.ownWork = before
}

// spend is false once a limit has been reached.
func (r *reader) spend(work int) bool {
	if work > min(r.work, r.ownWork) {
		r.ownWork = 0
		return false
	}
	r.work -= work
	r.ownWork -= work
	return true
}
