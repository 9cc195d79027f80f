// Package system knows what Apple's headers for iOS and macOS declare: classes, protocols,
// methods and properties. It gives a program the classes that it uses.
//
// Headers do not show what a class has in private, so an answer can be [Unknown].
package system

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Answer is what the headers say to a question.
type Answer uint8

// The three answers.
const (
	Unknown Answer = iota
	Yes
	No
)

func (a Answer) String() string { return [...]string{"unknown", "yes", "no"}[a] }

// Classes lists the classes that are known, in alphabetical order.
func Classes() []string {
	names := slices.Collect(maps.Keys(privateClasses))
	for line := range strings.Lines(typesTable) {
		if name, _, _ := strings.Cut(line, " "); name[0] != '<' {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Knows reports whether a class is one of [Classes].
func Knows(class string) bool { return IsPublic(class) || privateClasses[class].super != "" }

// IsPublic reports whether a header declares a class.
func IsPublic(class string) bool {
	_, found := findLine(typesTable, class)
	return found && class[0] != '<'
}

// KnowsProtocol reports whether a header declares a protocol.
func KnowsProtocol(name string) bool {
	_, found := findLine(typesTable, "<"+name+">")
	return found
}

// Superclass is that on iOS, or on macOS for a class that only it has. It is empty for a root class, and for one that is not known.
func Superclass(class string) string {
	super, _ := superclasses(class)
	return super
}

func superclasses(class string) (onIOS, onMacOS string) {
	line, found := findLine(typesTable, class)
	if !found {
		return privateClasses[class].super, privateClasses[class].super
	}
	word, _, _ := strings.Cut(line, " ")
	onIOS, onMacOS, _ = strings.Cut(strings.TrimPrefix(word, "."), "/")
	return onIOS, cmp.Or(onMacOS, onIOS)
}

// Ancestry yields a known class and then its superclasses, up to its root class.
func Ancestry(class string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := class; Knows(name) && yield(name); {
			name = Superclass(name)
		}
	}
}

// Protocols lists those that a class's own header adopts.
func Protocols(class string) []string { return protocolsOf(class) }

// inheritedProtocols lists those that a protocol adopts.
func inheritedProtocols(protocol string) []string { return protocolsOf("<" + protocol + ">") }

func protocolsOf(owner string) (names []string) {
	line, _ := findLine(typesTable, owner)
	for word := range strings.FieldsSeq(line) {
		if word[0] == '<' {
			names = append(names, strings.Trim(word, "<>"))
		}
	}
	return names
}

// Adopts reports whether a class's own header adopts a protocol, or one that inherits it.
func Adopts(class, protocol string) bool { return includes(Protocols(class), protocol) }

func includes(protocols []string, wanted string) bool {
	return slices.ContainsFunc(protocols, func(name string) bool { return name == wanted || includes(inheritedProtocols(name), wanted) })
}

// ProtocolMethod finds a method in a protocol, or in one that it adopts.
func ProtocolMethod(protocol string, sel model.Selector) (Method, bool) {
	if m, found := declared("<"+protocol+">", sel); found {
		return m, true
	}
	return firstProtocolMethod(inheritedProtocols(protocol), sel)
}

func firstProtocolMethod(protocols []string, sel model.Selector) (Method, bool) {
	for _, protocol := range protocols {
		if m, found := ProtocolMethod(protocol, sel); found {
			return m, true
		}
	}
	return Method{}, false
}

// OwnMethod is the method that a class itself is known to have.
func OwnMethod(class string, sel model.Selector) (Method, bool) {
	if m, found := declared(class, sel); found && !m.Optional {
		return m, true
	}
	if privatelyDeclares(class, sel) {
		m, _ := Lookup(Superclass(class), sel)
		m.Owner, m.Sel = class, sel
		return m, true
	}
	if class == model.Root && model.RootImplements(sel) {
		m, _ := declared(class, sel)
		m.Owner, m.Sel, m.Optional = class, sel, false
		return m, true
	}
	return Method{}, false
}

// Declares reports whether a class itself is known to have a method.
func Declares(class string, sel model.Selector) bool {
	_, found := OwnMethod(class, sel)
	return found
}

// Lookup finds a method in a class or the nearest of its superclasses. As in the
// runtime, a search for a class method ends in the root's instance methods.
func Lookup(class string, sel model.Selector) (Method, bool) {
	root := ""
	for root = range Ancestry(class) {
		if m, found := OwnMethod(root, sel); found {
			return m, true
		}
	}
	if sel.Side == model.ClassSide && root != "" {
		return OwnMethod(root, model.Minus(sel.Name))
	}
	return Method{}, false
}

// Has says whether a class has or inherits a method. That headers leave a method out seldom
// proves anything. It does if they declare it on the other side, and for a root class, unless the name looks private.
func Has(class string, sel model.Selector) Answer {
	if _, found := Lookup(class, sel); found {
		return Yes
	}
	if !IsPublic(class) || strings.HasPrefix(sel.Name, "_") || isOptionalFor(class, sel) {
		return Unknown
	}
	other := model.Selector{Side: model.InstanceSide + model.ClassSide - sel.Side, Name: sel.Name}
	if _, found := Lookup(class, other); found || Superclass(class) == "" {
		return No
	}
	return Unknown
}

// isOptionalFor reports whether a class may implement a method for a protocol, formal or informal.
func isOptionalFor(class string, sel model.Selector) bool {
	root := ""
	for root = range Ancestry(class) {
		if _, found := firstProtocolMethod(Protocols(root), sel); found {
			return true
		}
	}
	_, informal := declared(root, sel)
	_, ofInstances := declared(root, model.Minus(sel.Name))
	return informal || ofInstances
}

// Overrides says whether a class has a method of its own for one that it would inherit.
// A public header that does not declare it again says no, but for such as -dealloc, which none does.
func Overrides(class string, sel model.Selector) Answer {
	switch {
	case Declares(class, sel):
		return Yes
	case !IsPublic(class) || sel.Side == model.InstanceSide && overriddenUndeclared[sel.Name]:
		return Unknown
	}
	return No
}

// KnowsSelector reports whether any class or protocol of the headers declares a method of that name.
func KnowsSelector(name string) bool {
	_, found := findLine(methodsTable, keyOf(name))
	return found || model.RootImplements(model.Plus(name)) || model.RootImplements(model.Minus(name))
}

// Selectors lists names that people hook, and so misspell: the methods
// of a few classes that take at most one argument, in alphabetical order.
func Selectors() (names []string) {
	often := []string{"UIResponder", "UIApplication", "UIViewController", "UINavigationController", "UIView", "UIWindow", "UIControl",
		"UIScrollView", "UITableView", "NSViewController", "NSURLSession", "NSArray", "NSMutableArray", "NSDictionary", "NSMutableDictionary"}
	for line := range strings.Lines(methodsTable) {
		name, owners, _ := strings.Cut(line, " ")
		if strings.HasSuffix(name, "::") {
			continue
		}
		for word := range strings.FieldsSeq(owners) {
			if slices.Contains(often, word[1:strings.IndexByte(word, ',')]) {
				names = append(names, name)
				break
			}
		}
	}
	return names
}
