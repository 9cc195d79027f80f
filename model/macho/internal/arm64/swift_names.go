package arm64

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// swiftName makes a readable name of a symbol such as $s4Shop4CartC4openyyFyycfU_,
// here Cart_open_closure. It reads the types that hold the function, its own
// name and its role, and no signature. It is empty if it finds no name.
func swiftName(symbol string) string {
	d := demangler{rest: symbol[len("_$s"):]}
	var path []string
	for isModule := true; len(d.rest) > 0; isModule = false {
		if known := knownContext.FindString(d.rest); known != "" {
			d.rest = d.rest[len(known):]
			continue
		}
		name := d.identifier()
		if private := discriminator.FindString(d.rest); private != "" {
			d.rest = d.rest[len(private):]
		}
		if name != "" && (isModule || d.skip("E")) {
			continue
		}
		// An initializer has no name, but begins with the label of its first argument.
		isType := d.skip("CVOP")
		if name != "" && (isType || !isInitializer.MatchString(symbol)) {
			path = append(path, name)
		}
		if !isType {
			break
		}
	}
	if path == nil {
		return ""
	}
	for _, role := range swiftRoles {
		if role.pattern.MatchString(symbol) {
			path = append(path, role.name)
		}
	}
	return strings.Join(path, "_")
}

var (
	// knownContext is the module of Objective-C or of the standard library, a type of that, or an extension.
	knownContext  = regexp.MustCompile(`^(S[a-zA-Z]|A[A-Z]E|s)`)
	discriminator = regexp.MustCompile(`^33_[0-9A-F]{32}LL`)
	isInitializer = regexp.MustCompile(`cf[cC](T[a-z])?$`)
	swiftRoles    = []struct {
		pattern *regexp.Regexp
		name    string
	}{
		{isInitializer, "init"}, {regexp.MustCompile(`vgZ?(TW)?$`), "getter"}, {regexp.MustCompile(`vsZ?(TW)?$`), "setter"},
		{regexp.MustCompile(`f[Uu][0-9]*_`), "closure"}, {regexp.MustCompile(`T[AWRo]$`), "thunk"},
		{regexp.MustCompile(`WZ$`), "once"}, {regexp.MustCompile(`Ma$`), "metadata"},
	}
	// mangledWord is a word to which a later identifier may refer by a letter.
	mangledWord = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z][a-z0-9]*`)
)

type demangler struct {
	rest  string
	words []string
}

// skip takes the next letter if it is one of these.
func (d *demangler) skip(letters string) bool {
	if d.rest == "" || !strings.Contains(letters, d.rest[:1]) {
		return false
	}
	d.rest = d.rest[1:]
	return true
}

// identifier is a length and so many letters. After a 0, such parts alternate with
// letters that stand for earlier words, of which the last is a capital.
func (d *demangler) identifier() (name string) {
	if !d.skip("0") {
		return d.part()
	}
	for d.rest != "" {
		letter := d.rest[0]
		index := int(letter|0x20) - 'a'
		if index < 0 {
			if part := d.part(); part != "" {
				name += part
				continue
			}
		}
		if index < 0 || index >= len(d.words) {
			return ""
		}
		name, d.rest = name+d.words[index], d.rest[1:]
		if letter < 'a' {
			if d.skip("0") {
				return name
			}
			return name + d.part()
		}
	}
	return ""
}

func (d *demangler) part() string {
	after := strings.TrimLeft(d.rest, "0123456789")
	length, err := strconv.Atoi(cmp.Or(d.rest[:len(d.rest)-len(after)], "0"))
	if err != nil || length > len(after) {
		return ""
	}
	d.rest = after[length:]
	for _, word := range mangledWord.FindAllString(after[:length], -1) {
		if len(word) >= 2 {
			d.words = append(d.words, word)
		}
	}
	return after[:length]
}
