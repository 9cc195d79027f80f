package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// sightings are what the launches have shown beside findings.
type sightings struct {
	whole *outline.Outline
	// hooks are all that were seen, and inOrder has them as the present order installs them.
	hooks   map[hookKey]*judge.Hook
	inOrder []*judge.Hook
	// hookCode has their code, and concrete the subjects of those that were seen on a known class.
	hookCode map[model.Impl]bool
	concrete map[string]bool

	// entered has the routines that the program ran, without a place in them.
	entered map[model.Site]bool
	// swizzled has the swizzling calls that were reached, and says whether their arguments were ever known.
	swizzled map[model.Site]bool
	// adding has the routines that called class_addMethod, whose result decides which of their other calls are reached.
	adding             map[model.Site]bool
	opaque, conditions map[model.Site]bool
	assumed            map[string]bool
	gaps
}

type hookKey struct {
	code   model.Impl
	place  report.Place
	target model.Entry
}

func keyOfHook(h judge.Hook) hookKey { return hookKey{h.Code, h.Place, h.Target} }

func (k hookKey) String() string { return fmt.Sprint(k.code, k.place, k.target) }

func newSightings() sightings {
	return sightings{
		hooks: map[hookKey]*judge.Hook{}, hookCode: map[model.Impl]bool{}, concrete: map[string]bool{},
		entered: map[model.Site]bool{}, adding: map[model.Site]bool{}, swizzled: map[model.Site]bool{}, opaque: map[model.Site]bool{}, conditions: map[model.Site]bool{},
		assumed: map[string]bool{}, gaps: newGaps(),
	}
}

// placeHooks adds hooks, the lowest in a chain first.
func (s *sightings) placeHooks(hooks []judge.Hook) {
	for _, h := range hooks {
		key := keyOfHook(h)
		if s.hooks[key] == nil {
			s.hooks[key] = new(h)
			s.inOrder = append(s.inOrder, s.hooks[key])
		}
		known := s.hooks[key]
		known.Calls |= h.Calls
		if h.When == report.AtLaunch && known.When != h.When {
			known.When, known.Trigger = h.When, h.Trigger
		}
		s.hookCode[h.Code] = true
		s.concrete[h.Subject()] = s.concrete[h.Subject()] || h.Target.Class != ""
	}
}

func (s *sightings) see(o *outline.Outline, l *explore.Launch, hooks []judge.Hook) {
	s.placeHooks(hooks)
	s.seeSteps(o, l, true)
}

// seeSteps reads a log. What a trigger enters when it is only tried does not count as run.
func (s *sightings) seeSteps(o *outline.Outline, l *explore.Launch, ran bool) {
	s.seeGaps(o, l)
	steps := l.Log.Steps
	for i := range steps {
		switch step := &steps[i]; step.Kind {
		case model.StepEnter:
			if ran && step.Imp.Kind == model.WrittenImp && step.Imp.Name.Block == 0 {
				s.entered[model.Site{Image: step.Imp.Image, File: step.Imp.File, In: step.Imp.Name}] = true
			}
		case model.StepCall:
			s.seeCall(steps, i)
		case model.StepOpaque:
			s.opaque[step.Site()] = true
		case model.StepBranch:
			s.conditions[step.Site()] = true
		case model.StepAssume:
			s.assumed[step.Found.String()] = true
		default:
		}
	}
}

func (s *sightings) seeCall(steps []model.Step, i int) {
	call := &steps[i]
	if !outline.IsSwizzling(call.Name) && !judge.IsShorthand(call) {
		return
	}
	site := call.Site()
	site.In.Block = 0
	wasKnown := i+1 == len(steps) || steps[i+1].Parent != i || steps[i+1].Kind != model.StepUnknown
	s.swizzled[site] = s.swizzled[site] || wasKnown
	if call.Name == "class_addMethod" && wasKnown {
		site.Pos = model.Pos{}
		s.adding[site] = true
	}
}

