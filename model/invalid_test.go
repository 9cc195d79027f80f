package model_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
)

func withDefs(defs string) string  { return `{"images": [{"files": [{"defs": [` + defs + `]}]}]}` }
func withMain(body string) string  { return `{"images": [{"name": "app"}], "main": [` + body + `]}` }
func withTrace(line string) string { return `{"images": [{}], "trace": ["main", "` + line + `"]}` }

func nested(levels int) string {
	return withMain(strings.Repeat(`{"op": "once", "body": [`, levels) + strings.Repeat(`]}`, levels))
}

const (
	firstDef = "/images/0/files/0/defs/0"
	libraryA = `{"name": "lib", "kind": "library", "files": [{"defs": [{"class": "A"}]}]}`
)

// badFiles gives each fault's place, and a part of the message.
var badFiles = []struct{ text, place, says string }{
	{"", "in.json: ", "the file is empty"},
	{"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x00\x4b", "in.json: ", "cut off"},
	{"{\"images\": [\n{\"name\": \"a", ":2: /images/0/name", "cut off"},
	{`{"images": [{},]}`, ":1: /images", "trailing commas"},
	{`[{"images": [{}]}]`, ":1: ", "no list around them"},
	{"{\"images\": [{}]}\n\n{\"images\": [{}], \"Main\": []}", ":3: /Main", `unknown key "Main"; use one of`},
	{`{"images": [{}], "images": []}`, "/images", "given twice"},
	{`{"images": [{"links": "lib"}]}`, "/images/0/links", "write a list"},
	{`{"images": [{}], "version": 4}`, "/version", "upgrade objcspec"},
	{`{"images": [{}], "max_depth": 10001}`, "/max_depth", "out of range"},
	{`{"images": [{}], "schedule": [0, -1]}`, "/schedule/1", "negative"},
	{`{"images": [{}], "name": "a\nb"}`, "/name", "control character"},

	{`{}`, "/images", "no executable"},
	{`{"images": [{"name": "a"}, {"name": "b"}]}`, "/images/1/kind", "a second executable"},
	{`{"images": [{"kind": "dylib"}]}`, "/images/0/kind", "use one of executable, library, plugin"},
	{`{"images": [{"missing": true}]}`, "/images/0/missing", "cannot be missing"},
	{`{"images": [{}, {"kind": "plugin"}]}`, "/images/1/name", "has no name"},
	{`{"images": [{}, ` + libraryA + `, ` + libraryA + `]}`, "/images/2/name", "two images are named"},
	{`{"images": [{"links": ["lib"]}]}`, "/images/0/links/0", `unknown image "lib"`},
	{`{"images": [{"name": "app"}, {"name": "lib", "kind": "library", "links": ["app"]}]}`, "/images/1/links/0", "is the executable"},
	{`{"images": [{}, {"name": "lib", "kind": "library", "links": ["lib"]}]}`, "/images/1/links/0", "links itself"},
	{`{"images": [{"files": [{"defs": [{"class": "A"}]}]}, ` + libraryA + `]}`, "/images/1/files/0/defs/0/class", "no defined meaning"},
	{`{"images": [{"links": ["mid"], "files": [{"defs": [{"class": "B", "super": "A"}]}]}, {"name": "mid", "kind": "library", "links": ["lib"]}, ` + libraryA + `]}`,
		firstDef + "/super", `add "lib" to the links`},
	{`{"images": [{"files": [{"defs": [{"class": "A"}]}]}, {"name": "p", "kind": "plugin", "files": [{"defs": [{"class": "A", "category": "X"}]}]}]}`,
		"/images/1/files/0/defs/0/class", "out of the reach"},

	{withDefs("\n{\"class\": \"A\",\n\"super\": \"B\"}"), ":3: " + firstDef + "/super", `unknown class "B"`},
	{withDefs(`{"class": "A", "super": "B"}, {"class": "B", "super": "A"}`), firstDef + "/super", "inherits from itself"},
	{withDefs(`{"class": "C", "super": "A"}, {"class": "A", "super": "A"}`), firstDef + "/super", "circular"},
	{withDefs(`{"class": "A"}, {"class": "A"}`), "/defs/1/class", "defined twice"},
	{withDefs(`{"class": "NSObject"}`), firstDef + "/class", "exists already"},
	{withDefs(`{"class": "self"}`), firstDef + "/class", "cannot name a class"},
	{withDefs(`{"class": "My Class"}`), firstDef + "/class", "no identifier"},
	{withDefs(`{"methods": []}`), firstDef, "has no name"},
	{withDefs(`{"class": "A", "body": [{"op": "original"}]}`), firstDef + "/body", "only a constructor has a body"},
	{withDefs(`{"class": "NSObject", "category": ""}`), firstDef + "/category", "no identifier"},
	{withDefs(`{"class": "NSObject", "category": "X", "super": "A"}`), firstDef + "/super", "no superclass"},
	{withDefs(`{"class": "NSObject", "category": "X"}, {"class": "NSObject", "category": "X"}`), "/defs/1", "twice in this file"},
	{withDefs(`{"constructor": "f"}, {"constructor": "f"}`), "/defs/1", "twice in this file"},
	{withDefs(`{"constructor": "f", "class": "A"}`), firstDef, "only a name and a body"},
	{withDefs(`{"class": "A", "methods": [{"sel": "-a"}, {"sel": "-a"}]}`), "/methods/1/sel", "has -a twice"},
	{withDefs(`{"class": "A", "methods": [{"sel": "-a:b"}]}`), "/methods/0/sel", "no selector"},
	{withDefs(`{"class": "A", "methods": [{"sel": "load"}]}`), "/methods/0/sel", `"+load" for a class method`},
	{withDefs(`{"class": "A", "methods": [{"sel": "-a", "origin": {"file": 1}}]}`), "/origin/file", "has no file 1"},
	{withDefs(`{"class": "NSObject", "category": "X", "methods": [{"sel": "-a", "body": [{"op": "send", "to": "super", "sel": "a"}]}]}`), "/body/0/to", "no superclass"},

	{withMain(`{"op": "call"}`), "/main/0/op", "use one of dlopen"},
	{withMain(`{"op": "send", "to": "A"}`), "/main/0", `lacks "sel"`},
	{withMain(`{"op": "original", "sel": "-a"}`), "/main/0/sel", `takes no "sel"`},
	{withMain(`{"op": "send", "to": "self", "sel": "-a"}`), "/main/0/sel", "has no sign"},
	{withMain(`{"op": "send", "to": "self", "sel": "a"}`), "/main/0/to", "outside a method"},
	{withMain(`{"op": "send", "to": "super", "sel": "a"}`), "/main/0/to", "outside a method"},
	{withMain(`{"op": "if-self", "class": "A"}`), "/main/0", "outside a method"},
	{withMain(`{"op": "original"}`), "/main/0", "outside a method"},
	{withMain(`{"op": "list", "class": "self", "sel": "-a"}`), "/main/0/class", "outside a method"},
	{withMain(`{"op": "swizzle", "idiom": "swap", "class": "A", "sel": "-a", "with": "-b"}`), "/main/0/idiom", "use one of exchange"},
	{withMain(`{"op": "dlopen", "image": "app"}`), "/main/0/image", "is the executable"},
	{withMain(`{"op": "dlopen", "image": "x"}`), "/main/0/image", "unknown image"},
	{withMain(`{"op": "start", "thread": "t"}`), "/main/0/thread", "unknown thread"},
	{`{"images": [{}], "threads": [{"name": "t"}], "main": [{"op": "wait", "thread": "t"}]}`, "/main/0/thread", "nothing starts"},
	{`{"images": [{}], "threads": [{"name": "main"}]}`, "/threads/0/name", "already"},
	{nested(model.MaxNesting + 2), "/main/0/body/0", "nested past the limit"},
	{nested(6000), "/main/0/body/0", "nested past the limit"},

	{withTrace("+[A load]"), "/trace/1", "no trace line"},
	{withTrace(" +[A load] A"), "/trace/1", "two spaces"},
	{withTrace("wait for t: godot"), "/trace/1", "unknown reason to wait"},
}

