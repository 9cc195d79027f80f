package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// onView hooks -run of a library's class View, which has the given methods, and a superclass with -run.
func onView(idiom model.Idiom, methods ...model.Method) model.Program {
	p := model.App(hookOn("View", "SDK", idiom))
	p.Images[0].Links = []string{"System"}
	p.Images = append(p.Images, model.Image{Name: "System", Kind: model.Library, Files: model.Files(base, model.Class("View", "Base", methods...))})
	return p
}

var callsSuper = run.Does(model.SendSuper{Sel: run.Name})

func TestRivalsShowWhatOursBreaks(t *testing.T) {
	p := onView(model.Replace)
	assertClean(t, p, Options{})
	f := findingByID(t, audited(t, p, Options{Rivals: true}), "hook-never-runs -[Base(Rival) Rival_run] for -run (rival of -[View run]: superclass, late)")
	assert.Equal(t, "ours breaks a hook on the superclass after ours (exchange, add-exchange, copy-exchange, set, replace, dynamic)", f.Rival.String())
	assert.False(t, f.Present)
	assert.Equal(t, "View+SDK.m", f.Place().File)
	assert.Equal(t, f.Witness.Trace, rerun(t, f.Witness).Lines())
}

func TestWhatNoIdiomAvoidsIsOneNote(t *testing.T) {
	r := audited(t, onView(model.Dynamic), Options{Rivals: true})
	assert.Empty(t, r.Findings)
	assert.Len(t, r.Notes, 1)
	assert.Contains(t, r.Notes[0], "a second copy")
	assert.Len(t, audited(t, onView(model.AddExchange), Options{Rivals: true}).Findings, 1, "one hook is one cause")
}

func TestRivalsAreNotBlamedForOurOwnFaults(t *testing.T) {
	r := audited(t, onView(model.Set), Options{Rivals: true})
	assert.Len(t, slices.DeleteFunc(allIDs(r), func(id string) bool { return !strings.HasPrefix(id, string(report.HookLeaks)) }), 1)
	assert.Contains(t, audited(t, model.App(base), Options{Rivals: true}).String(), "no rivals were tried")
}

func TestTheNewerRivalsFindWhatTheyAreFor(t *testing.T) {
	byObjectsClass := prelude + `static void hook(id self, SEL _cmd) {
    ((void (*)(id, SEL))class_getMethodImplementation(class_getSuperclass(object_getClass(self)), _cmd))(self, _cmd);
}
@interface Screen : UIViewController @end
@implementation Screen
+ (void)load { class_addMethod(self, @selector(viewDidLoad), (IMP)hook, "v@:"); }
@end`
	for way, p := range map[string]model.Program{"forwarding": onView(model.Exchange, callsSuper), "observer": parsed(t, byObjectsClass), "block": onView(model.Replace)} {
		a := newAuditor(t.Context(), Options{Rivals: true})
		require.NoError(t, a.audit(p))
		assert.True(t, slices.ContainsFunc(a.findings, func(f judge.Finding) bool {
			return f.Severity == report.SeverityFinding && f.Rival != nil && slices.Contains(f.Rival.Idioms, way)
		}), way)
	}
}

func fate(f Finding) string {
	switch {
	case f.Kind == report.HookLeaks:
		return "leak"
	case f.Kind == report.HookRunsTwice:
		return "runs twice"
	case f.Kind == report.HookNeverRuns && f.Rival != nil && f.Rival.BreaksRival:
		return "theirs lost"
	case f.Kind == report.HookNeverRuns:
		return "ours lost"
	}
	return string(f.Kind)
}

