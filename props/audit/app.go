package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/audit/report"
)

// App audits binaries as [Program] does a program. What comes linked is not linked
// again, and the files of a library keep their order. If nothing is known of any
// method's body, it audits them as [Linked] does.
func App(ctx context.Context, app *macho.App, o Options) (r Report, err error) {
	duplicates := duplicatesIn(app)
	if hasBodies(app) {
		o.linked, o.recovered = app.Libraries == nil && !app.HasSource, !app.Joined
		r, err = Program(ctx, app.Program, o)
		// A class that the binary lacks is taken to be the system's.
		r.NotChecked = append(r.NotChecked, report.UndefinedClass)
		r.Add(duplicateFindings(duplicates, o.Source)...)
	} else {
		r = Linked(app.Program, duplicates)
		r.Unseen = []string{"what methods and constructors do"}
		r.AddUnchecked(unreadCode(app))
		if o.Rivals {
			r.Notes = append(r.Notes, "no rivals were tried, as the binary does not show its hooks; join it with a description of them")
		}
	}
	for _, text := range app.Warnings {
		warning := report.InEveryOrder(report.NeedsObjCFlag, text, text, "check the app's OTHER_LDFLAGS", nil)
		warning.Severity = report.SeverityWarning
		r.Add(warning)
	}
	for _, f := range slices.Concat(r.Findings, r.Warnings) {
		for i := range f.Definitions {
			forgetFile(&f.Definitions[i].Place)
		}
	}
	forgetFiles(r.Chains)
	r.Notes = slices.Concat(app.Notes, r.Notes)
	r.Unseen = append(r.Unseen, "the private methods of system classes, which a category may hide", "the names of categories that the linker merged, unless symbols keep them")
	return r, err
}

// AppHooks is [Hooks] for binaries.
func AppHooks(ctx context.Context, app *macho.App, o Options) (report.Hooks, error) {
	hooks, err := Hooks(ctx, app.Program, o)
	forgetFiles(hooks.Chains)
	if !hasBodies(app) {
		hooks.Notes = append(hooks.Notes, fmt.Sprintf("no body of a method is known for %s, so no hook can be seen", app.Arch))
	}
	hooks.Notes = slices.Concat(app.Notes, hooks.Notes)
	return hooks, err
}

// unreadCode stands for all the hooks of a binary whose code was not read.
func unreadCode(app *macho.App) report.Unchecked {
	return report.Unchecked{
		Swizzle: report.Swizzle{ID: report.UncheckedKind.ID("code for " + app.Arch)}, Reason: report.NotRead,
		Message: fmt.Sprintf("the machine code for %s was not read, so any swizzle in it is unseen", app.Arch),
		Fix:     "audit the arm64 build, or join the binary with a description of its hooks",
	}
}

func hasBodies(app *macho.App) bool {
	return app.Joined || app.HasSource || strings.HasPrefix(app.Arch, "arm64")
}

func forgetFiles(chains []report.Chain) {
	for _, chain := range chains {
		for i := range chain.Hooks {
			forgetFile(&chain.Hooks[i].Place)
			forgetFile(&chain.Hooks[i].TriggerPlace)
		}
	}
}

// forgetFile drops the name of a file unless it is source, as those of a binary are made up.
func forgetFile(p *report.Place) {
	if p.Line == 0 {
		p.File = ""
	}
}

func duplicatesIn(app *macho.App) (duplicates []Duplicate) {
	position, loads := map[string]int{}, map[string]bool{}
	for d := range app.Program.Defs() {
		if d.IsClass() && app.Copies != nil {
			loads[d.Class] = d.Implements(model.Load)
		}
	}
	for _, c := range app.Copies {
		if _, known := position[c.Class]; !known {
			position[c.Class], duplicates = len(duplicates), append(duplicates, Duplicate{Class: c.Class, Images: []string{c.First}, Loads: loads[c.Class]})
		}
		d := &duplicates[position[c.Class]]
		d.Images, d.Loads, d.Clash = append(d.Images, c.Image), d.Loads && loads[c.Alias], d.Clash || c.Clash
	}
	return duplicates
}
