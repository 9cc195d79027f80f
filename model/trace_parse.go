package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ParseTrace reads the lines of a trace. It skips blank lines and ignores white
// space at the end of a line. A fault is an [*Error] with the line's index.
func ParseTrace(lines []string) (Trace, error) { return parseTrace("trace", lines) }

func parseTrace(key string, lines []string) (Trace, error) {
	if len(lines) > MaxEvents {
		return nil, at(key, fmt.Errorf("%d lines are past the limit of %d; record a smaller program", len(lines), MaxEvents))
	}
	trace := make(Trace, 0, len(lines))
	for i, line := range lines {
		if line = strings.TrimRight(line, " \t\r\n"); line == "" {
			continue
		}
		e, err := parseLine(line)
		if err != nil {
			return nil, atIndex(key, i, fmt.Errorf("%.200q is no trace line; %w", line, err))
		}
		trace = append(trace, e)
	}
	return trace, nil
}

var errLineForm = errors.New(`write a line such as "+[A(One) load] A", "constructor setup" or "main"`)

func parseLine(line string) (Event, error) {
	var thread string
	if rest, threaded := strings.CutPrefix(line, "["); threaded {
		thread, line, _ = strings.Cut(rest, "] ")
		if err := checkIdentifier("thread", thread); err != nil {
			return Event{}, err
		}
	}
	text := strings.TrimLeft(line, " ")
	indent := len(line) - len(text)
	if indent%2 != 0 || strings.HasPrefix(text, "\t") {
		return Event{}, errors.New("indent by two spaces for each open call")
	}
	if logged, ok := strings.CutPrefix(text+" ", "log "); ok {
		return Event{Kind: Logged, Thread: thread, Depth: indent / 2, Name: strings.TrimSuffix(logged, " ")}, nil
	}
	var room [8]string
	words := room[:0]
	for word := range strings.FieldsSeq(text) {
		words = append(words, word)
	}
	e, err := parseEvent(words)
	e.Thread, e.Depth = thread, indent/2
	return e, err
}

func parseEvent(words []string) (Event, error) {
	if len(words) == 0 {
		return Event{}, errLineForm
	}
	if words[0] == "wait" {
		return parseWait(words)
	}
	if word, hasReason := strings.CutSuffix(words[0], ":"); hasReason {
		return parseReason(word, strings.Join(words[1:], " "))
	}
	kind := Kind(max(slices.Index(kindWords[:WaitForInitialize], words[0]), 0))
	e := Event{Kind: kind}
	switch rest := words[1:]; kind {
	case Call:
		return parseCall(words)
	case Listing:
		return parseListing(rest)
	case ConstructorCall, ThreadStart:
		e.Name = strings.Join(rest, " ")
		return e, checkIdentifier(words[0], e.Name)
	case Unrecognized:
		impl, err := parseMethod(rest)
		if len(rest) != 2 || impl.Category != "" {
			return e, errLineForm
		}
		e.Class, e.Side, e.Cmd = impl.Class, impl.Sel.Side, impl.Sel.Name
		return e, err
	}
	if len(words) > 1 {
		return e, errLineForm
	}
	return e, nil
}

// parseReason reads a line such as "crash: why" or "wait: group".
func parseReason(word, reason string) (Event, error) {
	for _, e := range []Event{{Kind: Crash, Name: reason}, {Kind: Abort, Name: reason}, {Kind: WaitForSemaphore}, {Kind: WaitForGroup}} {
		if e.String() == word+": "+reason {
			return e, nil
		}
	}
	return Event{}, errLineForm
}

func parseCall(words []string) (Event, error) {
	impl, rest, err := parseImpl(words)
	e := Event{Kind: Call, Impl: impl}
	if impl.Block == 0 {
		e.Cmd = impl.Sel.Name
	}
	switch {
	case err != nil:
		return e, err
	case len(rest) == 3 && rest[1] == "as" && impl.Block == 0:
		e.Cmd, err = rest[2], checkSelectorName(rest[2])
	case len(rest) != 1:
		return e, errLineForm
	}
	e.Class = rest[0]
	return e, firstError(checkClassName(e.Class), err)
}

func parseListing(words []string) (Event, error) {
	if len(words) < 2 || !strings.HasSuffix(words[1], ":") {
		return Event{}, errLineForm
	}
	sel, err := ParseSelector(strings.TrimSuffix(words[1], ":"))
	e := Event{Kind: Listing, Class: words[0], Side: sel.Side, Cmd: sel.Name}
	for rest := words[2:]; len(rest) > 0 && err == nil; {
		var impl Impl
		impl, rest, err = parseImpl(rest)
		e.Entries = append(e.Entries, impl)
	}
	return e, firstError(checkClassName(e.Class), err)
}

func parseWait(words []string) (Event, error) {
	if len(words) < 4 || words[1] != "for" {
		return Event{}, errLineForm
	}
	reason, err := parseEnum[Kind]("reason to wait", kindWords[WaitForInitialize:WaitForSemaphore], words[3])
	e := Event{Kind: WaitForInitialize + reason, Name: strings.TrimSuffix(words[2], ":"), Class: strings.Join(words[4:], " ")}
	if e.Kind == WaitForInitialize {
		err = firstError(err, checkClassName(e.Class))
	} else if e.Class != "" {
		err = errLineForm
	}
	return e, firstError(err, checkIdentifier("thread", e.Name))
}

// parseImpl reads the words that name an implementation, and returns the rest.
func parseImpl(words []string) (impl Impl, rest []string, err error) {
	block := 0
	if len(words) > 3 && words[0] == "block" && words[2] == "in" {
		block, err = strconv.Atoi(words[1])
		if err != nil || block < 1 {
			return Impl{}, nil, errLineForm
		}
		words = words[3:]
	}
	if function, ok := strings.CutSuffix(words[0], "()"); ok {
		return Impl{Function: function, Block: block}, words[1:], checkIdentifier("function", function)
	}
	impl, err = parseMethod(words)
	impl.Block = block
	return impl, words[min(2, len(words)):], err
}

// parseMethod reads the first two words, "+[A(One)" and "load]".
func parseMethod(words []string) (Impl, error) {
	if len(words) < 2 || len(words[0]) < 3 || words[0][1] != '[' || !strings.HasSuffix(words[1], "]") {
		return Impl{}, errLineForm
	}
	impl := Impl{Sel: Minus(strings.TrimSuffix(words[1], "]"))}
	side, err := parseEnum[Side]("sign", sideNames, words[0][:1])
	class, category, hasCategory := strings.Cut(words[0][2:], "(")
	impl.Sel.Side, impl.Class = side, class
	if hasCategory {
		var closed bool
		if impl.Category, closed = strings.CutSuffix(category, ")"); !closed {
			return Impl{}, errLineForm
		}
		err = firstError(err, checkIdentifier("category", impl.Category))
	}
	return impl, firstError(err, checkClassName(class), checkSelectorName(impl.Sel.Name))
}
