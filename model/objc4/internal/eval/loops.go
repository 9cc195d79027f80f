package eval

import "github.com/objcspec/objcspec/model"

// loop counts the rounds of one loop, and knows the frame's guesses when it began.
type loop struct{ rounds, guesses int }

// goRound reports whether a loop may go on. One that rests on unknown values is
// given up in the end, as opaque code; any other is endless, and an error.
func (rt *Machine) goRound(l *loop, f *frame) bool {
	rt.round()
	l.rounds++
	if l.rounds > model.MaxGuessedRounds && f.guesses > l.guesses {
		rt.passOver("the rest of a loop whose end is not known", model.Pos{}, f)
		return false
	}
	if l.rounds > model.MaxRounds {
		rt.failAtLimit("the rounds of a loop are", model.MaxRounds, "look for a condition that never changes")
	}
	return true
}

func (rt *Machine) while(s model.While, f *frame) flow {
	for l := (loop{guesses: f.guesses}); ; rt.evaluate(s.Next, f) {
		rt.reach(s.Pos)
		guesses := f.guesses
		holds := rt.test(s.Cond, branch{pos: s.Pos, usual: true, exitsLoop: true}, f)
		if rt.counting {
			rt.endExpression(rt.Current.statement, f)
		}
		if !holds || f.guesses > guesses && l.rounds > 0 || !rt.goRound(&l, f) {
			return normally
		}
		rt.setConditional(f, true)
		if ended, over := afterRound(rt.execute(s.Body, f)); over {
			return ended
		}
	}
}

func (rt *Machine) forIn(s model.ForIn, f *frame) flow {
	collection := rt.evaluate(s.Collection, f)
	elements, known := rt.System.Elements(collection)
	checkUnchanged := rt.System.Watch(collection)
	if !known && rt.truth(&Unknown{}, branch{pos: s.Pos, usual: true}, f) {
		elements = []Value{&Unknown{}}
	}
	scope := len(f.locals)
	for _, element := range elements {
		rt.round()
		if f.code.file.memory() != model.NeverFreed {
			checkUnchanged()
		}
		rt.setConditional(f, true)
		f.locals = append(f.locals, &Variable{Name: s.Name, Value: element})
		ended, over := afterRound(rt.execute(s.Body, f))
		rt.endScope(scope, f)
		if over {
			return ended
		}
	}
	return normally
}

// afterRound says whether a loop is over, and if so how it ends.
func afterRound(body flow) (ended flow, over bool) {
	if body == breaking {
		return normally, true
	}
	return body, body == returning || body == jumping
}
