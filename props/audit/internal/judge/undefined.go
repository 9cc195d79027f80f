package judge

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// TextFindings finds what the text of a program shows without a launch, beside its [Categories].
func TextFindings(o *outline.Outline) []Finding {
	return append(undefinedClasses(o), threadFindings(o)...)
}

// undefinedClasses finds the shorthand statements that name a class which is defined nowhere.
func undefinedClasses(o *outline.Outline) (findings []Finding) {
	users := map[string][]report.Definition{}
	read := func(user func() report.Definition, body []model.Stmt) {
		for s := range model.Statements(body) {
			if class := classNamedBy(s); class != "" && class != model.Self && o.Classes[class] == nil {
				users[class] = append(users[class], user())
			}
		}
	}
	for _, r := range o.Routines {
		if r.Body != nil {
			read(func() report.Definition { return Define(r) }, r.Body)
		}
	}
	for _, t := range o.Program.Threads {
		read(func() report.Definition { return report.Definition{Name: "thread " + t.Name} }, t.Body)
	}
	read(func() report.Definition { return report.Definition{Name: model.MainThread} }, o.Program.Main)
	for class, definitions := range users {
		var names []string
		for _, d := range definitions {
			names = append(names, d.Name)
		}
		f := report.InEveryOrder(report.UndefinedClass, class,
			fmt.Sprintf("%s is defined nowhere, so the use of it in %s does nothing", class, report.List(report.SortedSet(names))),
			"check the spelling; if the class is the system's, add it to a stand-in library", distinct(definitions))
		findings = append(findings, Finding{Finding: f, Cause: f.ID})
	}
	return findings
}

func classNamedBy(stmt model.Stmt) string {
	switch s := stmt.(type) {
	case model.Send:
		return s.To
	case model.IfSelf:
		return s.Class
	case model.Swizzle:
		return s.Class
	case model.List:
		return s.Class
	default:
		return ""
	}
}
