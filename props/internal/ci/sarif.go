package ci

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/objcspec/objcspec/props/audit/report"
)

// These are the parts of SARIF 2.1.0 that a report needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifRule struct {
		ID    report.Kind  `json:"id"`
		Short sarifMessage `json:"shortDescription"`
		Full  sarifMessage `json:"fullDescription"`
		Help  sarifHelp    `json:"help"`
	}
	sarifHelp struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID       report.Kind       `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		ID       int          `json:"id,omitzero"`
		Message  sarifMessage `json:"message,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// WriteSARIF writes SARIF 2.1.0. What a baseline accepts is left out, as GitHub would show a suppressed result as open.
func WriteSARIF(w io.Writer, r report.Report, locate Locator) error {
	var run sarifRun
	run.Tool.Driver.Name = "objcspec"
	for _, kind := range append(report.Kinds(), report.UncheckedKind) {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, ruleOf(kind))
	}
	for _, d := range diagnostics(r) {
		run.Results = append(run.Results, resultOf(d, locate))
	}
	invocation := sarifInvocation{Successful: r.Coverage != report.Interrupted}
	for _, note := range append(slices.Clone(r.Notes), r.Verdict()) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", messageOf(note)})
	}
	run.Invocations = []sarifInvocation{invocation}
	log := sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), log)
}

// ruleOf has only the first paragraph in its description, of which GitHub takes 1,024 characters.
func ruleOf(kind report.Kind) sarifRule {
	e := kind.Explanation()
	meaning, _, _ := strings.Cut(e.Meaning, "\n\n")
	return sarifRule{kind, sarifMessage{e.Summary}, sarifMessage{e.Summary + " " + meaning}, sarifHelp{e.Summary + "\n\n" + e.Meaning, kind.Help()}}
}

func resultOf(found diagnostic, locate Locator) sarifResult {
	result := sarifResult{
		RuleID: found.kind, Level: found.level, Message: messageOf(strings.Join(found.lines, "\n")),
		Locations: []sarifLocation{locationOf(locate(found.place))}, Fingerprints: map[string]string{"objcspec/v1": found.id},
	}
	for i, d := range found.related {
		related := locationOf(locate(d.Place))
		related.ID, related.Message = i+1, messageOf(d.Name)
		result.Related = append(result.Related, related)
	}
	return result
}

// A message would have a link where a name holds "](", so that is set apart.
func messageOf(text string) sarifMessage { return sarifMessage{strings.ReplaceAll(text, "](", "] (")} }

// locationOf gives a binary the line 1, as GitHub shows no result without a line.
func locationOf(at Location) sarifLocation {
	uri := url.URL{Path: filepath.ToSlash(at.Path)}
	if filepath.IsAbs(at.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var l sarifLocation
	l.Physical.Artifact.URI, l.Physical.Region.StartLine = uri.String(), max(at.Line, 1)
	return l
}
