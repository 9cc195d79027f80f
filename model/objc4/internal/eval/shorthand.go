package eval

import "github.com/objcspec/objcspec/model"

// expand does what a shorthand statement stands for.
func (rt *Machine) expand(at *model.Stmt, f *frame) flow {
	switch s := (*at).(type) {
	case model.Send:
		rt.sendToNamed(s.To, s.Sel)
	case model.SendSelf:
		rt.Send(f.receiver(), s.Sel, f.argumentsFor(s.Sel)...)
	case model.SendSuper:
		rt.sendSuper(f.code, f.receiver(), s.Sel, f.argumentsFor(s.Sel)...)
	case model.IfSelf:
		rt.sendToNamed(s.Class, model.Plus("class"))
		if c := rt.GetClass(s.Class); c != nil && f.receiver() == Value(c) {
			return rt.executeGuarded(s.Body, rt.tokenAt(at, f), f)
		}
	case model.Once:
		rt.once(s.Body, rt.tokenAt(at, f), f)
	case model.Swizzle:
		rt.swizzle(s, f)
	case model.Original:
		rt.callOriginal(f)
	case model.Dlopen:
		rt.Dlopen(rt.Library(s.Image))
	case model.List:
		rt.list(s, f)
	case model.Start:
		rt.startThread(s.Thread)
	case model.Wait:
		rt.joinThread(s.Thread)
	default:
	}
	return normally
}

// argumentsFor hands a method's arguments on to its own selector. Other shorthand messages have none.
func (f *frame) argumentsFor(sel string) Arguments {
	if f.code.Name.IsMethod() && sel == f.code.Name.Sel.Name {
		return f.args
	}
	return nil
}

// sendToNamed is [A sel] or [[A alloc] sel].
func (rt *Machine) sendToNamed(name string, sel model.Selector) {
	c := rt.GetClass(name)
	if c == nil {
		return
	}
	if sel.Side == model.ClassSide {
		rt.Send(c, sel.Name)
		return
	}
	rt.Send(c, model.Alloc.Name)
	rt.Send(CreateInstance(rt, c, nil), sel.Name)
}

// holderNamed is the class, or its metaclass, that a swizzle or a list names without messaging it.
func (rt *Machine) holderNamed(name string, side model.Side, f *frame) *Class {
	var c *Class
	if name == model.Self {
		c = rt.getClass(f.receiver())
	} else {
		c = rt.findClass(name)
	}
	if c == nil {
		return nil
	}
	return c.Holder(side)
}

func (rt *Machine) swizzle(s model.Swizzle, f *frame) {
	args := rt.Arguments(pointer(rt.holderNamed(s.Class, s.Sel.Side, f)), Selector(s.Sel.Name), Selector(s.With), nil)
	if !s.Idiom.Exchanges() {
		args[3] = rt.savedOriginal(s.With, f)
	}
	rt.callDefinition(idioms[s.Idiom], args)
}

// callOriginal calls what was saved for the running hook, if anything.
func (rt *Machine) callOriginal(f *frame) {
	hook := f.code.Name.Sel.Name
	rt.callDefinition(original, append(rt.Arguments(rt.savedOriginal(hook, f), f.receiver(), Selector(f.cmd)), f.argumentsFor(hook)...))
}

type hookInFile struct {
	file *file
	hook string
}

// savedOriginal is the static that a file has for a hook.
func (rt *Machine) savedOriginal(hook string, f *frame) *Variable {
	key := hookInFile{f.code.file, hook}
	saved := rt.saved[key]
	if saved == nil {
		saved = rt.newVariables.New(Variable{})
		rt.saved[key] = saved
		if rt.logging() {
			saved.Name = model.SavedOriginal(hook).Name
			saved.lasting = f.code.file.storage(model.GlobalStorage, saved.Name)
		}
	}
	return saved
}

func (rt *Machine) callDefinition(code *Code, args Arguments) {
	step := rt.logCall(code.Name.Function, args)
	rt.run(&frame{code: code, args: args})
	rt.LogEnd(step, nil)
}

// The idioms belong to no file, so they see only the runtime's functions.
var (
	original = (*file)(nil).function(*model.OriginalDefinition())
	idioms   = func() (codes []*Code) {
		for _, idiom := range model.Idioms() {
			codes = append(codes, (*file)(nil).function(*idiom.Definition()))
		}
		return codes
	}()
)

// place tells a statement from all others, although bodies may share their memory.
type place struct {
	file  *file
	code  *model.Method
	guard *Variable
	stmt  *model.Stmt
}

// tokenAt is the token that a shorthand statement has for itself.
func (rt *Machine) tokenAt(stmt *model.Stmt, f *frame) *Variable {
	at := place{f.code.file, f.code.written, f.guard, stmt}
	if f.code.Name.Block > 0 {
		at.code = nil // Each copy of a block has code of its own, but they share their tokens.
	}
	token := rt.tokens[at]
	if token == nil {
		token = rt.newVariables.New(Variable{lasting: rt.tokenStorage(stmt, f)})
		rt.tokens[at] = token
	}
	return token
}

func (rt *Machine) once(body []model.Stmt, token *Variable, f *frame) {
	if rt.beginOnce(token) {
		step := rt.logOnce(token, true)
		rt.executeGuarded(body, token, f)
		rt.endOnce(token, step)
	}
}

func (rt *Machine) executeGuarded(body []model.Stmt, token *Variable, f *frame) flow {
	outer := f.guard
	f.guard = token
	ended := rt.execute(body, f)
	f.guard = outer
	return ended
}

// list prints the class's own entries for a selector, front first, but for
// those that are not the program's.
func (rt *Machine) list(s model.List, f *frame) {
	c := rt.holderNamed(s.Class, s.Sel.Side, f)
	if c == nil {
		return
	}
	line := model.Event{Kind: model.Listing, Class: c.Name, Side: s.Sel.Side, Cmd: s.Sel.Name}
	for m := rt.OwnMethod(c, s.Sel.Name); m != nil; m = m.Hides {
		if code := CodeOf(m.Imp); code != nil && code.Kind == model.WrittenImp {
			line.Entries = append(line.Entries, code.Name)
		}
	}
	rt.Print(line)
}
