package arm64

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// reach chooses the methods to recover, by rapid type analysis: those whose
// selector and whose class the recovered code names. It only saves work. A method
// that it misses stays opaque, and says so if it runs.
type reach struct {
	bySelector, byClass map[string][]*method
	classValues         map[string]value
	superclasses        map[string]string
	selectors, classes  map[string]bool
	// names are those of the function that is being written.
	names mentions
	// affixes have been sought among the selectors.
	affixes map[string]bool
}

// method is an [Entry] with its image.
type method struct {
	Entry
	image     *image
	requested bool
	routine
}

type mentions struct {
	strings, classes             []string
	makesSelectors, listsMethods bool
}

// sentBySystem leaves out the messages that end an object's life, as nothing in a binary is freed.
var sentBySystem = slices.DeleteFunc(slices.Clone(model.ImplicitSelectors), func(sel string) bool { return slices.Contains(model.LifetimeSelectors, sel) })

// sentInReturn has the messages that the system sends once it has got a certain call.
var sentInReturn = map[string][]string{
	"UIApplicationMain":                       {"setDelegate:", "application:willFinishLaunchingWithOptions:", "application:didFinishLaunchingWithOptions:"},
	"NSApplicationMain":                       {"applicationDidFinishLaunching:"},
	"addObserver:forKeyPath:options:context:": {"observeValueForKeyPath:ofObject:change:context:"},
}

func (r *reader) request(m *method) {
	if !m.requested {
		m.requested = true
		r.schedule(&m.routine, func() model.DeferredCode { return m.image.recoverEntry(&m.Entry) }, m.keep)
	}
}

func (m *method) keep(code model.DeferredCode) {
	if m.Method == nil {
		m.Def.Body = code.Body
	} else {
		m.Method.Params, m.Method.Body = code.Params, code.Body
	}
	m.File.Assumptions = append(m.File.Assumptions, code.Assumptions...)
}

func (r *reader) useNames(names Names) {
	for _, class := range names.Classes {
		r.useClass(class)
	}
	for _, sel := range names.Selectors {
		r.useSelector(sel)
	}
	for _, symbol := range names.Symbols {
		if v := r.resolve(symbol); v.kind == address && r.imageOf(v).isCode(uint64(v.n)) {
			r.imageOf(v).functionAt(uint64(v.n))
		}
	}
}

// useSelector returns the selector's name in the program.
func (r *reader) useSelector(name string) string {
	name = r.Selector(name)
	if !r.selectors[name] {
		r.selectors[name] = true
		r.useNames(Names{Selectors: sentInReturn[name]})
		for _, m := range r.bySelector[name] {
			// The system makes instances of its own classes.
			if _, isOurs := r.superclasses[m.Def.Class]; !isOurs || r.classes[m.Def.Class] {
				r.request(m)
			}
		}
	}
	return name
}

func (r *reader) useClass(name string) string {
	r.names.classes = append(r.names.classes, name)
	for class := name; class != "" && !r.classes[class]; class = r.superclasses[class] {
		r.classes[class] = true
		for _, m := range r.byClass[class] {
			if r.selectors[m.Method.Sel.Name] {
				r.request(m)
			}
		}
	}
	return name
}

func (r *reader) useString(text string) string {
	r.names.strings = append(r.names.strings, text)
	if r.bySelector[text] != nil {
		r.useSelector(text)
	}
	if r.byClass[text] != nil || r.superclasses[text] != "" {
		r.useClass(text)
	}
	return text
}

var formatSpecifier = regexp.MustCompile(`%[@s]`)

// useMentions is for a function that finds methods without naming them. It may
// put a selector together from its strings, or list the methods of its classes.
func (r *reader) useMentions() {
	names := r.names
	if names.listsMethods {
		slices.Sort(names.classes)
		for _, class := range slices.Compact(names.classes) {
			for _, m := range r.byClass[class] {
				r.request(m)
			}
		}
	}
	for _, text := range names.strings {
		if names.makesSelectors && r.bySelector[text] == nil && !strings.Contains(text, " ") {
			for _, affix := range formatSpecifier.Split(text, -1) {
				r.useAffix(affix)
			}
		}
	}
}

func (r *reader) useAffix(affix string) {
	const shortest = 3
	if len(affix) < shortest || affix == "set" || r.affixes[affix] || !r.spend(len(r.bySelector)/16) {
		return
	}
	r.affixes[affix] = true
	matches := slices.DeleteFunc(slices.Collect(maps.Keys(r.bySelector)), func(sel string) bool {
		return !strings.HasPrefix(sel, affix) && !strings.HasSuffix(sel, affix)
	})
	slices.Sort(matches)
	for _, sel := range matches {
		r.useSelector(sel)
	}
}
