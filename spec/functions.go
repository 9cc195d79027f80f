package spec

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// effect is what the invariants need to know of one of the runtime's functions.
type effect uint8

const (
	runsNothing   effect = iota
	givesName            // it runs nothing, and gives a string
	namesSelector        // it makes a selector of a string
	findsClass           // it finds a class by a string
	givesClass
	givesSuperclass
	makesInstance
	looksUp            // a lookup that fails initializes the class
	looksUpClassMethod // the same, in the metaclass
	asksForMethod      // the same, but an entry that holds null counts as none
	initializes        // it initializes the class, and looks up
	copiesBlock        // it retains, and so initializes, a class that the block has captured
	changesMethod
	opensImage
	logs
	// runsAnything is for those that call no implementation by its address, and return.
	runsAnything
)

// effects has the functions that are known. Any other makes a program free-form.
var effects = func() map[model.FunctionRef]effect {
	table := map[model.FunctionRef]effect{}
	for effect, names := range map[effect]string{
		runsNothing: `method_getImplementation method_getTypeEncoding method_getName method_getNumberOfArguments class_copyMethodList
			sel_isEqual class_isMetaClass object_isClass objc_allocateClassPair strcmp free`,
		givesName:          "NSStringFromClass NSStringFromSelector class_getName object_getClassName sel_getName",
		namesSelector:      "NSSelectorFromString sel_registerName sel_getUid",
		findsClass:         "objc_getClass objc_lookUpClass NSClassFromString",
		givesClass:         "object_getClass",
		givesSuperclass:    "class_getSuperclass",
		makesInstance:      "class_createInstance",
		looksUp:            "class_getInstanceMethod",
		asksForMethod:      "class_respondsToSelector",
		looksUpClassMethod: "class_getClassMethod",
		initializes:        "class_getMethodImplementation",
		changesMethod:      "class_addMethod class_replaceMethod method_setImplementation method_exchangeImplementations",
		copiesBlock:        "imp_implementationWithBlock",
		opensImage:         "dlopen",
		logs:               "NSLog",
		runsAnything:       "dispatch_once object_setClass objc_registerClassPair objc_getMetaClass objc_getAssociatedObject objc_setAssociatedObject",
	} {
		for name := range strings.FieldsSeq(names) {
			table[model.FunctionRef(name)] = effect
		}
	}
	return table
}()

func (r *reader) functionCall(call model.FunctionCall, g guards) value {
	var few [4]value
	args := few[:0]
	for _, arg := range call.Args {
		args = append(args, r.expr(arg, g))
	}
	name, direct := call.Function.(model.FunctionRef)
	switch {
	case !direct:
		r.expr(call.Function, g)
		r.pointerCall(args, g)
	case len(r.functions) == 0 || r.functions[string(name)] == nil:
		return r.runtimeCall(effects[name], call.Args, args[:max(len(args), 2)], g)
	default:
		if f, known := r.functionFrom(r.file, string(name)); known {
			r.enter(f, !r.namedOnce(mention{nil, string(name)}), args, g)
		} else {
			r.call.unread = true
		}
	}
	return value{}
}

// pointerCall can follow only the call of an implementation with self and _cmd.
func (r *reader) pointerCall(args []value, g guards) {
	self := r.self()
	if r.passesCode || len(args) < 2 || len(args) > 2 && r.holdsRootMethod || args[1].sel != r.call.sel || self.kind != anObject || args[0] != self {
		r.call.unread = true
		return
	}
	r.callSaved(g.under(maybe))
	r.call.mayCrash = true
}

// runtimeCall takes at least two args, of which those that were left out are unknown.
func (r *reader) runtimeCall(effect effect, written []model.Expr, args []value, g guards) value {
	first, text := args[0], ""
	if len(written) > 0 {
		text = textOf(written[0])
	}
	switch effect {
	case runsNothing:
	case givesName:
		if first.truth() == yes {
			return value{kind: something}
		}
	case namesSelector:
		if text != "" {
			return value{kind: aSelector, sel: r.selector(text)}
		}
	case findsClass:
		if text != model.Self {
			return r.named(text)
		}
	case givesClass:
		return classOf(first)
	case givesSuperclass:
		if first.isClass() && first.class.Super != nil {
			first.class = first.class.Super
			return first
		}
	case makesInstance:
		if first.kind == null || first.isClass() && !first.meta && !r.movesObjects {
			return first.on(model.InstanceSide)
		}
	case looksUp, looksUpClassMethod, initializes:
		first.meta = first.meta || effect == looksUpClassMethod
		return r.lookUp(first, args[1], effect == initializes, g)
	case asksForMethod:
		r.lookUp(first, args[1], false, g)
	case copiesBlock:
		r.call.usesAny = true
	case changesMethod:
		r.noteChange(g)
		r.call.mayCrash, r.changesByFunction = true, r.changesByFunction || !g.skipped
	case opensImage:
		if img := r.imageName[text]; img != nil && img.Kind != model.Executable {
			r.addDlopen(r.call, img, g)
		} else {
			r.call.unread = true
		}
	case logs:
		// %@ sends description.
		for _, arg := range args[1:max(1, len(written))] {
			r.call.unread = r.call.unread || arg.kind != something && (text == "" || strings.Contains(text, "@"))
		}
	case runsAnything:
		r.call.unread = true
	}
	return value{}
}

func classOf(object value) value {
	switch {
	case object.kind == null:
		return object
	case object.kind != anObject || object.meta || object.side == eitherSide:
		return value{}
	}
	object.meta = object.isClass()
	return object.on(model.ClassSide)
}

// lookup is a search for a method by one of the runtime's functions, in a call's body.
type lookup struct {
	guards
	in    *Call
	class *Class
	sel   *selector
	side  model.Side
	// found means that the text has such a method, and initializes that the function always does so.
	found, initializes bool
}

func (r *reader) lookUp(class, sel value, initializes bool, g guards) value {
	switch {
	case class.kind == null || g.skipped:
		return value{}
	case !class.isClass() || sel.kind != aSelector:
		r.call.usesAny = true
		return value{}
	}
	g.doubtful = g.doubtful || class.mayBeNil
	search := lookup{guards: g, in: r.call, class: class.class, sel: sel.sel, initializes: initializes}
	if class.meta {
		search.side = model.ClassSide
	}
	m, _ := r.nearest(search.class, search.sel, search.side)
	search.found = m != nil
	r.lookups = append(r.lookups, search)
	if search.found && !initializes {
		r.call.uses(search.class, foundMethods)
	} else {
		r.call.uses(search.class, mayInitialize)
	}
	if search.found && !class.mayBeNil {
		return value{kind: something}
	}
	return value{}
}

func (r *reader) noteChange(g guards) {
	switch c := r.call; {
	case g.skipped:
	case g.spentBy != nil:
		c.spentBy = g.spentBy
	default:
		c.swizzlesAgain = true
	}
}
