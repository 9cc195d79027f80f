package evidence

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// wild makes programs that package gen would not: any statement anywhere, over
// a few names, with NSObject's own selectors among them. A precondition that is
// too wide shows here as a false alarm.
type wild struct {
	*rand.Rand
	classes, selectors, plugins, threads []string
}

func oneOf[T any](w wild, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w wild) selector() model.Selector {
	name := oneOf(w, w.selectors...)
	if (name == model.Load.Name || name == model.Initialize.Name) && w.IntN(8) > 0 {
		return model.Plus(name)
	}
	return model.Selector{Side: model.Side(w.IntN(2)), Name: name}
}

// body is of a method of class, or of a function if that is empty.
func (w wild) body(class string, longest int) (body []model.Stmt) {
	for range w.IntN(longest + 1) {
		body = append(body, w.statement(class))
	}
	return body
}

func (w wild) statement(class string) model.Stmt {
	target, sel := oneOf(w, w.classes...), w.selector()
	if w.IntN(200) == 0 {
		target = "NSString"
	}
	switch kind := w.IntN(20); {
	case kind < 1 && class != "":
		return model.SendSelf{Sel: sel.Name}
	case kind < 3 && class != "" && class != model.Root:
		return model.SendSuper{Sel: sel.Name}
	case kind < 4 && class != "":
		return model.Original{}
	case kind < 5 && class != "":
		return model.IfSelf{Class: target, Body: w.body(class, 2)}
	case kind == 5 && class != "":
		return model.Swizzle{Idiom: oneOf(w, model.Idioms()...), Class: model.Self, Sel: sel, With: w.selector().Name}
	case kind == 6 || kind == 7:
		return model.Swizzle{Idiom: oneOf(w, model.Idioms()...), Class: target, Sel: sel, With: oneOf(w, "hook", "other", w.selector().Name)}
	case kind == 8 || kind == 9:
		return model.Once{Body: w.body(class, 2)}
	case kind == 10:
		return model.List{Class: target, Sel: sel}
	case (kind == 11 || kind == 12) && w.plugins != nil:
		return model.Dlopen{Image: oneOf(w, w.plugins...)}
	case kind == 13 && w.threads != nil:
		return model.Start{Thread: oneOf(w, w.threads...)}
	case kind == 14 && w.threads != nil:
		return oneOf[model.Stmt](w, model.Start{Thread: oneOf(w, w.threads...)}, model.Wait{Thread: oneOf(w, w.threads...)})
	}
	return model.Send{To: target, Sel: sel}
}

func (w wild) methods(class string) (methods []model.Method) {
	for range w.IntN(5) {
		sel := w.selector()
		if w.IntN(12) == 0 {
			sel.Name = oneOf(w, "hook", "other")
		}
		if !slices.ContainsFunc(methods, func(m model.Method) bool { return m.Sel == sel }) {
			methods = append(methods, sel.Does(w.body(class, oneOf(w, 0, 1, 2))...))
		}
	}
	return methods
}

func (w wild) images() []model.Image {
	images := []model.Image{{Name: "app"}}
	for _, name := range w.plugins {
		images = append(images, model.Image{Name: name, Kind: model.Library, Missing: w.IntN(12) == 0})
	}
	for i := range images {
		for _, j := range w.Perm(len(w.plugins)) {
			if name := w.plugins[j]; name != images[i].Name && w.IntN(2) == 0 {
				images[i].Links = append(images[i].Links, name)
				if w.IntN(12) == 0 {
					images[i].Upward = append(images[i].Upward, name)
				}
			}
		}
	}
	return images
}

func wildProgram(seed int) model.Program {
	w := wild{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), classes: []string{model.Root, "A", "B", "C", "D"}}
	rare := oneOf(w, "run", "run", "stop", "alloc", "class", "new", "init", "copy", "description", "debugDescription",
		"isKindOfClass:", "resolveClassMethod:", "forwardingTargetForSelector:", "performSelector:")
	w.selectors = []string{"load", "load", "initialize", "initialize", "run", "run", "hash", rare}
	w.plugins = oneOf(w, nil, []string{"one"}, []string{"one", "two", "three"})
	w.threads = oneOf(w, nil, nil, []string{"t1", "t2"})
	p := model.Program{MaxDepth: 8, Images: w.images(), Main: w.body("", 8)}
	home := map[string]string{}
	add := func(d model.Def, needs string) {
		for _, i := range w.Perm(len(p.Images)) {
			if img := &p.Images[i]; needs == model.Root || img.Name == home[needs] || slices.Contains(img.Links, home[needs]) {
				img.Files = slices.Insert(img.Files, w.IntN(len(img.Files)+1), model.Files(d)...)
				if d.IsClass() {
					home[d.Class] = img.Name
				}
				return
			}
		}
	}
	for i, name := range w.classes[1:] {
		super := oneOf(w, w.classes[:i+1]...)
		add(model.Class(name, super, w.methods(name)...), super)
	}
	add(model.Category(model.Root, "Base", model.Minus("run").Does()), model.Root)
	for range w.IntN(6) {
		class := oneOf(w, w.classes...)
		add(model.Category(class, oneOf(w, "One", "Two", "Three"), w.methods(class)...), class)
	}
	for range w.IntN(3) {
		add(model.Constructor(oneOf(w, "setup", "prepare", "begin"), w.body("", 2)...), model.Root)
	}
	for _, name := range w.threads {
		p.Threads = append(p.Threads, model.Thread{Name: name, Body: w.body("", 3)})
		p.Main = slices.Insert(p.Main, 0, model.Stmt(model.Start{Thread: name}))
		p.Schedule, p.Switches = append(p.Schedule, w.Perm(30)...), append(p.Switches, w.Perm(8)...)
	}
	return p
}

func TestNoInvariantRejectsAWildProgram(t *testing.T) {
	for seed := range suite.Size(3000, 30_000) {
		p := wildProgram(seed)
		switch seed % 4 {
		case 0:
			p = ld64.Linked(p, []ld64.Stage{ld64.Classic, ld64.XcodeLoadFirst, ld64.XcodeLoadLast}[seed/4%3])
		case 1:
			p = p.Longhand()
		}
		require.NoError(t, p.Validate())
		trace, changes, err := objc4.RunWithChanges(t.Context(), p)
		if errors.Is(err, objc4.ErrLimit) {
			continue
		}
		require.NoError(t, err)
		for _, launch := range []*spec.Launch{spec.IndexValid(p, trace), spec.IndexWithChanges(p, trace, changes)} {
			if violations := launch.Verify(); violations != nil {
				require.FailNow(t, fmt.Sprintf("seed %d, changes reported: %v: %v", seed, launch.Reported, violations), "%s\n%s", trace, p.Source())
			}
			launch.Release()
		}
	}
}
