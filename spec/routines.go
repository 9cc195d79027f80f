package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// routine is a body of code with the file whose statics it sees.
type routine struct {
	Params []model.Param
	Body   []model.Stmt
	// file is nil for the program's Main and Threads, and for an idiom.
	file *model.File
}

// function is a C function of the program.
type function struct {
	routine
	static bool
	image  *Image
}

func (l *Launch) declareFunctions(img *Image, file *model.File) {
	for _, f := range file.Functions {
		l.functions[f.Name] = append(l.functions[f.Name], function{routine{f.Params, f.Body, file}, f.Static, img})
	}
}

// functionFrom is the function that a file means by a name, unless the text leaves that open.
func (l *Launch) functionFrom(file *model.File, name string) (routine, bool) {
	all := l.functions[name]
	if i := slices.IndexFunc(all, func(f function) bool { return f.static && f.file == file }); i >= 0 {
		return all[i].routine, true
	}
	if len(all) == 1 && !all[0].static && all[0].image.AtLaunch {
		return all[0].routine, true
	}
	return routine{}, false
}

// codeOf is what a call runs, one routine after the other. It is not known for a
// block, nor for a line that could mean two things.
func (l *Launch) codeOf(c *Call) (code []routine, known bool) {
	code = l.code[:0]
	switch {
	case c.Method != nil:
		return append(code, routine{c.Method.Params, c.Method.Body, c.Method.file}), true
	case c.Kind == model.MainCall:
		for _, f := range l.functions["main"] {
			if f.image.Kind == model.Executable {
				code = append(code, f.routine)
			}
		}
		return append(code, routine{Body: l.Program.Main}), len(code) <= 1
	case c.Kind == model.ThreadCall:
		if i := slices.IndexFunc(l.Program.Threads, func(t model.Thread) bool { return t.Name == c.Thread }); i >= 0 {
			return append(code, routine{Body: l.Program.Threads[i].Body}), true
		}
	case c.Impl.Block == 0 && len(l.functions[c.Impl.Function]) == 1:
		return append(code, l.functions[c.Impl.Function][0].routine), true
	}
	return nil, false
}

// mention is a static of a file, or without a file a function.
type mention struct {
	file *model.File
	name string
}

// namedOnce reports whether just one place in the text names a static or a function.
func (l *Launch) namedOnce(m mention) bool {
	if l.timesNamed == nil {
		l.countMentions()
	}
	return l.timesNamed[m] == 1
}

func (l *Launch) countMentions() {
	l.timesNamed = map[mention]int{}
	for _, name := range l.mentions.Functions {
		l.timesNamed[mention{nil, name}]++
	}
	count := func(file *model.File, body []model.Stmt) {
		for _, name := range model.MentionsOf(body).Variables {
			l.timesNamed[mention{file, name}]++
		}
	}
	for _, m := range l.Methods {
		count(m.file, m.Body)
	}
	for _, functions := range l.functions {
		for _, f := range functions {
			count(f.file, f.Body)
		}
	}
}
