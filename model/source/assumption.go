package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model/source/internal/project"
)

// assumption is something that the input leaves open: a macro that nobody defined, or a header that was not given.
type assumption struct{ macro, value, header string }

var (
	newerSDK  = assumption{macro: sdkVersion, value: "260000"}
	simulator = assumption{macro: "TARGET_OS_SIMULATOR", value: "1"}
	macOS     = assumption{macro: "TARGET_OS_OSX", value: "1"}
)

// targetFor is the other target under which one of TargetConditionals.h's macros has its other value.
func targetFor(macro string) (target assumption, found bool) {
	switch macro {
	case simulator.macro, "TARGET_IPHONE_SIMULATOR", "TARGET_OS_EMBEDDED":
		return simulator, true
	case "TARGET_OS_IPHONE", "TARGET_OS_IOS":
		return macOS, true
	}
	target = assumption{macro: macro, value: "1"}
	return target, target.isOtherSystem()
}

func (a assumption) isOtherSystem() bool {
	title, _ := project.SystemOf(a.macro)
	return title != ""
}

func (a assumption) String() string {
	switch system, _ := project.SystemOf(a.macro); {
	case a == newerSDK:
		return "the SDK is that of iOS 26"
	case a == simulator:
		return "it is built for the simulator"
	case system != "":
		return "it is built for " + system
	case a.header != "":
		return a.header + " can be imported"
	case a.value == "1":
		return a.macro + " is defined"
	}
	return a.macro + " is " + a.value
}

type assumptions []assumption

func (as assumptions) String() string {
	clauses := make([]string, len(as))
	for i, a := range as {
		clauses[i] = a.String()
	}
	return printable(strings.Join(clauses, " and "))
}

func (as assumptions) flags() (flags []string) {
	for _, a := range as {
		switch _, ofSystem := project.SystemOf(a.macro); {
		case a == simulator:
			flags = append(flags, "-DTARGET_OS_SIMULATOR=1", "-DTARGET_IPHONE_SIMULATOR=1", "-DTARGET_OS_EMBEDDED=0")
		case ofSystem != nil:
			flags = append(flags, ofSystem...)
		case a.macro != "":
			flags = append(flags, "-D"+a.macro+"="+a.value)
		}
	}
	return flags
}

// with keeps the first value of each macro, and the first system.
func (as assumptions) with(more ...assumption) assumptions {
	as = slices.Clone(as)
	for _, a := range more {
		if !slices.ContainsFunc(as, func(old assumption) bool {
			return old.macro == a.macro && old.header == a.header || old.isOtherSystem() && a.isOtherSystem()
		}) {
			as = append(as, a)
		}
	}
	return as
}

// trial is one pass of the preprocessor, to see whether it comes to a word. Its methods do nothing to a nil trial.
type trial struct {
	word token
	// met are the open questions of the conditions so far, and then up to the one that hid the word.
	met assumptions
	// inLine is where those of the latest condition begin, and numbers are those that it has.
	inLine, lineEnd int
	numbers         []string
	// hiddenBy is the line of the directive that hid the word, or 0.
	hiddenBy int32
}

func (t *trial) meet(a assumption) {
	if t != nil && t.hiddenBy == 0 {
		t.met = append(t.met, a)
	}
}

func (t *trial) meetSDK() { t.meet(newerSDK) }

// otherSystems are the macros, beside those that the compiler reserves, that a build for Apple's systems never has.
var otherSystems = setOf("WIN32 _WIN32 _WIN64 _MSC_VER GNUSTEP ANDROID linux unix false")

func (t *trial) meetMacro(name string) {
	isReserved := strings.HasPrefix(name, "__") && name != "__OPTIMIZE__" || strings.HasPrefix(name, "TARGET_") || strings.HasPrefix(name, "MAC_OS_")
	if t != nil && !isReserved && !otherSystems[name] && name != "" && isLetter(name[0]) {
		t.meet(assumption{macro: name, value: "1"})
	}
}

// meetLine ends a condition.
func (t *trial) meetLine(operands []token) {
	if t == nil || t.hiddenBy != 0 {
		return
	}
	t.numbers = nil
	for _, operand := range operands {
		if n := numberOrZero(operand.text); n > 0 {
			t.numbers = append(t.numbers, fmt.Sprint(n), fmt.Sprint(n+1))
		} else if operand.text == sdkVersion {
			t.meetSDK()
		} else if target, found := targetFor(operand.text); found {
			t.meet(target)
		}
	}
	t.inLine, t.lineEnd = t.lineEnd, len(t.met)
}

func (t *trial) skip(opening, end token) {
	if t != nil && t.hiddenBy == 0 && (skippedBranch{branchKey: branchKey{opening.file, opening.line}, end: end.line}).holds(t.word) {
		t.hiddenBy = opening.line
	}
}

