package native

import (
	"iter"
	"strings"
	"testing"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props"
)

// system is the versions of one toolchain on which its findings are the same.
type system struct {
	name     string
	runtimes func(testing.TB) []props.Runtime
}

const merging = "-objc_category_merging"

var (
	onGCC  = &system{"GCC", func(t testing.TB) []props.Runtime { return []props.Runtime{gcc(t)} }}
	onLD64 = &system{"ld64", func(t testing.TB) []props.Runtime { return []props.Runtime{linker(t, ld64Program, "")} }}
	onLLD  = &system{"lld, merging", func(t testing.TB) []props.Runtime {
		return []props.Runtime{linker(t, "ld64.lld-19", merging), linker(t, "ld64.lld-22", merging)}
	}}
	onIntelLLD = &system{"lld 19, merging, x86_64", func(t testing.TB) []props.Runtime {
		l := linker(t, "ld64.lld-19", merging)
		l.Arch = "x86_64"
		return []props.Runtime{l}
	}}
	systems = []*system{onGCC, onLD64, onLLD, onIntelLLD}
)

// symptom is one way in which a toolchain departs: where to search for it, and how to know it.
type symptom struct {
	name  string
	on    *system
	among programs
	// promising, if set, is what a program needs for a rare symptom.
	promising func(model.Program) bool
	is        func(departure) bool
}

// programs are those to search, one after another.
type programs iter.Seq[model.Program]

func among(o gen.Options) programs {
	return func(yield func(model.Program) bool) {
		generator := gen.Programs(o)
		for seed := 1; seed <= 1_000_000 && yield(generator.Example(seed)); {
			seed++
		}
	}
}

// recorded is for the corners of the runtime's calls, which no generator draws.
func recorded(name string) programs {
	return func(yield func(model.Program) bool) { yield(recordings.Named(name).Program) }
}

const resolver = "resolveInstanceMethod:"

// small programs are quick to build and to shrink.
func small(without gen.Features) gen.Options {
	return gen.Options{Classes: 3, Hooks: 1, Images: 2, Without: without | gen.Threads | gen.UnknownSelectors | gen.RootOverrides | gen.CyclicLinks | gen.WeakLinks}
}

const notForHooking = gen.Libraries | gen.Constructors | gen.RootCategories | gen.SendsByHand | gen.Lists

var (
	quiet        = among(small(gen.Libraries | gen.CodeBeforeMain | gen.Swizzles | gen.RootCategories))
	loading      = among(small(gen.Libraries | gen.Swizzles | gen.Constructors | gen.RootCategories))
	starting     = among(small(gen.Libraries | gen.Swizzles | gen.Categories))
	earlyHooking = always(gen.Swizzles, notForHooking)
	hooking      = always(gen.Swizzles, notForHooking|gen.CodeBeforeMain)
	linking      = always(gen.Libraries, gen.Swizzles|gen.Constructors|gen.Plugins|gen.CodeBeforeMain|gen.RootCategories)
	forwarding   = always(gen.Forwarding, notForHooking|gen.CodeBeforeMain|gen.Swizzles|gen.BlockHooks)
)

func always(with, without gen.Features) programs {
	o := small(without)
	o.Always, o.Categories = with, 2
	return among(o)
}

// cause is a row of a table in docs/findings.md.
type cause struct {
	title    string
	symptoms []symptom
}