func TestBadInputGetsItsPlaceAndAFix(t *testing.T) {
	for _, c := range badFiles {
		_, err := model.Read("in.json", strings.NewReader(c.text))
		var placed *model.Error
		if assert.ErrorAs(t, err, &placed, "%.200s", c.text) {
			assert.Equal(t, "in.json", placed.File)
			assert.ErrorContains(t, err, c.place)
			assert.ErrorContains(t, err, c.says)
			assert.Contains(t, err.Error(), "; ", "the message must say what would fix it")
			assert.Less(t, len(err.Error()), 300)
		}
	}
}

func TestLimitsLieWhereTheyAreStated(t *testing.T) {
	hierarchy := func(depth int) model.Program {
		defs := []model.Def{model.Class("C0", model.Root)}
		for i := 1; i < depth; i++ {
			defs = append(defs, model.Class(fmt.Sprint("C", i), fmt.Sprint("C", i-1)))
		}
		return model.App(defs...)
	}
	require.NoError(t, hierarchy(model.MaxHierarchy).Validate())
	assert.ErrorContains(t, hierarchy(model.MaxHierarchy+1).Validate(), "limit of 1000")
	read(t, nested(model.MaxNesting))
	assert.ErrorContains(t, model.Program{Images: make([]model.Image, model.MaxImages+1)}.Validate(), "past the limit")
	assert.ErrorContains(t, model.Program{Images: make([]model.Image, 1), Threads: make([]model.Thread, model.MaxThreads+1)}.Validate(), "past the limit")
	_, err := model.ParseTrace(make([]string, model.MaxEvents+1))
	assert.ErrorContains(t, err, "past the limit")
}

func TestAFileThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	if os.Getenv("OBJCSPEC_CAMPAIGN") == "" {
		t.Skip("set OBJCSPEC_CAMPAIGN to unpack a file to its limit")
	}
	const piece = 1 << 20
	_, err := model.Read("bomb.gz", strings.NewReader(strings.Repeat(gzipped(t, strings.Repeat(" ", piece)), model.MaxFileSize/piece+1)))
	assert.ErrorContains(t, err, "bomb.gz: the file is past the limit of 256 MiB")
}

func TestValuesThatOnlyGoCanWriteAreInvalid(t *testing.T) {
	many := model.Class("A", model.Root)
	for i := range 20 {
		many.Methods = append(many.Methods, model.Minus(fmt.Sprint("m", i%19)).Does())
	}
	for says, p := range map[string]model.Program{
		"is no statement": model.App().WithMain(&model.Send{}),
		"unknown idiom":   model.App().WithMain(model.Swizzle{Idiom: 9}),
		"has no side":     model.App().WithMain(model.Send{To: "A", Sel: model.Selector{Side: 2, Name: "a"}}),
		"unknown kind":    {Images: []model.Image{{Kind: 7}}},
		"has -m0 twice":   model.App(many),
	} {
		assert.ErrorContains(t, p.Validate(), says)
	}
}

// The Mach-O reader puts U+FFFD in the place of what a file's name must not have.
func TestANameMayHoldTheReplacementCharacter(t *testing.T) {
	p := model.App()
	p.Name = "Sh\uFFFDp.ipa"
	assert.NoError(t, p.Validate())
	p.Name = "Sh\xe9p.ipa"
	assert.ErrorContains(t, p.Validate(), "not UTF-8")
}
