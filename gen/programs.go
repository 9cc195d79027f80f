package gen

import (
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// maxDepth keeps the trace of a runaway short. Deeper hierarchies and longer
// chains than the defaults add to it.
const maxDepth = 32

// Programs draws whole programs: a hierarchy with categories, constructors,
// swizzle chains, images and threads, in some compile order and link order. If o
// asks for them, half of the programs also have some of what [CallSequences],
// [HookChains], [RuntimeSubclasses], [Forwarders], [ObjectGraphs], [ClassEdits],
// [Unwindings] and [Dispatches] add.
func Programs(o Options) *rapid.Generator[model.Program] {
	return sketched(o.settings(0), func(s *sketcher) model.Program {
		b := &s.builder
		b.tame = !s.oneIn(2)
		if s.wants(Libraries, 2) {
			images := s.images.drawLong(s.dice, s.Images)
			images[0].plugin = images[0].plugin || s.Always&Plugins != 0
			b.addImages(images)
		}
		var threads []threadSketch
		if s.wants(Threads, 4) {
			threads = list(s.dice, s.Threads, s.drawThread)
		}
		for i := range threads {
			b.threads = append(b.threads, numbered("t", i))
		}
		s.drawDefinitions(b)
		p := model.Program{MaxDepth: min(max(maxDepth, 2*(s.Classes+s.Hooks)), model.MaxCallDepth), Main: s.drawMain(b)}
		b.writeBodies()
		if len(b.plugins) > 0 && s.sometimes(CodeBeforeMain, 2) {
			b.openFromLoad(s.below(4))
		}
		if threads != nil {
			if s.oneIn(2) {
				s.drawNestedLocks(b, &p, &threads[0])
			}
			b.addThreads(&p, threads)
			p.Schedule, p.Switches = s.drawSchedule(8), s.drawSchedule(2)
		}
		p.Images = b.compile()
		// The rest stay in shorthand, of which the invariants can see more.
		if s.Always&Optional != 0 || s.allowed&Optional != 0 && s.oneIn(2) {
			return s.drawFreeForm(p)
		}
		return p
	})
}

func (s *sketcher) drawDefinitions(b *builder) {
	classes := s.drawClasses()
	if s.Always&Categories != 0 && classes[0].categories == nil {
		classes[0].categories = s.drawCategories()
	}
	for _, class := range classes {
		b.addCategories(b.addClass(class), class.categories)
	}
	if s.wants(RootCategories, 4) {
		b.addCategories(b.root, s.drawCategories())
	}
	if s.wants(Constructors, 2) {
		for i, sketch := range s.constructors.draw(s.dice, 3) {
			d := model.Constructor(numbered("setup", i))
			if s.has(CodeBeforeMain) {
				d.Body = b.body(sketch.body, site{})
			}
			b.add(d, sketch.placement, b.root)
		}
	}
}

func (s *sketcher) drawMain(b *builder) []model.Stmt {
	main := b.body(s.drawScript(), site{})
	// A chain would hide from the invariants what a late category does.
	keptForPlugins := b.tame && len(b.plugins) > 0 && s.Always&Swizzles == 0
	if s.has(Categories) && !keptForPlugins && (s.wants(Swizzles, 2) || s.sometimes(Swizzles, 2)) {
		main = append(main, s.drawChain(b)...)
	}
	if len(b.plugins) > 0 {
		return s.drawOpening(b, main)
	}
	return main
}