// survivalTable has a row for each kind of rival, and a column for each idiom of ours.
func survivalTable(t *testing.T, methods ...model.Method) string {
	type row struct {
		title string
		place gen.Place
		late  bool
	}
	rows := []row{{title: "none"}}
	for _, place := range []gen.Place{gen.SameClass, gen.Superclass, gen.Subclass} {
		rows = append(rows, row{string(place) + ", before ours", place, false}, row{string(place) + ", after ours", place, true})
	}
	rows = append(rows, row{"second copy, at launch", gen.SecondCopy, false}, row{"second copy, opened later", gen.SecondCopy, true})
	lines := []string{"| rival |", "| --- |"}
	for _, r := range rows {
		lines = append(lines, "| "+r.title+" |")
	}
	for _, idiom := range model.Idioms() {
		a := newAuditor(t.Context(), Options{Rivals: true})
		require.NoError(t, a.audit(onView(idiom, methods...)))
		require.Equal(t, report.Complete, a.coverage)
		lines[0], lines[1] = lines[0]+" "+idiom.String()+" |", lines[1]+" --- |"
		for i, r := range rows {
			lines[i+2] += " " + survivalCell(a.findings, r.place, r.late) + " |"
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func survivalCell(findings []judge.Finding, place gen.Place, late bool) string {
	ways := map[string][]string{}
	for _, f := range findings {
		switch {
		case f.Rival == nil && place != "":
			return "n/a"
		case f.Rival == nil:
			ways[fate(f.Finding)] = nil
		case f.Rival.Place == place && f.Rival.Late == late && f.Kind != report.ChangedCmd:
			ways[fate(f.Finding)] = append(ways[fate(f.Finding)], f.Rival.Idioms...)
		}
	}
	var fates []string
	for fate, by := range ways {
		if place != gen.SecondCopy && by != nil && len(by) <= len(model.Idioms()) {
			fate += fmt.Sprintf(" (%s)", strings.Join(report.SortedSet(by), ", "))
		}
		fates = append(fates, fate)
	}
	if fates == nil {
		return "ok"
	}
	return strings.Join(report.SortedSet(fates), "; ")
}

func TestTheSurvivalTablesAreCurrent(t *testing.T) {
	suite.Section(t, "docs/rivals.md", "own", survivalTable(t, callsSuper))
	suite.Section(t, "docs/rivals.md", "inherited", survivalTable(t))
}

func TestRivalsThatHookNothing(t *testing.T) {
	dynamicIn := func(load string) string {
		return prelude + `static IMP saved;
static void hooked(id self, SEL _cmd) { ((void (*)(id, SEL))saved)(self, _cmd); }
static void install(Class c) { saved = class_replaceMethod(c, @selector(layoutSubviews), (IMP)hooked, "v@:"); }
@implementation UIView (Acme)
+ (void)load { ` + load + ` }
@end`
	}
	onDelegate := func(ifLacking string) string {
		return prelude + `static IMP saved;
static void opened(id self, SEL _cmd, id app) {
    if (saved) ((void (*)(id, SEL, id))saved)(self, _cmd, app); ` + ifLacking + `
}
void AcmeStart(void) {
    Class c = [[UIApplication sharedApplication].delegate class];
    saved = method_getImplementation(class_getInstanceMethod(c, @selector(applicationDidBecomeActive:)));
    class_replaceMethod(c, @selector(applicationDidBecomeActive:), (IMP)opened, "v@:@");
}`
	}
	for rival, c := range map[string]struct{ broken, mended string }{
		"subclass sends [super load]": {dynamicIn("install(self);"), dynamicIn("static dispatch_once_t once; dispatch_once(&once, ^{ install([UIView class]); });")},
		"has a +initialize too":       {prelude + "@implementation UIScrollView (Acme)\n+ (void)initialize { setUp(); }\n@end", prelude + "@implementation UIScrollView (Acme)\n+ (void)load { setUp(); }\n@end"},
		"puts a proxy":                {onDelegate(""), onDelegate("else [[self forwardingTargetForSelector:_cmd] applicationDidBecomeActive:app];")},
	} {
		t.Run(rival, func(t *testing.T) {
			assert.Empty(t, audited(t, parsed(t, c.broken), Options{}).Findings)
			r := audited(t, parsed(t, c.broken), Options{Rivals: true})
			require.Len(t, r.Findings, 1, r)
			assert.Contains(t, r.Findings[0].String(), rival)
			assert.Equal(t, "SDK.m", r.Findings[0].Place().File)
			assert.Empty(t, audited(t, parsed(t, c.mended), Options{Rivals: true}).Findings)
		})
	}
}
