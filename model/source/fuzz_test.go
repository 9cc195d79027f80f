package source_test

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

var allCases = slices.Concat(statementCases, expressionCases, classCases, macroCases, snippetCases, cPlusPlusCases)

// checkAnyText asks for an error with its place, or a valid program that runs.
func checkAnyText(t require.TestingT, name, text string) {
	read, err := source.Read(name, strings.NewReader(text))
	if err != nil {
		fault, ok := errors.AsType[*model.Error](err)
		require.True(t, ok, err)
		require.True(t, fault.Column > 0 || strings.HasPrefix(text, "\x1f\x8b"), err)
		return
	}
	p := read[0].Program
	_, err = objc4.Launch(context.Background(), p, objc4.Options{MaxSteps: 1000})
	if err != nil {
		require.ErrorIs(t, err, objc4.ErrLimit)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range allCases {
		f.Add(c.text, false)
	}
	for text := range errorCases {
		f.Add(text, true)
	}
	f.Add(archive, false)
	f.Fuzz(func(t *testing.T, text string, cPlusPlus bool) {
		checkAnyText(t, map[bool]string{false: "t.m", true: "t.mm"}[cPlusPlus], text)
	})
}

var pieces = regexp.MustCompile(`[#@]?\w+|"[^"\n]*"|\s+|.`)

// Changing bytes mostly unbalances a bracket, and then the parser never runs. So this changes words.
func TestDamagedWords(t *testing.T) {
	var texts [][]string
	words := []string{"", "", "\n", "()", "[]", "{}", "::", "->", "..."}
	for _, c := range allCases {
		texts = append(texts, pieces.FindAllString(c.text, -1))
		words = append(words, texts[len(texts)-1]...)
	}
	isBracket := func(word string) bool { return len(word) == 1 && strings.Contains("()[]{}", word) }
	words = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(words, isBracket))))
	anyText, anyWord := rapid.SampledFrom(texts), rapid.SampledFrom(words)
	rapid.Check(t, func(t *rapid.T) {
		text := slices.Clone(anyText.Draw(t, "text"))
		for range rapid.IntRange(1, 6).Draw(t, "changes") {
			at, word := int(rapid.Uint32().Draw(t, "at")*2654435761>>8)%len(text), anyWord.Draw(t, "word")
			if isBracket(text[at]) || rapid.Bool().Draw(t, "insert") {
				word += " " + text[at]
			}
			text[at] = word
		}
		checkAnyText(t, rapid.SampledFrom([]string{"t.m", "t.mm"}).Draw(t, "name"), strings.Join(text, ""))
	})
}
