package traced_test

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// The tests that compile and run these sources are in props/native.

func ExampleEmit() {
	project, _ := traced.Emit(model.App(model.Class("A", model.Root, model.Load.Does(model.SendSelf{Sel: "class"}))))
	fmt.Print(project.Sources[0].Text)
	// Output:
	// #import "trace.h"
	// @interface A : NSObject @end
	//
	// @implementation A
	// + (void)load {
	//     long trace_level = trace_method("+[A load]", self, _cmd);
	//     if (!trace_level) { return; }
	//     [self class];
	//     trace_return(trace_level);
	// }
	// @end
}

func TestRenamedClassesKeepTheirOrder(t *testing.T) {
	var defs []model.Def
	for name := range strings.FieldsSeq("A A$ A.B A0 AB A_ Object Z _ a id é") {
		defs = append(defs, model.Class(name, model.Root))
	}
	project, err := traced.Emit(model.App(defs...))
	require.NoError(t, err)
	var spelled []string
	for _, source := range project.Sources[:len(defs)] {
		spelled = append(spelled, regexp.MustCompile(`@implementation ([A-Za-z0-9]+)\n`).FindStringSubmatch(source.Text)[1])
	}
	assert.IsIncreasing(t, spelled)
}

func TestABatchRefusesAMissingImage(t *testing.T) {
	_, ok := traced.Company(model.Program{Images: []model.Image{{}, {Name: "gone", Kind: model.Library, Missing: true}}})
	assert.False(t, ok)
}

func TestRestoreRefusesWhatTheSourceDoesNotHave(t *testing.T) {
	class := model.Class("A", model.Root, model.Load.Does())
	project, err := traced.Emit(model.App(class))
	require.NoError(t, err)
	for want, read := range map[string]model.Program{
		"app was not read":     {},
		"it has B,":            model.App(class, model.Class("B", model.Root)),
		"it has A(One),":       model.App(class, model.Category("A", "One")),
		"it has -[A run],":     model.App(model.Class("A", model.Root, model.Minus("run").Does())),
		"its constructors are": model.App(class, model.Constructor("setup")),
	} {
		_, err := project.Restore(read)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzLabelsStayOutOfPathsAndCode(f *testing.F) {
	for _, label := range []string{"UIViewController+Tracking.m", "../x", `a "b" $(c) *\`, "-rf", "main.m", "trace"} {
		f.Add(label)
	}
	emit := func(label string) (*traced.Project, error) {
		files := []model.File{{Name: label}, {Name: label}}
		return traced.Emit(model.Program{Name: label, Images: []model.Image{{Links: []string{label}, Files: files}, {Name: label, Kind: model.Library}}})
	}
	literal := regexp.MustCompile(`"([^"\\\n]|\\.)*"`)
	withoutStrings := func(code string) string { return literal.ReplaceAllString(code, `""`) }
	plain, err := emit("plain")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, label string) {
		project, err := emit(label)
		if err != nil {
			t.Skip(err)
		}
		seen := map[string]bool{}
		for i, source := range project.Sources {
			assert.Regexp(t, `^[a-z0-9][\w+-]{0,70}\.[mh]$`, source.Path)
			assert.Equal(t, withoutStrings(plain.Sources[i].Text), withoutStrings(source.Text))
			seen[source.Path] = true
		}
		assert.Len(t, seen, len(project.Sources))
		assert.Regexp(t, `^01-[\w+]+\.so$`, path.Base(project.Binaries[1].Path))
		assert.Equal(t, traced.BuildDir, path.Dir(project.Binaries[1].Path))
	})
}
