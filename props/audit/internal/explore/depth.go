package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// shallow is the depth at which a circle of calls that is known to be endless is given up.
const shallow = 64

// launchAndProbe spares a runaway most of its depth, once it has been followed to the end.
func (e *Explorer) launchAndProbe(p model.Program, t Trial, c cast) (*Launch, error) {
	cut := p
	cut.MaxDepth = min(p.DepthLimit(), shallow)
	l, err := e.launch(cut, t, c)
	if err != nil {
		return nil, err
	}
	circles := circlesIn(l.Log.Trace)
	isUnproven := func(code model.Impl) bool { return code == model.Impl{} || !e.endless[code] && !e.AsGiven }
	if circles == nil || cut.MaxDepth == p.DepthLimit() {
		l.Program.MaxDepth = p.MaxDepth
		return l, nil
	}
	if !slices.ContainsFunc(circles, isUnproven) {
		return l, nil
	}
	deep, err := e.launch(p, t, c)
	if err != nil {
		return nil, err
	}
	// A circle that does much in each round meets the limit of steps before that of depth.
	if len(circlesIn(deep.Log.Trace)) < len(circles) && deep.Cut == nil || slices.Contains(circles, model.Impl{}) {
		return deep, nil
	}
	for _, code := range circles {
		e.endless[code] = true
	}
	return l, nil
}

// circlesIn has, for each runaway, some code that is open again and again, or zero if there is none.
func circlesIn(trace model.Trace) (circles []model.Impl) {
	const often = 4
	for _, end := range trace.Find(model.Is(model.Runaway)) {
		open, depth, circle := map[model.Impl]int{}, trace[end].Depth, model.Impl{}
		for i := end - 1; i >= 0 && depth > 0 && circle == (model.Impl{}); i-- {
			if e := &trace[i]; e.Depth < depth && e.Thread == trace[end].Thread {
				depth = e.Depth
				open[e.Impl]++
				if open[e.Impl] == often {
					circle = e.Impl
				}
			}
		}
		circles = append(circles, circle)
	}
	return circles
}
