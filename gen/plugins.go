package gen

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// drawOpening makes main open the plugins. What they change shows when the same
// messages are sent before and after.
func (s *sketcher) drawOpening(b *builder, main []model.Stmt) []model.Stmt {
	if s.has(Categories) && !s.oneIn(4) {
		b.addLateOverride(s.drawClassChoice(), s.below(8))
	}
	first := len(main)
	if s.oneIn(4) {
		first = 0
	}
	main = append(main, b.messagesThatPluginsMayChange()...)
	again := main[first:]
	for _, plugin := range b.plugins {
		main = append(main, model.Dlopen{Image: plugin})
	}
	return append(main, again...)
}

// openFromLoad makes a +load open a plugin whose class has a +load too, if there is one.
func (b *builder) openFromLoad(choice int) {
	for i := range b.defs {
		d, home := &b.defs[i], &b.images[b.defs[i].image]
		if home.Kind == model.Plugin && d.IsClass() && d.Implements(model.Load) {
			b.beginOneWith(model.Load, choice, model.Dlopen{Image: home.Name})
			return
		}
	}
}

// addLateOverride gives a plugin a category that overrides a method in a library,
// if it can one that a subclass inherits. Chance alone seldom makes one.
func (b *builder) addLateOverride(class, choice int) {
	inLibrary := func(c *classInfo) bool { return c != b.root && b.images[c.image].Kind == model.Library }
	extend := func(c *classInfo, sel model.Selector) {
		b.add(model.Category(c.name, "Late", sel.Does()), placement{image: int16(1 + choice%len(b.plugins))}, c)
	}
	for i := range b.classes {
		if c := pick(b.classes, class+i); inLibrary(c.super) && b.images[c.image].Kind != model.Plugin {
			sel, ok := c.super.understood(choice, func(s model.Selector) bool { return programSends(s) && !slices.Contains(c.selectors, s) })
			if ok {
				extend(c.super, sel)
				return
			}
		}
	}
	if c := pick(b.classes, class); inLibrary(c) {
		extend(c, c.hookable(choice))
	}
}

// messagesThatPluginsMayChange sends each method of a plugin's category to the
// class that it extends, and to that one's subclasses, if they understand it anyway.
func (b *builder) messagesThatPluginsMayChange() (messages []model.Stmt) {
	for i := range b.defs {
		late := &b.defs[i]
		home := int(late.image)
		if !late.IsCategory() || b.images[home].Kind != model.Plugin {
			continue
		}
		for _, c := range b.classes {
			if c.image == home || !c.inherits(late.Class) {
				continue
			}
			for m := range late.Methods {
				if sel := late.Methods[m].Sel; !runtimeSends(sel) && b.answersAtLaunch(c, sel) {
					messages = append(messages, model.Send{To: c.name, Sel: sel})
				}
			}
		}
	}
	return messages
}

func (b *builder) answersAtLaunch(c *classInfo, sel model.Selector) bool {
	for i := range b.defs {
		if b.images[b.defs[i].image].Kind != model.Plugin && b.defs[i].Implements(sel) && c.inherits(b.defs[i].Class) {
			return true
		}
	}
	return model.RootImplements(sel)
}
