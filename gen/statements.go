package gen

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// action is the kind of statement that a sketch asks for. Where it is not
// possible, the statement is a plain message.
type action uint8

const (
	sendToClass action = iota
	sendToSelf
	sendToSuper
	sendByHand
	sendUnknown
	listMethods
	swizzleAny
	openPlugin
	waitForThread
)

// actions repeats each action in proportion to its odds.
var actions = slices.Concat(
	slices.Repeat([]action{sendToClass}, 9), slices.Repeat([]action{sendToSelf}, 2), slices.Repeat([]action{sendToSuper}, 3),
	slices.Repeat([]action{sendByHand}, 4), slices.Repeat([]action{listMethods}, 3), slices.Repeat([]action{swizzleAny}, 4),
	slices.Repeat([]action{openPlugin}, 5), []action{waitForThread, sendUnknown},
)

// world is what statements can refer to.
type world struct {
	*settings
	classes []*classInfo
	root    *classInfo
	plugins []string
	threads []string
	// tame leaves out chance swizzles and dlopens, each of which hides much from the
	// invariants. Chains and the opening of plugins are then all there is of them.
	tame bool
}

// site is where a body stands. Outside a method, class is nil.
type site struct {
	class *classInfo
	sel   model.Selector
}

// callable picks a selector of c that a body may send, and that fits. To keep
// generated calls from going round in circles, a method sends only the selectors
// that Options lists after its own: run may call stop, which calls nothing. Only
// swizzles can still make a program run away.
func (w *world) callable(at site, c *classInfo, choice int, fits func(model.Selector) bool) (model.Selector, bool) {
	if at.class == nil || runtimeSends(at.sel) {
		return c.understood(choice, func(s model.Selector) bool { return programSends(s) && fits(s) })
	}
	own := slices.Index(w.names, at.sel.Name)
	if own < 0 || own == len(w.names)-1 {
		return model.Selector{}, false
	}
	return c.understood(choice, func(s model.Selector) bool { return slices.Contains(w.names[own+1:], s.Name) && fits(s) })
}

func anySelector(model.Selector) bool { return true }

func (w *world) body(sketches []stmtSketch, at site) []model.Stmt {
	if len(sketches) == 0 || at.sel == model.Load && !w.has(CodeBeforeMain) {
		return nil
	}
	body := make([]model.Stmt, 0, len(sketches))
	for _, sketch := range sketches {
		stmt := w.statement(sketch, at)
		switch {
		case sketch.guard == underOnce:
			stmt = model.Once{Body: []model.Stmt{stmt}}
		case sketch.guard == underSelfTest && at.class != nil && at.sel.Name != "class":
			stmt = model.IfSelf{Class: at.class.name, Body: []model.Stmt{stmt}}
		}
		body = append(body, stmt)
	}
	return body
}

func (w *world) statement(sketch stmtSketch, at site) model.Stmt {
	target := pick(w.classes, sketch.class)
	if stmt := w.specialStatement(sketch, target, at); stmt != nil {
		return stmt
	}
	if sel, ok := w.callable(at, target, int(sketch.which), anySelector); ok {
		if sketch.which%2 == 1 && slices.Contains(w.root.selectors, model.Minus(sel.Name)) {
			// NSObject's instance methods answer for classes too.
			sel.Side = model.ClassSide
		}
		return model.Send{To: target.name, Sel: sel}
	}
	// Every class answers +hash, which calls nothing, and still initializes.
	return model.Send{To: target.name, Sel: model.Plus("hash")}
}

func (w *world) specialStatement(sketch stmtSketch, target *classInfo, at site) model.Stmt {
	onThisSide := func(s model.Selector) bool { return s.Side == at.sel.Side }
	rarest := w.names[len(w.names)-1]
	switch action := sketch.action; {
	case action == sendToSelf && at.class != nil:
		if sel, ok := w.callable(at, at.class, int(sketch.which), onThisSide); ok {
			return model.SendSelf{Sel: sel.Name}
		}
	case action == sendToSuper && at.class != nil && w.has(SuperCalls):
		if sketch.which == 11 && at.class != w.root && w.has(UnknownSelectors) && at.sel.Name != rarest && programSends(at.sel) {
			return model.SendSuper{Sel: rarest}
		}
		if sel, ok := w.callable(at, at.class.super, int(sketch.class), onThisSide); ok && sketch.which >= 12 {
			return model.SendSuper{Sel: sel.Name}
		}
		if at.class.super.understands(at.sel) && (w.has(SendsByHand) || !runtimeSends(at.sel)) {
			return model.SendSuper{Sel: at.sel.Name}
		}
	case action == sendByHand && at.class == nil && w.has(SendsByHand):
		if sel, ok := target.understood(int(sketch.which), runtimeSends); ok {
			return model.Send{To: target.name, Sel: sel}
		}
	case action == sendUnknown && at.class == nil && sketch.which >= 8 && w.has(UnknownSelectors):
		return model.Send{To: target.name, Sel: model.Selector{Side: model.Side(sketch.which % 2), Name: rarest}}
	case action == listMethods && w.has(Lists) && len(target.selectors) > 0:
		return model.List{Class: target.name, Sel: pick(target.selectors, sketch.which)}
	case action == swizzleAny && w.has(Swizzles) && !w.tame:
		if sel, ok := target.understood(int(sketch.class), anySelector); ok {
			return model.Swizzle{Idiom: pick(model.Idioms(), sketch.which), Class: target.name, Sel: sel, With: rarest}
		}
	case action == openPlugin && len(w.plugins) > 0 && !w.tame:
		return model.Dlopen{Image: pick(w.plugins, sketch.which)}
	case action == waitForThread && len(w.threads) > 0:
		return model.Wait{Thread: pick(w.threads, sketch.which)}
	}
	return nil
}

func runtimeSends(sel model.Selector) bool { return sel == model.Load || sel == model.Initialize }

func programSends(sel model.Selector) bool { return !runtimeSends(sel) }