// choices are the assumptions worth trying, the likeliest first.
func (t *trial) choices() (choices []assumptions) {
	const most = 24
	latest := slices.Clone(t.met[max(len(t.met)-4*most, 0):])
	slices.Reverse(latest)
	latest = assumptions{}.with(latest...)
	for _, a := range latest[:min(len(latest), most)] {
		choices = append(choices, assumptions{a})
	}
	inLine := assumptions{}.with(t.met[t.inLine:t.lineEnd]...)
	for _, a := range inLine[:min(len(inLine), most)] {
		for _, a.value = range t.numbers[:min(len(t.numbers), 4)] {
			if a.macro != "" && a.macro != sdkVersion && !strings.HasPrefix(a.macro, "TARGET_") {
				choices = append(choices, assumptions{a})
			}
		}
	}
	if len(inLine) > 1 {
		choices = append(choices, inLine)
	}
	return choices
}

// opener searches for the assumptions under which hidden words are read.
type opener struct {
	*build
	// budget counts the tokens that trials may still read.
	budget int
}

// try reports false if the word's file is not read at all under the assumptions, or is refused.
func (o *opener) try(word hiddenWord, as assumptions) (t *trial, ok bool) {
	var refused error
	defer catchRefusal(&refused)
	source := word.branch.importer
	cache := o.newCache(source.dialect(), as, declarations{})
	cache.branches = newBranches()
	p := newPreprocessor(newUnit(input{source: source}, cache), cache.macros)
	p.smallestLayer, p.trial = noLayers, &trial{word: word.token}
	defer func() { o.budget -= len(source.text)/4 + p.read + p.expanded }()
	p.preprocess(lex(source, nil), nil)
	return p.trial, word.file == source || p.hasRead(word.file)
}

func (o *opener) opens(word hiddenWord, as assumptions) bool {
	t, ok := o.try(word, as)
	return ok && t.hiddenBy == 0
}

// open goes from the outermost #if that hides a word to the innermost. It gives nil if the word is
// in no build, as behind #ifdef GNUSTEP, and false if it gave up.
func (o *opener) open(word hiddenWord) (as assumptions, isSettled bool) {
	t, ok := o.try(word, nil)
	for ok && t.hiddenBy != 0 {
		outer := t
		for _, choice := range outer.choices() {
			if o.budget < 0 || o.ctx.Err() != nil {
				return nil, false
			}
			if next, ok := o.try(word, as.with(choice...)); ok && (next.hiddenBy == 0 || next.hiddenBy > outer.hiddenBy) {
				t, as = next, as.with(choice...)
				break
			}
		}
		if t == outer {
			return nil, true
		}
	}
	return as, ok
}

// A target has at most so many further builds. Up to apartBuilds sets of assumptions each get their own.
const (
	mostBuilds  = 4
	apartBuilds = 2
)

// openBranches makes the further builds of a target, in which its hidden words are read. It
// tells b of the words that are in none.
func (b *build) openBranches(words []hiddenWord) (builds []*build) {
	const mostTokens = 10_000_000
	o := opener{b, mostTokens}
	needs, open := map[token]assumptions{}, []hiddenWord{}
	var sets []assumptions
	for _, word := range words {
		as, isSettled := assumptions(nil), false
		// What opened one branch often opens the next.
		if i := slices.IndexFunc(sets, func(as assumptions) bool { return len(as) == 1 && o.budget > 0 && o.opens(word, as) }); i >= 0 {
			as, isSettled = sets[i], true
		} else if o.budget > 0 {
			as, isSettled = o.open(word)
		}
		switch {
		case !isSettled:
			b.missHidden(word)
		case as == nil:
			b.noteHidden(word)
		default:
			needs[word.token], open = as, append(open, word)
			if len(sets) <= apartBuilds && !slices.ContainsFunc(sets, func(old assumptions) bool { return slices.Equal(old, as) }) {
				sets = append(sets, as)
			}
		}
	}
	for tries := 0; tries < mostBuilds && len(open) > 0; tries++ {
		as := needs[open[0].token]
		for _, word := range open {
			// Another system would close the branches of the rest.
			if tries == 0 && len(sets) > apartBuilds && !slices.ContainsFunc(slices.Concat(as, needs[word.token]), assumption.isOtherSystem) {
				as = as.with(needs[word.token]...)
			}
		}
		further := b.under(as)
		if _, err := further.finish(); err != nil || len(further.refused) > len(b.refused) {
			continue
		}
		builds = append(builds, further)
		unread := further.branches.unread()
		open = slices.DeleteFunc(open, func(word hiddenWord) bool {
			return !slices.ContainsFunc(unread, func(s skippedBranch) bool { return s.holds(word.token) })
		})
	}
	for _, word := range open {
		b.missHidden(word)
	}
	return builds
}

func (b *build) noteHidden(word hiddenWord) {
	if namesSwizzling(word.token) {
		b.note(word.token, "%s is left out by #%s; -D may choose that branch", word.text, excerpt(word.branch.directive))
	}
}

func (b *build) missHidden(word hiddenWord) {
	b.miss(word.token, BehindIf, "%s is left out by #%s; choose that branch with -D", word.text, excerpt(word.branch.directive))
}
