package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// twins pairs each racing file with the next one that is the same but for names
// that no other file has. To swap two such files only swaps those names.
func (s *slice) twins(items []item) (pairs []pair) {
	kept, users := s.keptFiles(), map[string]int{}
	count := func(names []string) {
		for _, name := range names {
			users[name]++
		}
	}
	for _, file := range kept {
		count(outline.NamesIn(*file))
	}
	count(outline.NamesIn(s.layout().program.Main))
	count(outline.NamesIn(s.outline.Program.Threads))
	for _, a := range s.actors {
		if a.task != nil {
			count(outline.NamesIn(a.task.Body))
		}
	}
	last := map[string]item{}
	for _, it := range items {
		if it.isLink || it.image.Files[it.index].Library != "" {
			continue
		}
		file := it.image.Files[it.index]
		shape := it.image.Name + outline.Shape(*kept[file], func(name string) bool { return users[name] == 1 && defines(*kept[file], name) })
		if earlier, found := last[shape]; found {
			pairs = append(pairs, pair{earlier, it})
		}
		last[shape] = it
	}
	return pairs
}

func defines(file model.File, name string) bool {
	return file.Name == name ||
		slices.ContainsFunc(file.Functions, func(f model.Function) bool { return f.Name == name }) ||
		slices.ContainsFunc(file.Variables, func(v model.Variable) bool { return v.Name == name }) ||
		slices.ContainsFunc(file.Defs, func(d model.Def) bool {
			hasMethod := slices.ContainsFunc(d.Methods, func(m model.Method) bool { return m.Sel.Name == name && !model.RootImplements(m.Sel) })
			return hasMethod || d.Category == name || d.Constructor == name || d.IsClass() && d.Class == name
		})
}
