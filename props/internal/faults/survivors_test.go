package faults

import "regexp"

// reasons say why mutants survive. Each pattern matches their descriptions.
var reasons = []struct{ pattern, reason string }{}

func reasonFor(m mutant) string {
	for _, r := range reasons {
		if regexp.MustCompile(r.pattern).MatchString(m.String()) {
			return r.reason
		}
	}
	return ""
}
