package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAModuleOfTheInputIsImported(t *testing.T) {
	builds := buildsIn(t, map[string]string{
		"Kit.podspec":        `Pod::Spec.new do |s| s.name = "Kit"; s.source_files = "Kit/*.m"; s.dependency "Kit-Common" end`,
		"Kit-Common.podspec": `Pod::Spec.new do |s| s.name = "Kit-Common"; s.source_files = "Common/*.{h,m}" end`,
		"Common/Common.m":    "@implementation Common @end",
		"Common/Helpers.h":   "#define GREETING @\"from the module\"\n",
		"Kit/Kit.m":          "@import UIKit;\n@import Kit_Common.Helpers;\n@implementation Kit + (void)load { NSLog(GREETING); } @end",
	}, ".")
	assert.Contains(t, builds[0].Program.Source(), "from the module")
}
