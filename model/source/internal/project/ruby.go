package project

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ruby reads as much of Ruby as podspecs are written in: assignments of strings,
// lists and hashes, subspecs, and loops over lists. All else has a computed value.
type ruby struct {
	tokens []rubyToken
	at     int
	// variables has the specs too, which isSpec tells from the others.
	variables map[string]*value
	isSpec    map[*value]bool
	root      *value
	// uncertain counts the open conditions, which are not evaluated.
	uncertain int
	depth     int
	// isRead has the index of each attribute that was given to a spec.
	isRead map[int]bool
	// steps bounds the work of nested loops.
	steps int
}

// readRuby gives the spec in the shape of its JSON, or nil.
func readRuby(text string) *value {
	r := ruby{tokens: scanRuby("\n" + text), variables: map[string]*value{}, isSpec: map[*value]bool{}, isRead: map[int]bool{}}
	r.steps = 20*len(r.tokens) + 1_000_000
	for r.at < len(r.tokens) {
		r.body()
	}
	for i, t := range r.tokens {
		// Files that a lambda or a method gives to some spec are not known.
		if r.root != nil && t == (rubyToken{rubyWord, "source_files"}) && !r.isRead[i] && i > 0 && r.tokens[i-1].text == "." && i+1 < len(r.tokens) && strings.HasSuffix(r.tokens[i+1].text, "=") {
			r.root.set("source_files", r.root.at("source_files").plus(&value{isComputed: true}))
		}
	}
	return r.root
}

var rubyPlatforms = []string{"ios", "osx", "macos", "tvos", "watchos", "visionos"}

func (r *ruby) token() rubyToken {
	if r.steps--; r.steps < 0 || r.depth > MaxNesting {
		r.at = len(r.tokens)
	}
	if r.at >= len(r.tokens) {
		return rubyToken{rubyWord, "end"}
	}
	return r.tokens[r.at]
}

func (r *ruby) is(texts ...string) bool {
	t := r.token()
	return (t.kind == rubyMark || t.kind == rubyWord) && slices.Contains(texts, t.text)
}

func (r *ruby) accept(texts ...string) bool {
	found := r.is(texts...)
	if found {
		r.at++
	}
	return found
}

func (r *ruby) skipLines() {
	for r.accept("\n") {
	}
}

// body reads statements, and the end or } after them.
func (r *ruby) body() {
	r.depth++
	for r.skipLines(); !r.accept("end", "}"); r.skipLines() {
		r.statement()
	}
	r.depth--
}

func (r *ruby) uncertainly(read func()) {
	r.uncertain++
	read()
	r.uncertain--
}

func (r *ruby) statement() {
	first := r.token()
	switch spec := r.variables[first.text]; {
	case r.accept("if", "unless", "case", "while", "until", "for", "begin", "def", "class", "module"):
		for !r.is("\n", "then", "end") {
			r.at++
		}
		r.uncertainly(r.body)
		return
	case r.accept("else", "then"):
		return
	case first.kind != rubyWord:
	case r.isSpec[spec]:
		r.at++
		r.attribute(spec)
	case r.at+1 < len(r.tokens) && r.tokens[r.at+1].kind == rubyMark && slices.Contains([]string{"=", "+=", "<<"}, r.tokens[r.at+1].text):
		r.at++
		r.variables[first.text] = r.assignment(r.variables[first.text])
	}
	for !r.is("\n", "end", "}") {
		start := r.at
		if !r.accept("if", "unless") {
			r.sum()
		}
		r.at = max(r.at, start+1)
	}
}

// assignment reads from the operator on. Under a condition either value may be the one, so both are kept.
func (r *ruby) assignment(old *value) *value {
	isPlain := r.is("=")
	r.at++
	r.skipLines()
	assigned := r.list()
	switch {
	case old == nil || r.isSpec[assigned]:
		return assigned
	case isPlain && r.uncertain == 0 && !r.is("if", "unless"):
		return assigned
	}
	return old.plus(assigned)
}

