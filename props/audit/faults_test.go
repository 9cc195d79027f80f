package audit

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// An earlier release was wrong on each of these.
func TestInputsThatWereOnceMisjudged(t *testing.T) {
	for file, want := range map[string]struct {
		options Options
		kind    report.Kind
		text    string
	}{
		"super-load-no-parent-load.broken.json":       {},
		"delegate-set-before-hook.fixed.json":         {},
		"swizzle-in-start.json":                       {kind: report.Crash, text: "if the app calls +[UITableViewController(SDK) start]"},
		"swizzle-in-unreached-initialize.broken.json": {kind: report.HookNeverRuns, text: "nothing sends a message to Stubber"},
		"which-load-repeats.json":                     {kind: report.LoadRunsTwice, text: "the order decides which"},
		"original-reads-cmd.broken.json":              {Options{ReadsCmd: true}, report.ChangedCmd, "-[View touch] gets _cmd track_touch"},
		"rehook-subclass.broken.json":                 {kind: report.Crash, text: "the second swizzle, in +[Generated(Push) hookAgain]"},
		"super-load-toggles.broken.json":              {kind: report.HookNeverRuns, text: "[super load] in +[Badge load]"},
		"seven-in-order.json":                         {kind: report.Crash, text: "A+X0.m is compiled before A+X1.m, A+X1.m is compiled before A+X2.m"},
	} {
		t.Run(file, func(t *testing.T) {
			if want.kind == "" {
				assertClean(t, fault(t, file), want.options)
				return
			}
			r := audited(t, fault(t, file), want.options)
			require.Equal(t, []report.Kind{want.kind}, kinds(r.Findings), r)
			assert.Contains(t, r.Findings[0].String(), want.text)
		})
	}
}

func TestLargeAppsNeedFewRuns(t *testing.T) {
	suite.OnlyInCampaign(t)
	screens := audited(t, fault(t, "screens-call-super.json"), Options{})
	assert.Empty(t, screens.Findings)
	assert.Equal(t, report.Complete, screens.Coverage)
	assert.Less(t, screens.Runs, 50)

	big := audited(t, bigApp(), Options{})
	assert.Empty(t, big.Findings)
	assert.Equal(t, report.Bounded, big.Coverage)
	assert.Len(t, report.Hooks{Chains: big.Chains}.All(), 150)
	assert.Less(t, big.Runs, 1000)
}

// causes has, for each broken case, what its finding must name.
var causes = map[string]string{
	"added-method-stops-forwarding":           "no longer forwards",
	"block-freezes-inherited":                 "TableController was hooked first",
	"category-vs-replace-resolver":            "+[Null resolveInstanceMethod:]",
	"class-absent-until-later":                "AcmeBanners.m is compiled before BeaconBanners.m",
	"class-method-lookup-for-instance-method": "only -viewDidAppear",
	"copied-hook-covers-inherited":            "AppDelegate only inherited the method",
	"copied-hook-unguarded":                   "BareDelegate had no method -didRegisterToken:",
	"delegate-set-before-hook":                "Engine.m is compiled before AcmePush.m",
	"forwarding-hook-under-exchange":          "got _cmd beacon_viewDidAppear",
	"hook-preempts-resolver":                  "RecordSave()",
	"init-hook-through-new":                   "a method that ViewController only inherits",
	"initialize-repeats-for-subclass":         "again for Notifying_SessionController",
	"original-found-by-cmd":                   "AcmeLifecycleHook() got _cmd beacon_viewDidAppear",
	"original-reads-cmd":                      "-[View touchesBegan] got _cmd acme_touchesBegan",
	"saved-original-is-null":                  "class_replaceMethod gave NULL",
	"sdk-loaded-twice":                        "the second exchange undoes the first",
	"subclass-under-observer":                 "a subclass of the hook's own",
	"super-load-repeats-setup":                "[super load] in +[TextView(Acme) load]",
	"superclass-asked-by-cmd":                 "AcmeViewDidLoad() got _cmd beacon_viewDidLoad",
	"swizzle-in-unreached-initialize":         "nothing sends a message to AcmeScreenSpy",
}

func TestBrokenCasesAreReportedAndFixedOnesAreClean(t *testing.T) {
	file, err := recordings.Files().Open("source/cases.tsv")
	require.NoError(t, err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma, table.LazyQuotes = '\t', true
	rows, err := table.ReadAll()
	require.NoError(t, err)
	broken := 0
	for _, row := range rows[1:] {
		name, kind := row[0], report.Kind(row[1])
		switch {
		case kind == "none" || name == "super-load-no-parent-load":
			assert.Empty(t, ids(audited(t, sourceCase(name), Options{})), name)
		case kind != "" && !strings.HasSuffix(row[1], "?"):
			broken++
			r := audited(t, sourceCase(name), Options{})
			require.Equal(t, []report.Kind{kind}, kinds(r.Findings), "%s\n%s", name, r)
			f := r.Findings[0]
			assert.Contains(t, f.String(), causes[strings.TrimSuffix(name, ".broken")], name)
			assert.Positive(t, f.Place().Line, name)
			if f.Witness != nil && f.Witness.Program != nil {
				assert.Equal(t, f.Witness.Trace, rerun(t, f.Witness).Lines(), name)
			}
		}
	}
	assert.Len(t, causes, broken)
}
