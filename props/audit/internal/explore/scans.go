package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// mostScanned is the number of the program's classes past which a scan meets only a sample.
const mostScanned = 32

// scan chooses the classes that a scan meets. It does the same for each, so a sample shows what it does.
func (l *Launch) scan(at model.Site, classes []string) []string {
	o := l.explorer.outline
	l.HasScanned = true
	// Nobody knows all the methods of a system class, so each might have the one that is sought. One unknown class stands for them all.
	r := o.At(at)
	picksByMethod := r != nil && o.LeadsToSwizzle(r) && asksForMethods(o, r)
	isOwn := func(name string) bool { return o.Classes[name] != nil && !o.Classes[name].IsSystem() }
	own := len(classes) - len(slices.DeleteFunc(slices.Clone(classes), isOwn))
	var chosen []string
	met := 0
	for _, name := range classes {
		switch {
		case isOwn(name):
			// The classes that stand for the app come last.
			if met++; met <= mostScanned/2 || met > own-mostScanned/2 {
				chosen = append(chosen, name)
			}
		case !picksByMethod || slices.Contains(r.Mentions().Classes, name) && !slices.Contains(r.Mentions().Called, "class_copyMethodList"):
			chosen = append(chosen, name)
		}
	}
	if picksByMethod {
		chosen = append(chosen, "?")
	}
	if !slices.Equal(chosen, classes) {
		l.sampledScan, l.Detoured = true, true
	}
	return chosen
}

// asksForMethods reports whether a routine does so, itself or by a function that it calls.
func asksForMethods(o *outline.Outline, r *outline.Routine) bool {
	asks := func(r *outline.Routine) bool {
		return slices.ContainsFunc(r.Mentions().Called, func(name string) bool {
			return name == "class_copyMethodList" || name == "class_getInstanceMethod" || name == "class_respondsToSelector"
		})
	}
	return asks(r) || slices.ContainsFunc(r.Mentions().Called, func(name string) bool {
		return slices.ContainsFunc(o.Named(name, r.File), func(callee *outline.Routine) bool { return asks(callee) && !o.LeadsToSwizzle(callee) })
	})
}