// attribute reads what follows a spec, as in s.ios.source_files = "*.m".
func (r *ruby) attribute(spec *value) {
	holder, name, system := spec, "", ""
	for r.accept(".") {
		if name = r.token().text; r.token().kind == rubyWord {
			r.isRead[r.at] = true
			r.at++
		}
		if !slices.Contains(rubyPlatforms, name) {
			break
		}
		system = strings.Replace(name, "macos", "osx", 1)
		holder = spec.entry(system)
	}
	switch {
	case name == "dependency":
		if needs := r.list().texts; needs != nil {
			holder.entry("dependencies").set(needs[0], &value{})
		}
	case name == "subspec" || name == "test_spec" || name == "app_spec":
		sub := &value{}
		if !r.is("do", "{") {
			sub.set("name", r.sum())
		}
		if name == "subspec" {
			spec.entry("subspecs").specs = append(spec.at("subspecs").specs, sub)
		}
		r.isSpec[sub] = true
		r.block(sub)
	case !r.is("=", "+=", "<<"):
	case name == "deployment_target":
		spec.entry("platforms").set(system, r.assignment(nil))
	case name == "platform":
		if systems := r.assignment(nil).texts; systems != nil {
			spec.entry("platforms").set(strings.Replace(systems[0], "macos", "osx", 1), &value{})
		}
	case name != "subspecs":
		// The copy keeps a spec from holding itself.
		holder.set(name, r.assignment(holder.table[name]).plus(&value{}))
	}
}

// block reads do |x| … end or { |x| … }, if one is here.
func (r *ruby) block(argument *value) {
	if !r.accept("do", "{") {
		return
	}
	name := ""
	if r.skipLines(); r.accept("|") {
		for name = r.token().text; !r.accept("|") && !r.is("\n", "end"); {
			r.at++
		}
	}
	hidden := r.variables[name]
	r.variables[name] = argument
	r.body()
	r.variables[name] = hidden
}

func (r *ruby) list() *value {
	v := r.sum()
	for r.accept(",") {
		r.skipLines()
		v = v.plus(r.sum())
	}
	return v
}

func (r *ruby) sum() *value {
	r.depth++
	defer func() { r.depth-- }()
	v := r.postfix()
	for {
		switch {
		case r.accept("+"):
			r.skipLines()
			v = add(v, r.postfix())
		case r.accept("?"):
			// Either branch may be taken.
			v = r.sum()
			r.accept(":")
			v = v.plus(r.sum())
		case r.accept("==", "!=", ">=", "<=", "=~", "&&", "||", "-", "*", "<", ">"):
			r.skipLines()
			r.postfix()
			v = &value{isComputed: true}
		default:
			return v
		}
	}
}

// add joins two strings or two lists.
func add(a, b *value) *value {
	switch {
	case a.isList || b.isList:
		sum := a.plus(b)
		sum.isList = true
		return sum
	case a.isComputed || b.isComputed || len(a.String()) > longestSetting:
		return &value{isComputed: true}
	}
	return text(a.String() + b.String())
}

func (r *ruby) postfix() *value {
	r.depth++
	defer func() { r.depth-- }()
	name := r.token().text
	v := r.primary()
	for {
		switch {
		case r.accept(".", "::"):
			const longestName = 100
			method := r.token().text
			name = name[:min(len(name), longestName)] + "." + method
			r.at++
			v = r.call(v, name, method)
		case r.accept("["):
			if key := r.elements("]"); name == "Dir" {
				v = key
			} else {
				v = cmp.Or(v.table[key.String()], &value{isComputed: true})
			}
		case r.accept("("):
			r.elements(")")
			v = &value{isComputed: true}
		default:
			return v
		}
	}
}

