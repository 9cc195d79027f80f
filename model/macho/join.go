package macho

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// Join gives the app's methods, constructors and functions the bodies that a
// description has for them, in place of those that were recovered. It also takes
// over the description's main, threads and settings. The description need not be
// valid alone: see [model.ReadFragments].
//
// The binary decides what exists, where and in which order, so a described
// method that it lacks is an error, unless it is in Objective-C and could be
// direct. Only the classes of [System] gain what is described of them. After an
// error the app is unchanged.
func (app *App) Join(description model.Program) error {
	joined := *app
	joined.Program, joined.Notes = app.Program.Clone(), slices.Clone(app.Notes)
	joined.addDirectMethods(description)
	if err := newJoiner(&joined).join(description); err != nil {
		return err
	}
	if err := joined.Program.Validate(); err != nil {
		return placeByName(joined.Program, err)
	}
	*app, app.Joined = joined, true
	return nil
}

type joiner struct {
	*App
	realName func(string) string
	// superclasses has every class of the program, and own those of the binaries.
	superclasses model.ClassTree
	own          map[string]bool
	// entries are the binary's methods, by the real name of their class.
	entries map[classSelector][]*entry
	// systemClasses are what the description says of classes that no binary has.
	systemClasses []model.Def
	homes
	// replaced has the constructors that were given a body.
	replaced map[constructorPlace]bool
}

func newJoiner(app *App) *joiner {
	j := &joiner{
		App: app, realName: app.RealNames(), superclasses: app.Program.ClassTree(), own: setOf(slices.Collect(app.OwnClasses())),
		homes: newHomes(), replaced: map[constructorPlace]bool{},
	}
	j.entries = entriesOf(app.Program, j.realName)
	return j
}

func (j *joiner) join(description model.Program) error {
	methods, err := j.declareAll(description)
	if err != nil {
		return err
	}
	matches, err := j.match(methods)
	if err != nil {
		return err
	}
	j.joinConstructors(description, matches)
	for _, m := range matches {
		j.joinMethod(m)
	}
	j.joinFunctions(description)
	p := &j.Program
	p.Main, p.Threads = slices.Concat(p.Main, description.Main), slices.Concat(p.Threads, description.Threads)
	p.Schedule, p.Switches = slices.Concat(p.Schedule, description.Schedule), slices.Concat(p.Switches, description.Switches)
	p.MaxDepth = max(p.MaxDepth, description.MaxDepth)
	j.assumeClasses(description)
	*p = completeSystem(*p, j.systemClasses)
	return nil
}

// declareAll lists the described methods that the binary must have.
func (j *joiner) declareAll(description model.Program) ([]described, error) {
	var methods []described
	for _, img := range description.Images {
		for f := range img.Files {
			for _, d := range img.Files[f].Defs {
				if img.System || d.IsClass() && !j.own[d.Class] {
					if err := j.declareSystemClass(d, img.System); err != nil {
						return nil, err
					}
					continue
				}
				if err := j.checkSuperclass(d); err != nil {
					return nil, err
				}
				for _, m := range d.Methods {
					file := &img.Files[f]
					if m.Origin != nil && m.Origin.File >= 0 && m.Origin.File < len(img.Files) {
						file = &img.Files[m.Origin.File]
					}
					methods = append(methods, described{d.Impl(m), m, file, img.Name})
				}
			}
		}
	}
	return methods, nil
}

// checkSuperclass passes over a class in Objective-C, whose superclass the reader may have guessed.
func (j *joiner) checkSuperclass(d model.Def) error {
	if actual := j.superclasses[d.Class]; d.Super != "" && d.Pos.Line == 0 && j.realName(d.Super) != j.realName(actual) {
		return fmt.Errorf(`in the binary %s inherits from %s, not from %s; correct "super" or leave it out`, d.Class, actual, d.Super)
	}
	return nil
}

func (j *joiner) joinMethod(m match) {
	made := m.entry.method
	made.Params, made.Result, made.Body = m.described.method.Params, m.described.method.Result, j.localize(m.described.method.Body, m.image)
	file := m.entry.file
	if usesStatics(m.described.file, made.Body) {
		file = j.home(m.described.file, m.image, file)
	}
	if made.Origin != nil || file != m.entry.file || m.name.Category != m.def.Category {
		made.Origin = &model.Origin{Category: m.name.Category, File: file}
	}
}

// localize makes a body name its image's own copies of classes.
func (j *joiner) localize(body []model.Stmt, img *model.Image) []model.Stmt {
	local := func(class string) string {
		if i := slices.IndexFunc(j.Copies, func(c Copy) bool { return c.Class == class && c.Image == img.Name }); i >= 0 {
			return j.Copies[i].Alias
		}
		return class
	}
	return model.Rewriter{
		Stmt: func(s model.Stmt) model.Stmt { return renameClass(s, local) },
		Expr: func(e model.Expr) model.Expr {
			if class, ok := e.(model.ClassRef); ok {
				return model.ClassRef(local(string(class)))
			}
			return e
		},
	}.Body(body)
}

// renameClass changes the class that a statement of shorthand names.
func renameClass(statement model.Stmt, rename func(string) string) model.Stmt {
	switch s := statement.(type) {
	case model.Send:
		s.To = rename(s.To)
		return s
	case model.IfSelf:
		s.Class = rename(s.Class)
		return s
	case model.Swizzle:
		s.Class = rename(s.Class)
		return s
	case model.List:
		s.Class = rename(s.Class)
		return s
	default:
		return s
	}
}

// placeByName replaces a path into the joined program, which the user has not
// seen, by the name of the definition.
func placeByName(p model.Program, err error) error {
	placed, ok := errors.AsType[*model.Error](err)
	if !ok || len(placed.Path) < 6 || placed.Path[0] != "images" {
		return err
	}
	index := func(i int) int {
		n, _ := strconv.Atoi(placed.Path[i])
		return n
	}
	d := p.Images[index(1)].Files[index(3)].Defs[index(5)]
	if len(placed.Path) >= 8 && placed.Path[6] == "methods" {
		return fmt.Errorf("%s: %w", d.Impl(d.Methods[index(7)]), placed.Err)
	}
	return fmt.Errorf("%s: %w", d, placed.Err)
}
