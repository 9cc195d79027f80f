package model

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// everyKey is a valid program that uses all that the format has.
const everyKey = `{"$schema": "program.schema.json", "version": 1, "name": "all", "max_depth": 9,
 "images": [
  {"name": "app", "kind": "executable", "links": ["lib"], "upward": ["lib"], "linked": true, "files": [{"name": "A.m", "library": "libA.a", "memory": "arc", "defs": [
   {"class": "App.Aé", "super": "NSObject", "methods": [{"sel": "-a::", "origin": {"category": "One", "file": 0}, "body": [
    {"op": "send", "to": "self", "sel": "a::"}, {"op": "send", "to": "super", "sel": ".cxx_destruct"}, {"op": "original"},
    {"op": "if-self", "class": "A", "body": [{"op": "once", "body": [{"op": "original"}]}]},
    {"op": "swizzle", "idiom": "set", "class": "self", "sel": "-a::", "with": "b"}]}]},
   {"class": "NSObject", "category": "One"}, {"constructor": "setup", "body": []}]}]},
  {"name": "lib", "kind": "library", "missing": true, "system": false, "files": [{"source": ""}]}],
 "headers": [{"name": "A.h", "source": ""}], "switches": [1], "linker": "xcode",
 "main": [{"op": "send", "to": "A", "sel": "+class"}, {"op": "dlopen", "image": "lib"}, {"op": "list", "class": "A", "sel": "+load"},
  {"op": "start", "thread": "t"}, {"op": "wait", "thread": "t"}],
 "threads": [{"name": "t", "body": []}], "schedule": [1], "trace": [], "trace_ld64": []}`

func programSchema(t *testing.T) *jsonschema.Schema {
	schema, err := jsonschema.NewCompiler().Compile("../docs/program.schema.json")
	require.NoError(t, err)
	return schema
}

func parseJSON(t *testing.T, text string) any {
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	require.NoError(t, err)
	return value
}

func TestTheSchemaSampleHasEveryKeyAndOp(t *testing.T) {
	for _, wire := range []any{wireRecording{}, wireImage{}, wireFile{}, wireDef{}, wireMethod{}, wireThread{}, wireStmt{}, Origin{}} {
		for field := range reflect.TypeOf(wire).Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			assert.Contains(t, everyKey, `"`+key+`":`)
		}
	}
	for op := range keysOfOp {
		assert.Contains(t, everyKey, `"op": "`+op+`"`)
	}
}

// eachSlip changes one thing in value at a time, calls try, and puts it back.
func eachSlip(value any, try func()) {
	others := []any{7, -1, true, []any{}, "a b", "+a", "a", "self"}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachSlip(item, try)
		}
	case map[string]any:
		for _, key := range []string{"typo", "to", "thread", "super"} {
			if _, has := v[key]; !has {
				v[key] = "A"
				try()
				delete(v, key)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			was := v[key]
			words := map[string][]string{"idiom": idiomNames, "kind": imageKindNames, "memory": memoryNames, "op": slices.Sorted(maps.Keys(keysOfOp))}[key]
			for _, v[key] = range others {
				try()
			}
			for _, v[key] = range words {
				try()
			}
			delete(v, key)
			try()
			v[key] = was
			eachSlip(was, try)
		}
	}
}

// The schema sees no references, so it may pass what only validation refuses.
func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	schema, value := programSchema(t), parseJSON(t, everyKey)
	valid, malformed := 0, 0
	try := func() {
		text, err := json.Marshal(value)
		require.NoError(t, err)
		verdict := schema.Validate(parseJSON(t, string(text)))
		if _, err := Read("slip", bytes.NewReader(text)); err == nil {
			valid++
			assert.NoError(t, verdict, "%s", text)
		} else if _, err := ReadFragments("slip", bytes.NewReader(text)); err != nil {
			malformed++
			assert.Error(t, verdict, err.Error())
		}
	}
	try()
	require.Equal(t, 1, valid)
	eachSlip(value, try)
	assert.Greater(t, valid, 50)
	assert.Greater(t, malformed, 300)
}

func TestTheSchemaAcceptsTheRecordings(t *testing.T) {
	schema, programs := programSchema(t), 0
	for _, name := range []string{"examples.jsonl", "edge.jsonl"} {
		text, err := os.ReadFile("recordings/testdata/" + name)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			programs++
			assert.NoError(t, schema.Validate(parseJSON(t, line)))
		}
	}
	assert.Greater(t, programs, 100)
}
