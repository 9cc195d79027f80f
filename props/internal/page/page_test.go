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

func TestALongTimelineKeepsItsEnd(t *testing.T) {
	log := model.Do{Expr: model.CallOf("NSLog", model.String(markup))}
	var main []model.Stmt
	for range page.MaxLines + 5 {
		main = append(main, log)
	}
	html := timeline(t, model.App().WithMain(main...))
	assert.Equal(t, page.MaxLines, strings.Count(html, `class="here"`))
	assert.Contains(t, html, fmt.Sprintf("<td>%d<", page.MaxLines+6))
	assert.Contains(t, html, "the 6 lines after")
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
		assert.Equal(t, 300, strings.Count(html, `<section class="chain">`))
		assert.Equal(t, 1, strings.Count(html, "</script>"))
		assert.NotContains(t, html, "<img")
		assert.NotContains(t, html, "://", "the page needs no network")
	}
	_, first, _ := strings.Cut(audit.String(), `<section class="chain">`)
	first, _, _ = strings.Cut(first, "</section>")
	assert.Contains(t, first, `href="#finding-0"`, "a method with a finding comes first")
}

func ExampleTimeline() {
	process, _ := objc4.Launch(context.Background(), model.App(model.Class("A", "", model.Load.Does())), objc4.Options{})
	var html strings.Builder
	_ = page.Timeline(&html, "My launch", process.Log(), nil)
	fmt.Println(strings.Contains(html.String(), "classes load in compile order"))
	// Output: true
}
