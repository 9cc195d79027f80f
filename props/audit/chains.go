package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// hookList has the hooks that the launches have shown.
type hookList struct {
	// hooks are all that were seen, and inOrder has them as the present order installs them.
	hooks   map[hookKey]*judge.Hook
	inOrder []*judge.Hook
	// hookCode has their code, and concrete the subjects of those that were seen on a known class.
	hookCode map[model.Impl]bool
	concrete map[string]bool
	// together has the pairs of hooks on one method that some launch had both of.
	together map[[2]hookKey]bool
	// general has the hooks on a method that the audit chose or made up, and those that it asked for itself.
	general []judge.Hook
	// requested has those that are only asked of absent code.
	requested []judge.Hook
	// isPaused is set while the hooks are those that the audit itself asks for.
	isPaused bool
}

func newHookList() hookList {
	return hookList{hooks: map[hookKey]*judge.Hook{}, hookCode: map[model.Impl]bool{}, concrete: map[string]bool{}, together: map[[2]hookKey]bool{}}
}

type hookKey struct {
	code   model.Impl
	place  report.Place
	target model.Entry
}

func keyOfHook(h judge.Hook) hookKey { return hookKey{h.Code, h.Place, h.Target} }

func (k hookKey) String() string { return fmt.Sprint(k.code, k.place, k.target) }

// placeHooks adds hooks, the lowest in a chain first.
func (s *hookList) placeHooks(hooks []judge.Hook) {
	hooks = slices.DeleteFunc(slices.Clone(hooks), func(h judge.Hook) bool { return isStandIn(h) || s.takeGeneral(h) })
	if s.isPaused {
		for _, h := range hooks {
			s.addGeneral(h)
		}
		return
	}
	type installation struct {
		trigger string
		target  model.Entry
	}
	earlier := map[installation][]hookKey{}
	for _, h := range hooks {
		key, by := keyOfHook(h), installation{h.Trigger, h.Target}
		for _, other := range earlier[by] {
			s.together[[2]hookKey{key, other}], s.together[[2]hookKey{other, key}] = true, true
		}
		earlier[by] = append(earlier[by], key)
		if s.hooks[key] == nil {
			s.hooks[key] = new(h)
			s.inOrder = append(s.inOrder, s.hooks[key])
		}
		known := s.hooks[key]
		known.Calls |= h.Calls
		if h.When == report.AtLaunch && known.When != h.When {
			known.When, known.Trigger, known.TriggerPlace = h.When, h.Trigger, h.TriggerPlace
		}
		s.hookCode[h.Code] = true
		s.concrete[h.Subject()] = s.concrete[h.Subject()] || h.Target.Class != ""
	}
}

// takeGeneral reports whether a hook is on a method that the run has made up, and sets it aside.
func (s *hookList) takeGeneral(h judge.Hook) bool {
	isMadeUp := strings.HasPrefix(h.Target.Sel.Name, model.UnknownSelector)
	if isMadeUp {
		s.addGeneral(h)
	}
	return isMadeUp
}

// addGeneral puts "?" for the selector of a stand-in.
func (s *hookList) addGeneral(h judge.Hook) {
	switch name := h.Target.Sel.Name; {
	case name == anyMethod || name == appMethod || strings.HasPrefix(name, model.UnknownSelector):
		h.Target.Sel.Name, h.Original = "?", ""
	case strings.Contains(name, anyMethod) || strings.Contains(name, appMethod):
		return // The library keeps something under a name of its own making.
	}
	if !slices.ContainsFunc(s.general, func(other judge.Hook) bool {
		return other.Site == h.Site && other.Code == h.Code && other.Target.Sel == h.Target.Sel
	}) {
		s.general = append(s.general, h)
	}
}

// listed has a general hook only if no other comes from the same call, and a helper's block on "?" only if none comes from that helper.
func (s *hookList) listed() (hooks []*judge.Hook) {
	general, isShown := hookList{general: slices.Clone(s.general)}, map[model.Site]bool{}
	installers := map[string]bool{}
	for _, h := range s.inOrder {
		// A walk up from a class that is not known ends in NSObject only for want of knowledge.
		isRepeat := h.Target.Class == model.Root && h.Original == "" && s.hooks[hookKey{h.Code, h.Place, model.Entry{Sel: h.Target.Sel}}] != nil
		if strings.Contains(h.Target.Sel.Name, anyMethod) {
			general.addGeneral(*h)
		} else if !isRepeat {
			hooks, isShown[h.Site], installers[h.Installer.Name] = append(hooks, h), true, true
		}
	}
	for i, h := range general.general {
		isHelpersOwn := h.Target.Sel.Name == "?" && h.Code.Block > 0 && installers[h.Installer.Name]
		if !isShown[h.Site] && !isHelpersOwn {
			hooks = append(hooks, &general.general[i])
		}
	}
	for i := range s.requested {
		hooks = append(hooks, &s.requested[i])
	}
	return hooks
}

// seeTriggers adds the hooks of tried triggers. A hook on an unknown class is left to a caller that installs it too, and may know the class.
func (s *hookList) seeTriggers(tried []trigger) {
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

func (s *hookList) chains() (chains []report.Chain) {
	position, onMethod := map[model.Entry]int{}, map[model.Entry][]*judge.Hook{}
	listed := s.listed()
	for _, h := range listed {
		onMethod[h.Target] = append(onMethod[h.Target], h)
	}
	for _, h := range slices.Backward(listed) {
		if _, known := position[h.Target]; !known {
			position[h.Target], chains = len(chains), append(chains, report.Chain{Selector: h.Target.Sel.String()})
		}
		chain := &chains[position[h.Target]]
		if h.Target.Class != "" {
			chain.Class, chain.Original = &h.Target.Class, h.Original
		}
		chain.Hooks = append(chain.Hooks, report.Hook{
			Place: h.Place, Class: chain.Class, Selector: chain.Selector, Name: h.Name,
			When: h.When, CallsOriginal: h.Calls.Summary(), Trigger: h.Trigger, TriggerPlace: h.TriggerPlace, Alternatives: s.alternativesTo(h, onMethod[h.Target]),
		})
	}
	slices.SortFunc(chains, func(a, b report.Chain) int {
		last := "\xff"
		return cmp.Or(cmp.Compare(*cmp.Or(a.Class, &last), *cmp.Or(b.Class, &last)), cmp.Compare(a.Selector, b.Selector))
	})
	return chains
}

// alternativesTo names the hooks that the same code installs on other branches, so that no launch has both.
func (s *hookList) alternativesTo(h *judge.Hook, onMethod []*judge.Hook) (names []string) {
	for _, other := range onMethod {
		if other != h && s.hooks[keyOfHook(*h)] != nil && other.Trigger == h.Trigger && other.Image == h.Image && other.Code != h.Code && !s.together[[2]hookKey{keyOfHook(*h), keyOfHook(*other)}] {
			names = append(names, other.Name)
		}
	}
	return names
}

// pauseList keeps hooks off the list until the function that it returns is called.
func (s *hookList) pauseList() (resume func()) {
	was := s.isPaused
	s.isPaused = true
	return func() { s.isPaused = was }
}
