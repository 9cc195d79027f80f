package source

import "slices"

// preprocessor turns one source file and its imports into plain tokens.
type preprocessor struct {
	*unit
	macros macroTable
	// files is the stack of open imports, and expansions that of open macros.
	files      []openFile
	expansions []expansion
	// expanded counts the tokens that macros and repeated #includes have made.
	expanded int
	// counter is the next __COUNTER__.
	counter int
	// pushed has what #pragma push_macro has saved of each name.
	pushed map[string][]*macro
	// poppedOthers tells of a pop_macro whose push_macro was not read.
	poppedOthers bool
	branches     *branches
	// trial is nil unless the pass only looks for the way to a word.
	trial *trial

	// top is the latest layer. No layer with fewer tokens than smallestLayer is taken.
	top           *layer
	smallestLayer int
	// read counts the tokens of the headers that were read as text, and inLayers those of the others.
	read, inLayers int
}

type openFile struct {
	tokens       []token
	conditionals []conditional
	// key is that of the layer that could stand for a header, and the counts are those from before it.
	key            layerKey
	read, inLayers int
}

// conditional is an open #if.
type conditional struct {
	opening token
	// taken tells that one of its branches has been read.
	taken bool
}

func newPreprocessor(u *unit, macros *macroTable) *preprocessor {
	return &preprocessor{unit: u, branches: u.cache.branches, pushed: map[string][]*macro{}, macros: macroTable{below: macros, mayHold: macros.mayHold}}
}

// preprocess appends the tokens of a file to out, and then endOfText.
func (p *preprocessor) preprocess(tokens, out []token) []token {
	p.files = append(p.files, openFile{tokens: tokens})
	if prefix := p.cache.prefix; prefix != nil {
		p.files = append(p.files, openFile{tokens: prefix.tokens})
	}
	return p.run(out)
}

func (p *preprocessor) run(out []token) []token {
	for {
		// A layer depends on each of its words, as any may be a macro to an importer.
		if len(p.expansions) == 0 && p.onMacros == nil {
			plain := p.plainTokens(out)
			if len(out)+len(plain) >= cap(out) {
				// Headers make a file many times as long, and append would grow it by a quarter.
				out = slices.Grow(out, len(out)+len(plain))
			}
			out = append(out, plain...)
		}
		t := p.nextExpanded()
		out = join(out, t, p.cache.isCPlusPlus)
		if last := len(out) - 1; out[last].text == "@import" && p.importModule() {
			out = out[:last]
		}
		if t.kind == endOfText {
			return out
		}
	}
}

// plainTokens takes the next tokens of the file that are neither macros nor
// directives, and join nothing. That is most of any file.
func (p *preprocessor) plainTokens(before []token) []token {
	file := &p.files[len(p.files)-1]
	joins := len(before) > 0 && (before[len(before)-1].text == "@" || before[len(before)-1].text == ":")
	for i := range file.tokens {
		t := &file.tokens[i]
		if t.kind == endOfText || t.kind == identifier && (joins || p.macros.isMarked(t.text)) || t.text == "#" {
			plain := file.tokens[:i]
			file.tokens = file.tokens[i:]
			return plain
		}
		joins = t.text == "@" || t.text == ":"
	}
	return nil
}

// join appends a token. It makes one word of @end, and of C++'s std::string.
func join(out []token, t token, isCPlusPlus bool) []token {
	n := len(out)
	switch {
	case t.kind != identifier:
	case n > 0 && out[n-1].text == "@":
		out[n-1].kind, out[n-1].text = atKeyword, "@"+t.text
		return out
	case n > 2 && out[n-1].text == ":" && out[n-2].text == ":" && out[n-3].kind == identifier && isCPlusPlus && len(out[n-3].text) < longestName:
		out[n-3].text += "::" + t.text
		return out[:n-2]
	}
	return append(out, t)
}

const longestName = 1000

// nextInFile obeys directives until it finds a token.
func (p *preprocessor) nextInFile() token {
	for {
		file := &p.files[len(p.files)-1]
		t := file.tokens[0]
		switch {
		case t.kind == endOfText && len(file.conditionals) > 0:
			refuse(file.conditionals[len(file.conditionals)-1].opening, "this #if has no #endif; add one")
		case t.kind == endOfText && len(p.files) == 1:
			return t
		case t.kind == endOfText:
			p.close()
		case t.startsLine && t.text == "#":
			p.obey(t, file.takeLine()[1:])
		default:
			file.tokens = file.tokens[1:]
			return t
		}
	}
}

func (f *openFile) takeLine() []token {
	end := 1
	for !f.tokens[end].startsLine {
		end++
	}
	line := f.tokens[:end:end]
	f.tokens = f.tokens[end:]
	return line
}

func (p *preprocessor) obey(hash token, line []token) {
	if len(line) == 0 {
		return
	}
	name, operands := line[0].text, line[1:]
	switch name {
	case "import", "include", "include_next":
		p.include(line[0], operands)
	case "define":
		p.define(hash, operands)
	case "undef":
		if len(operands) > 0 {
			p.setMacro(operands[0].text, nil)
		}
	case "if", "ifdef", "ifndef":
		file := &p.files[len(p.files)-1]
		file.conditionals = append(file.conditionals, conditional{opening: hash})
		p.branch(line)
	case "elif", "elifdef", "elifndef", "else", "endif":
		if len(p.files[len(p.files)-1].conditionals) == 0 {
			refuse(hash, "this #%s has no #if; add one, or remove the line", name)
		}
		p.branch(line)
	case "error":
		p.note(hash, "the compiler would stop at #error %s; -D may choose another branch", spell(operands))
	case "pragma":
		p.pragma(hash, operands)
	case "warning", "line", "ident":
	default:
		if line[0].kind != number {
			p.doubt(hash)
			p.note(hash, "#%s is no directive, and its line is left out", name)
		}
	}
}

func (p *preprocessor) pragma(hash token, words []token) {
	switch {
	case len(words) == 0:
	case words[0].text == "objcspec" && len(p.files) == 1:
		p.pragmas = append(p.pragmas, pragma{text: spell(words[1:]), line: int(hash.line)})
	case len(words) > 2 && len(words[2].text) > len(`""`) && (words[0].text == "push_macro" || words[0].text == "pop_macro"):
		name := words[2].text[1 : len(words[2].text)-1]
		stack := p.pushed[name]
		if words[0].text == "push_macro" {
			p.pushed[name] = append(stack, p.findMacro(name))
		} else if last := len(stack) - 1; last >= 0 {
			p.setMacro(name, stack[last])
			if p.pushed[name] = stack[:last]; last == 0 {
				delete(p.pushed, name)
			}
		} else {
			p.poppedOthers = true
		}
	}
}
