package page_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "pgregory.net/rapid" // so that its flags can be given to every package

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/page"
)

const markup = `"><img src=x onerror=alert(1)></script>`

func timeline(t *testing.T, p model.Program) string {
	process, err := objc4.Launch(t.Context(), p, objc4.Options{})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, page.Timeline(&out, markup, process.Log(), []string{markup}))
	return out.String()
}

func TestADeadlockHasALaneForEachThread(t *testing.T) {
	race := recordings.Races()[1]
	p, _, err := objc4.FindSchedule(t.Context(), race.Program, race.Trace)
	require.NoError(t, err)
	html := timeline(t, p)
	for _, part := range []string{"<th>thread main</th><th>thread t</th>", `class="blocked"`, `class="fatal"`, "another thread is inside dlopen", "thread t waits for thread main"} {
		assert.Contains(t, html, part)
	}
	assert.Equal(t, len(race.Trace), strings.Count(html, `class="here"`))
}

func TestAOnceThatIsReenteredSaysWhereItWasEntered(t *testing.T) {
	again := model.Send{To: "A", Sel: model.Plus("shared")}
	html := timeline(t, model.App(model.Class("A", "", again.Sel.Does(model.Once{Body: []model.Stmt{again}}))).WithMain(again))
	assert.Contains(t, html, "thread main waits for itself in &#43;[A shared]")
	assert.Contains(t, html, "has not left the dispatch_once that it entered in &#43;[A shared]")
}

func TestAFindingSaysWhoBreaksWhomAndInWhichOrder(t *testing.T) {
	var out strings.Builder
	require.NoError(t, page.Audit(&out, "two SDKs", twoSDKs()))
	card, chains, _ := strings.Cut(out.String(), "Hooked methods")
	assert.Contains(t, card, "A hook of Push breaks one of Push Extras.")
	assert.Contains(t, card, "See to it that app links Push before Push Extras")
	assert.Regexp(t, `The message meets.*push_hook\(\).*extras_hook\(\)`, card)
	assert.Contains(t, card, `href="#method-1"`)
	assert.Contains(t, card, `href="#method-2"`, "a method that only a further effect names")
	for _, part := range []string{"installed in another order", "crash</a>", "(accepted)</a>", "question mark"} {
		assert.Contains(t, chains, part)
	}
}

// twoSDKs has a finding that needs the hooks of its method in the other order. One SDK's name begins the other's.
func twoSDKs() report.Report {
	hook := func(name, image string) report.Hook {
		return report.Hook{Place: report.Place{Image: image}, Name: name, Trigger: "+[UIApplication(Push) load]", When: report.AtLaunch, CallsOriginal: report.Never}
	}
	push, extras, other, third := hook("push_hook()", "Push"), hook("extras_hook()", "Push Extras"), hook("other_hook()", "Push"), hook("third_hook()", "Push Extras")
	f := report.InEveryOrder(report.ChangedCmd, "x", "push_hook() changes the _cmd of extras_hook()", "pass _cmd on",
		[]report.Definition{{Name: push.Name, Place: push.Place}, {Name: extras.Name, Place: extras.Place}})
	f.Also = []report.Consequence{{Kind: report.Crash, Message: "other_hook() crashes"}}
	f.Constraints = []report.Constraint{{Order: report.LinkOrder, Image: "app", Before: "Push Extras", After: "Push"}}
	f.Witness = &report.Witness{Trace: []string{"main", "  push_hook() A", "    extras_hook() A as push_hook"}, Line: 2}
	old := report.InEveryOrder(report.Crash, "y", "third_hook() crashes", "mend it", []report.Definition{{Name: third.Name, Place: third.Place}})
	r := report.Report{Findings: []report.Finding{f}, Warnings: []report.Finding{old}, Accepted: []report.Finding{old}, Chains: []report.Chain{
		{Selector: "-application:didReceiveRemoteNotification:fetchCompletionHandler:", Hooks: []report.Hook{extras, push}},
		{Selector: "-other", Hooks: []report.Hook{other}}, {Selector: "-third", Hooks: []report.Hook{third}},
	}}
	for i := range 40 {
		r.Chains = append(r.Chains, report.Chain{Selector: fmt.Sprint("-more", i), Hooks: []report.Hook{hook(fmt.Sprint("more", i), "Maps")}})
	}
	return r
}

func TestALongTimelineKeepsItsEnd(t *testing.T) {
	log := model.Do{Expr: model.CallOf("NSLog", model.String(markup))}
	var main []model.Stmt
	for range page.MaxLines + 5 {
		main = append(main, log)
	}
	html := timeline(t, model.App().WithMain(main...))
	assert.Equal(t, page.MaxLines, strings.Count(html, `class="here"`))
	assert.Contains(t, html, fmt.Sprintf("<td>%d<", page.MaxLines+6))
	assert.Contains(t, html, "6 lines are left out here")
	assert.NotContains(t, html, "<img")
}

func TestNamesStayTextAmong300Hooks(t *testing.T) {
	place := report.Place{File: markup, Line: 1, Image: markup}
	finding := report.InEveryOrder(report.Crash, markup, markup, markup, []report.Definition{{Name: markup + "299", Place: place}})
	finding.Witness = &report.Witness{Trace: []string{markup}}
	r := report.Report{Findings: []report.Finding{finding}, Notes: []string{markup}}
	for i := range 300 {
		name := fmt.Sprint(markup, i)
		hook := report.Hook{Place: place, Name: name, Trigger: markup, When: report.AtLaunch, CallsOriginal: report.Never}
		r.Chains = append(r.Chains, report.Chain{Selector: "-" + name, Hooks: []report.Hook{hook}, Original: markup})
	}
	var audit, hooks strings.Builder
	require.NoError(t, page.Audit(&audit, markup, r))
	require.NoError(t, page.Hooks(&hooks, markup, report.Hooks{Chains: r.Chains}))
	for _, html := range []string{audit.String(), hooks.String()} {
		assert.Equal(t, 300, strings.Count(html, `<section class="chain"`))
		assert.Equal(t, 1, strings.Count(html, "</script>"))
		assert.NotContains(t, html, "<img")
		assert.NotContains(t, html, "://", "the page needs no network")
	}
	_, first, _ := strings.Cut(audit.String(), `<section class="chain"`)
	first, _, _ = strings.Cut(first, "</section>")
	assert.Contains(t, first, `href="#finding-1"`, "a method with a finding comes first")
}

func ExampleTimeline() {
	process, _ := objc4.Launch(context.Background(), model.App(model.Class("A", "", model.Load.Does())), objc4.Options{})
	var html strings.Builder
	_ = page.Timeline(&html, "My launch", process.Log(), nil)
	fmt.Println(strings.Contains(html.String(), "classes load in compile order"))
	// Output: true
}
