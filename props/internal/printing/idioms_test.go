package printing

import (
	"fmt"
	"strings"
	"testing"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestTheIdiomsPageShowsTheDefinitions(t *testing.T) {
	section := func(name string, parts ...string) {
		suite.Section(t, "docs/idioms.md", name, "```objc\n"+strings.TrimSpace(strings.Join(parts, ""))+"\n```\n")
	}
	hook := func(idiom model.Idiom) string {
		swizzle := model.Swizzle{Idiom: idiom, Class: "A", Sel: model.Minus("run"), With: "sdk_run"}
		return fmt.Sprintf("%#v", model.Category("A", "SDK", model.Load.Does(swizzle), model.Minus("sdk_run").Does(idiom.CallOn("sdk_run"))))
	}
	section("exchanging-hook", hook(model.Exchange))
	section("saving-hook", "struct Original { IMP imp; Class cls; SEL sel; };\n", model.OriginalDefinition().GoString(), hook(model.Replace))
	for _, idiom := range model.Idioms() {
		section(idiom.String(), idiom.Definition().GoString())
	}
}