// seeTriggers adds the hooks of tried triggers. A hook on an unknown class is left to a caller that installs it too, and may know the class.
func (s *sightings) seeTriggers(tried []trigger) {
	farthest := map[string]int{}
	for subject := range s.concrete {
		farthest[subject] = farthestTrigger + 1
	}
	for _, t := range tried {
		for _, h := range t.hooks {
			farthest[h.Subject()] = max(farthest[h.Subject()], t.distance)
		}
	}
	for _, t := range tried {
		s.placeHooks(slices.DeleteFunc(slices.Clone(t.hooks), func(h judge.Hook) bool { return h.Target.Class == "" && farthest[h.Subject()] > t.distance }))
	}
}

func (s *sightings) chains() (chains []report.Chain) {
	position := map[model.Entry]int{}
	for _, h := range slices.Backward(s.inOrder) {
		if _, known := position[h.Target]; !known {
			position[h.Target], chains = len(chains), append(chains, report.Chain{Selector: h.Target.Sel.String()})
		}
		chain := &chains[position[h.Target]]
		if h.Target.Class != "" {
			chain.Class, chain.Original = &h.Target.Class, h.Original
		}
		chain.Hooks = append(chain.Hooks, report.Hook{
			Place: h.Place, Class: chain.Class, Selector: chain.Selector, Name: h.Code.String(),
			When: h.When, CallsOriginal: h.Calls.Summary(), Trigger: h.Trigger,
		})
	}
	slices.SortFunc(chains, func(a, b report.Chain) int {
		last := "\xff"
		return cmp.Or(cmp.Compare(*cmp.Or(a.Class, &last), *cmp.Or(b.Class, &last)), cmp.Compare(a.Selector, b.Selector))
	})
	return chains
}

func (s *sightings) opacity() report.Opacity {
	opacity := report.Opacity{Conditions: len(s.conditions)}
	for _, r := range s.whole.Routines {
		if r.Body != nil {
			opacity.Statements += r.Mentions().Opaque
		}
	}
	opacity.Statements += outline.MentionsOf(s.whole.Program.Main).Opaque
	opacity.Reached = min(len(s.opaque), opacity.Statements)
	return opacity
}

// unexplained lists the calls that can change a method, and that no launch got to with known arguments.
func (s *sightings) unexplained() (notes []string) {
	for _, r := range s.whole.Swizzlers() {
		var places []string
		for _, pos := range r.Mentions().Swizzles {
			routine, call := r.Site(), r.Site()
			call.Pos = pos
			switch known, reached := s.swizzled[call]; {
			case known || !reached && s.adding[routine] || pos == model.Pos{} && s.entered[routine] || outline.IsResolver(r.Name.Sel.Name):
			case pos.Address > 0:
				places = append(places, fmt.Sprintf("%s at %#x", cmp.Or(r.File.Library, r.File.Image.Name), pos.Address))
			default:
				places = append(places, report.Place{File: r.File.Name, Line: int(pos.Line)}.String())
			}
		}
		if places != nil {
			notes = append(notes, fmt.Sprintf("no hook explains the swizzling call in %s (%s): it was not reached, or its arguments are not known", r.Name, strings.Join(report.SortedSet(places), ", ")))
		}
	}
	return notes
}

func (a *auditor) allNotes() []string {
	notes := report.SortedSet(a.notes)
	if a.ctx.Err() == nil {
		notes = append(notes, a.unexplained()...)
	}
	if a.listsOnly {
		return notes
	}
	if a.cmdNote != "" {
		notes = append(notes, a.cmdNote)
	}
	hooked := func(method string) bool {
		return slices.ContainsFunc(a.inOrder, func(h *judge.Hook) bool { return h.Original == method })
	}
	if assumed := slices.DeleteFunc(slices.Sorted(maps.Keys(a.assumed)), func(method string) bool { return !hooked(method) }); len(assumed) > 0 {
		notes = append(notes, "no header is known to declare "+report.List(assumed)+"; the class is taken to have the method itself")
	}
	return notes
}
