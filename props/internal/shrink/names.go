package shrink

import "github.com/objcspec/objcspec/model"

// Names maps old names to new ones. A name that it lacks stays.
type Names struct {
	Classes, Categories, Selectors, Constructors, Images, Threads map[string]string
	// Identifiers are the names of functions and of variables.
	Identifiers map[string]string
}

// Renamed is p with other names, also where a string is one, as in objc_getClass("A").
func Renamed(p model.Program, to Names) model.Program {
	p = model.Renaming{
		Class: lookUp(to.Classes), Category: lookUp(to.Categories), Selector: lookUp(to.Selectors),
		Function: lookUp(to.Constructors, to.Identifiers), Variable: lookUp(to.Identifiers),
	}.Program(p)
	image, thread, text := lookUp(to.Images), lookUp(to.Threads), lookUp(to.Classes, to.Selectors, to.Images)
	for i := range p.Images {
		img := &p.Images[i]
		img.Name = image(img.Name)
		for l, link := range img.Links {
			img.Links[l] = image(link)
		}
		for l, link := range img.Upward {
			img.Upward[l] = image(link)
		}
	}
	for i, t := range p.Threads {
		p.Threads[i].Name = thread(t.Name)
	}
	return model.Rewriter{
		Stmt: func(s model.Stmt) model.Stmt {
			switch s := s.(type) {
			case model.Dlopen:
				return model.Dlopen{Image: image(s.Image)}
			case model.Start:
				return model.Start{Thread: thread(s.Thread)}
			case model.Wait:
				return model.Wait{Thread: thread(s.Thread)}
			default:
				return s
			}
		},
		Expr: func(e model.Expr) model.Expr {
			switch e := e.(type) {
			case model.String:
				return model.String(text(string(e)))
			case model.CString:
				return model.CString(text(string(e)))
			default:
				return e
			}
		},
	}.Program(p)
}

// lookUp gives a name's entry in the first table that has one, or else the name itself.
func lookUp(tables ...map[string]string) func(string) string {
	return func(name string) string {
		for _, table := range tables {
			if other := table[name]; other != "" {
				return other
			}
		}
		return name
	}
}
