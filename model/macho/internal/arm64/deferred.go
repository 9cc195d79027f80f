package arm64

import "github.com/objcspec/objcspec/model"

// Deferred recovers each body when it is asked for it, and no other.
type Deferred struct{ reader *reader }

// deferrals are the reader's side of a [Deferred].
type deferrals struct {
	// routines have the Deferred numbers from 1.
	routines []*routine
	// definitions has each function and global that has been named.
	definitions map[string]Definition
}

// Definition is a function or a global, in the binary with that index.
type Definition struct {
	Binary   int
	Address  uint64
	Function *model.Function
	Variable *model.Variable
}

// routine is a method, a constructor or a function, as something to recover.
type routine struct {
	// task recovers it. That is nil until it is requested, and code is nil until the task has run.
	task *task
	code *model.DeferredCode
	// method is nil for a function.
	method *method
}

// Defer is [Recover] for the launch alone, but leaves a Deferred number in the body of each entry.
func Defer(binaries []*Binary, o Options) Deferred {
	o.LaunchOnly = true
	r := newReader(binaries, o)
	r.deferrals = &deferrals{definitions: map[string]Definition{}}
	for _, img := range r.images {
		for _, m := range img.methods {
			m.deferBody()
		}
	}
	r.requestLaunch()
	for _, img := range r.images {
		if img.Main != 0 {
			// No code names it, so it has to stand in a file.
			img.keepFunction(img.Main, *r.recoverNow(&img.functions[img.Main].routine))
		}
	}
	return Deferred{r}
}

func (m *method) deferBody() {
	body := &m.Def.Body
	if m.Method != nil {
		body = &m.Method.Body
	}
	// The +load of libarclite has lost its body.
	if len(*body) > 0 {
		m.method = m
		*body = m.image.stub(&m.routine, (*body)[0].(model.Opaque))
	}
}

// stub gives a routine its number.
func (d *deferrals) stub(r *routine, unread model.Opaque) []model.Stmt {
	d.routines = append(d.routines, r)
	unread.Deferred = len(d.routines)
	return []model.Stmt{unread}
}

// Read is nil for a function of Swift's that is too far from any swizzle. It gives the class of a method too.
func (d Deferred) Read(number int) (code *model.DeferredCode, class string) {
	r := d.reader.routines[number-1]
	if r.method != nil {
		d.reader.request(r.method)
		class = r.method.Def.Class
	}
	return d.reader.recoverNow(r), class
}

func (r *reader) recoverNow(wanted *routine) *model.DeferredCode {
	if wanted.code == nil && wanted.task != nil {
		r.tasks = append(r.tasks, *wanted.task)
		r.finishTasks()
	}
	return wanted.code
}

// Definition finds what recovered code has named.
func (d Deferred) Definition(name string) (Definition, bool) {
	found, ok := d.reader.definitions[name]
	return found, ok
}