var causes = []cause{
	{"GCC: each file loads by itself", []symptom{
		{"gcc-category-before-class", onGCC, quiet, nil, departure.categoryLoadsEarly},
		{"gcc-constructor-before-load", onGCC, quiet, nil, func(d departure) bool { return d.got.Kind == model.ConstructorCall && isClassLoad(d.want) }},
		{"gcc-later-category-is-unseen", onGCC, loading, inMethod[model.Send](model.Load), func(d departure) bool {
			return isClassLoad(d.opened()) && d.otherVersionAnswers() && d.got.Impl.Category == ""
		}},
		{"gcc-message-before-load", onGCC, loading, finishes, func(d departure) bool {
			return isClassLoad(d.opened()) && d.got.Kind == model.Return && strings.Contains(d.failure, "cannot find class")
		}},
		{"gcc-message-from-constructor", onGCC, starting, finishes, func(d departure) bool {
			return d.opened().Kind == model.ConstructorCall && d.got.Kind == model.Unrecognized
		}},
	}},
	{"GCC: classes that waited load in another order", []symptom{
		{"gcc-class-order", onGCC, quiet, nil, func(d departure) bool { return isClassLoad(d.got) && isClassLoad(d.want) }},
	}},
	{"GCC: categories that waited attach in reverse", []symptom{
		{"gcc-first-category-wins", onGCC, quiet, nil, departure.otherCategoryAnswers},
	}},
	{"GCC: +load runs before its superclass is resolved", []symptom{
		{"gcc-super-in-load", onGCC, loading, inMethod[model.SendSuper](model.Load), func(d departure) bool {
			return has[model.SendSuper](d.body(d.opened())) && d.got.Kind == model.Crash
		}},
	}},
	{"GCC: the loop that calls +load cannot be entered twice", []symptom{
		{"gcc-dlopen-in-load", onGCC, among(small(gen.Swizzles | gen.Constructors | gen.Categories)), inMethod[model.Dlopen](model.Load), func(d departure) bool {
			return has[model.Dlopen](d.body(d.opened())) && isCall(d.got, model.Load) && isClassLoad(d.want) && d.failure != ""
		}},
	}},
	{"GCC: a +load is known by its address", []symptom{
		{"gcc-swizzled-load-runs", onGCC, among(small(gen.Libraries | gen.Constructors | gen.RootCategories)), hooksLoadInLoad, func(d departure) bool {
			return d.got.Depth == 0 && d.got.Cmd == model.Load.Name && d.got.Impl.Sel != model.Load
		}},
	}},
	{"GCC: libraries start in the reverse of link order", []symptom{
		{"gcc-library-order", onGCC, linking, nil, func(d departure) bool { return isClassLoad(d.got) && isClassLoad(d.want) && d.acrossImages() }},
	}},
	{"GCC: a failed lookup in +initialize starts over", []symptom{
		{"gcc-unknown-selector-hangs", onGCC, among(gen.Options{Classes: 3, Without: gen.WeakLinks | gen.Swizzles | gen.CodeBeforeMain}), diesInInitialize,
			func(d departure) bool { return strings.HasPrefix(d.failure, Hung.String()) }},
	}},
	{"GCC: the root metaclass gets copies of the root's methods", []symptom{
		{"gcc-root-method-is-stale", onGCC, among(gen.Options{Classes: 1, Without: gen.Libraries | gen.Swizzles | gen.CodeBeforeMain}), asksClassesOfTwoRootCategories,
			func(d departure) bool { return d.otherCategoryAnswers() && d.got.Impl.Class == model.Root }},
		{"gcc-root-metaclass", onGCC, recorded("api-root-instance-method-on-class"), nil, func(d departure) bool { return d.logs("root metaclass") }},
	}},
	{"GCC: class_replaceMethod changes the superclass", []symptom{
		{"gcc-replace-changes-superclass", onGCC, hooking, replacesAnInheritedMethod, withSwizzle(func(d departure, s model.Swizzle) bool {
			return d.got.Impl.Sel.Name == s.With && d.got.Class != s.Class && d.want.Impl.Sel == s.Sel
		})},
	}},
	{"GCC: a swizzle updates one dispatch table", []symptom{
		{"gcc-swizzle-skips-initialize", onGCC, earlyHooking, inMethod[model.Swizzle](model.Load), withSwizzle(func(d departure, s model.Swizzle) bool {
			return d.got.Impl.Sel.Name == s.With && isCall(d.want, model.Initialize)
		})},
		{"gcc-swizzle-misses-subclass", onGCC, hooking, hooksOutsideInitialize, withSwizzle(func(d departure, s model.Swizzle) bool {
			return !inherits(d.program, s) && d.want.Impl.Sel.Name == s.With && d.want.Class != s.Class && d.got.Impl.Sel == s.Sel && d.got.Class == d.want.Class
		})},
		{"gcc-swizzle-in-initialize-is-lost", onGCC, hooking, inMethod[model.Swizzle](model.Initialize), withSwizzle(func(d departure, s model.Swizzle) bool {
			return s.Idiom == model.Exchange && !inherits(d.program, s) && d.want.Impl.Sel.Name == s.With && d.got.Impl.Sel == s.Sel && d.got.Class == s.Class
		})},
	}},
	{"GCC: looking up a class method does not reach the resolver", []symptom{
		{"gcc-failed-lookup", onGCC, among(small(gen.Libraries | gen.CodeBeforeMain | gen.Categories)), swizzlesInMain, withSwizzle(func(d departure, s model.Swizzle) bool {
			return s.Sel.Side == model.ClassSide && isCall(d.want, model.Initialize) && d.got.Kind == model.Return
		})},
		{"gcc-class-method-is-not-resolved", onGCC, recorded("api-resolve-class-methods"), calls("class_getClassMethod"), func(d departure) bool { return d.logs("looked up") }},
	}},
	{"GCC: a resolver's answer is believed", []symptom{
		{"gcc-resolver-is-believed", onGCC, forwarding, finishes, func(d departure) bool {
			return d.opened().Cmd == resolver && d.got.Kind == model.Unrecognized && d.want.Kind == model.Call && d.want.Cmd == d.got.Cmd
		}},
	}},
	{"GCC: class_respondsToSelector reads only the dispatch table", []symptom{
		{"gcc-responds-asks-no-resolver", onGCC, recorded("api-what-resolves"), calls("class_respondsToSelector"), func(d departure) bool {
			return d.want.Cmd == resolver && d.logs("class responds")
		}},
		{"gcc-responds-initializes", onGCC, recorded("api-what-initializes"), calls("class_respondsToSelector"), func(d departure) bool {
			return isCall(d.got, model.Initialize) && d.want.Kind != model.Call
		}},
	}},
	{"GCC: one selector has many addresses", []symptom{
		{"gcc-selectors-differ", onGCC, recorded("api-associated-objects"), nil, func(d departure) bool { return d.logs("the same selector") }},
	}},
	{"GCC: a null implementation is not added", []symptom{
		{"gcc-null-is-not-added", onGCC, recorded("api-null-entry"), nil, func(d departure) bool { return d.logs("exists") }},
	}},
	{"ld64: a class absorbs its categories", []symptom{
		{"ld64-category-loads-as-class", onLD64, quiet, nil, departure.categoryLoadsEarly},
		{"ld64-other-library-wins", onLD64, linking, onceMerged(departure.otherImageAnswers), departure.otherImageAnswers},
	}},
	{"ld64: categories without +load are joined", []symptom{
		{"ld64-earlier-category-wins", onLD64, quiet, onceMerged(departure.otherCategoryAnswers), departure.otherCategoryAnswers},
	}},
	{"lld: a merged list is in compile order", []symptom{
		{"lld-first-category-wins", onLLD, quiet, nil, departure.otherCategoryAnswers},
	}},
	{"lld: a class absorbs its categories", []symptom{
		{"lld-other-library-wins", onLLD, linking, onceMerged(departure.otherImageAnswers), departure.otherImageAnswers},
	}},
	{"lld: version 19 crashes on x86_64", []symptom{
		{"lld-crashes", onIntelLLD, quiet, nil, func(d departure) bool {
			return strings.HasPrefix(d.failure, BuildFailed.String()) && strings.Contains(d.failure, "Stack dump")
		}},
	}},
}
