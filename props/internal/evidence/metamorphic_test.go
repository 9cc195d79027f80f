package evidence

import (
	"context"
	"regexp"
	"slices"
	"testing"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/shrink"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func holdsAtLength(t *testing.T, o gen.Options, sentence string, check func(*props.Case)) {
	props.Search{Options: o, Cases: suite.Size(300, 5000)}.Holds(t, props.Claim{Name: t.Name(), Sentence: sentence, Check: check})
}

func expectTrace(c *props.Case, changed model.Program, same func(model.Trace) bool) {
	trace, err := objc4.Run(context.Background(), changed)
	c.Expect(err == nil && same(trace))
}

var generatedName = regexp.MustCompile(`\b([A-Z]|One|Two|Three|Late|Hook\d|run|stop|hook\d|setup\d|t\d)\b`)

func TestRenamingChangesOnlyNames(t *testing.T) {
	// The new names sort the other way round.
	rename := func(old string) string { return string(rune(0x4f00-int(old[0]))) + old }
	holdsAtLength(t, gen.Options{}, "Renaming changes nothing but the names in the trace.", func(c *props.Case) {
		to := map[string]string{}
		for _, old := range generatedName.FindAllString(c.Program.GoString(), -1) {
			to[old] = rename(old)
		}
		for _, img := range c.Program.Images {
			to[img.Name] = rename(img.Name)
		}
		renamed := shrink.Renamed(c.Program, shrink.Names{Classes: to, Categories: to, Selectors: to, Constructors: to, Images: to, Threads: to})
		expectTrace(c, renamed, func(trace model.Trace) bool {
			return trace.String() == generatedName.ReplaceAllStringFunc(c.Trace.String(), rename)
		})
	})
}

func TestAnUnrelatedClassAddsOnlyItsOwnLoad(t *testing.T) {
	unrelated := model.Class("Unrelated", model.Root, model.Load.Does(), model.Initialize.Does(), model.Minus("run").Does())
	// With threads, its line would use up a choice of the schedule. At the depth limit it would be a runaway.
	holdsAtLength(t, gen.Options{Without: gen.Threads}, "A class that nothing uses adds its +load, and changes no other line.", func(c *props.Case) {
		for i, img := range c.Program.Images {
			if c.Trace.Count(model.Is(model.Runaway)) > 0 {
				return
			}
			p := c.Program.Clone()
			p.Images[i].Files = slices.Insert(p.Images[i].Files, len(img.Files)/2, model.Files(unrelated)...)
			expectTrace(c, p, func(trace model.Trace) bool {
				own := model.Runs(unrelated.Class, "", model.Load)
				return trace.Count(own) <= 1 && slices.DeleteFunc(trace, own).FirstDifference(c.Trace) < 0
			})
		}
	})
}

// sharesAStatic reports whether one definition of a file could save an
// implementation that another reads or overwrites.
func sharesAStatic(file model.File) bool {
	users := map[string]int{}
	for _, d := range file.Defs {
		hooks := map[string]bool{}
		for s := range model.App(d).Statements() {
			if s, ok := s.(model.Swizzle); ok {
				hooks[s.With] = true
			}
		}
		for _, m := range d.Methods {
			if slices.Contains(slices.Collect(model.Statements(m.Body)), model.Stmt(model.Original{})) {
				hooks[m.Sel.Name] = true
			}
		}
		for hook := range hooks {
			if users[hook]++; users[hook] > 1 {
				return true
			}
		}
	}
	return false
}

func TestSplittingAFileChangesNothing(t *testing.T) {
	holdsAtLength(t, gen.Options{}, "Splitting a file whose definitions share no static changes nothing.", func(c *props.Case) {
		for i, img := range c.Program.Images {
			for f, file := range img.Files {
				if len(file.Defs) > 1 && !sharesAStatic(file) {
					p := c.Program.Clone()
					p.Images[i].Files = slices.Replace(p.Images[i].Files, f, f+1, model.Files(file.Defs...)...)
					expectTrace(c, p, func(trace model.Trace) bool { return trace.FirstDifference(c.Trace) < 0 })
				}
			}
		}
	})
}
