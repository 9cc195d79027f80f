package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileThatSwizzlesInNoTargetIsAProgramOfItsOwn(t *testing.T) {
	builds := buildsIn(t, map[string]string{
		"Kit.podspec": `Pod::Spec.new do |s| s.name = "Kit"; s.source_files = "Kit/*.m" end`,
		"Kit/Kit.m":   "@implementation Kit @end",
		"Old/Plain.m": "@implementation Plain @end",
		"Old/Hook.m":  "@implementation Hook + (void)load { method_exchangeImplementations(first(), second()); } @end",
	}, ".")
	require.Len(t, builds, 2)
	assert.Empty(t, unreadOf(builds[0]))
	assert.Contains(t, builds[1].Survey.Chosen, "the stray file")
	assert.Contains(t, builds[1].Program.Source(), "Hook")
	assert.NotContains(t, builds[1].Program.Source(), "Plain")
}

func TestAStrayFileIsReadWithThoseWhoseHeadersItImports(t *testing.T) {
	builds := buildsIn(t, map[string]string{
		"Kit.podspec":  `Pod::Spec.new do |s| s.name = "Kit"; s.source_files = "Kit/*.m" end`,
		"Kit/Kit.m":    "@implementation Kit @end",
		"Old/Finder.h": "Method first(void);",
		"Old/Finder.m": "Method first(void) { NSLog(@\"found\"); return NULL; }",
		"Old/Hook.m":   "#import \"Finder.h\"\n@implementation Hook + (void)load { method_exchangeImplementations(first(), second()); } @end",
	}, ".")
	require.Len(t, builds, 2)
	assert.Contains(t, builds[1].Program.Source(), "found")
}