func (r *ruby) call(receiver *value, name, method string) *value {
	arguments := &value{}
	if r.accept("(") {
		arguments = r.elements(")")
	}
	switch {
	case name == "Pod.Spec.new" || name == "Pod.Specification.new":
		spec := &value{}
		r.root, r.isSpec[spec] = cmp.Or(r.root, spec), true
		r.block(spec)
		return spec
	case name == "Dir.glob":
		return arguments
	case name == "File.join" && !arguments.isComputed:
		return text(path.Join(arguments.texts...))
	case method == "each" && len(receiver.texts)+len(receiver.specs) > 0 && !receiver.isComputed:
		start, elements := r.at, slices.Clone(receiver.specs)
		for _, element := range receiver.texts {
			elements = append(elements, text(element))
		}
		for _, element := range elements {
			r.at = start
			r.block(element)
		}
		return receiver
	case r.isSpec[receiver] && slices.Contains(rubyPlatforms, method):
		r.isSpec[receiver.entry(method)] = true
		return receiver.at(method)
	case r.is("do", "{") && !r.isSpec[receiver]:
		r.uncertainly(func() { r.block(&value{isComputed: true}) })
	case slices.Contains([]string{"to_s", "freeze", "strip", "flatten", "uniq", "compact", "dup"}, method):
		return receiver
	case method == "join" && !receiver.isComputed && len(receiver.String()) < longestSetting:
		return text(strings.Join(receiver.texts, arguments.String()))
	case method == "merge":
		return receiver.plus(arguments)
	case r.isSpec[receiver] && receiver.table[method] != nil:
		return receiver.table[method]
	}
	return &value{isComputed: true}
}

func (r *ruby) primary() *value {
	t := r.token()
	if r.is("\n", "end", "}", ")", "]", ",") {
		return &value{isComputed: true}
	}
	r.at++
	switch {
	case t.kind == rubyText:
		return text(t.text)
	case t.kind == rubyTemplate:
		return r.interpolate(t.text)
	case t.kind == rubyWords:
		return &value{texts: strings.Fields(t.text), isList: true}
	case t.kind == rubyCommand:
	case t.text == "true" || t.text == "false" || t.text[0] >= '0' && t.text[0] <= '9':
		return text(t.text)
	case t.text == "nil":
		return &value{}
	case t.text == "*":
		return r.postfix()
	case t.text == "(":
		inner := r.elements(")")
		inner.isList = len(inner.texts) > 1
		return inner
	case t.text == "[":
		return r.elements("]")
	case t.text == "{":
		return r.elements("}")
	case t.text == "do":
		r.at--
		r.uncertainly(func() { r.block(&value{isComputed: true}) })
	case r.variables[t.text] != nil:
		return r.variables[t.text]
	}
	return &value{isComputed: true}
}

// elements reads a list, a hash or arguments, up to their closer.
func (r *ruby) elements(closer string) *value {
	all := &value{}
	for r.skipLines(); !r.accept(closer) && !r.is("end"); r.skipLines() {
		start, first := r.at, r.token()
		element := r.sum()
		if key := element.String(); r.accept("=>", ":") {
			if first.kind == rubyWord && element.isComputed {
				key = first.text
			}
			r.skipLines()
			all.set(key, r.sum())
		} else if r.isSpec[element] {
			all.specs = append(all.specs, element)
		} else {
			all.texts, all.isComputed = append(all.texts, element.texts[:min(len(element.texts), longestList-len(all.texts))]...), all.isComputed || element.isComputed
			for key, entry := range element.table {
				all.set(key, entry)
			}
		}
		r.skipLines()
		r.accept(",")
		r.at = max(r.at, start+1)
	}
	all.isList = true
	return all
}

var interpolation = regexp.MustCompile(`#\{[^}]*\}`)

// interpolate leaves out what is computed, so that the other flags of a string still count.
func (r *ruby) interpolate(template string) *value {
	isComputed := false
	filled := interpolation.ReplaceAllStringFunc(template, func(code string) string {
		inner := *r
		inner.tokens, inner.at = scanRuby(code[2:len(code)-1]), 0
		v := inner.sum()
		if r.steps = inner.steps; v.isComputed || len(v.texts) != 1 || len(v.texts[0]) > longestSetting/len(template) {
			isComputed = true
			return ""
		}
		return v.texts[0]
	})
	return &value{texts: []string{filled}, isComputed: isComputed}
}
