package shrink

import (
	"context"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

func removeThreads(p model.Program) []edit {
	var edits []edit
	for i, t := range p.Threads {
		edits = append(edits, func(p *model.Program) {
			p.Threads = slices.Delete(p.Threads, i, i+1)
			deleteStatements(p, model.Start{Thread: t.Name}, model.Wait{Thread: t.Name})
		}, func(p *model.Program) {
			p.Threads = slices.Delete(p.Threads, i, i+1)
			p.Main = slices.Concat(t.Body, p.Main)
			deleteStatements(p, model.Start{Thread: t.Name}, model.Wait{Thread: t.Name})
		})
	}
	return edits
}

func shortenSchedules(p model.Program) []edit {
	return slices.Concat(
		shortenChoices(p, func(p *model.Program) *[]int { return &p.Schedule }),
		shortenChoices(p, func(p *model.Program) *[]int { return &p.Switches }))
}

func shortenChoices(p model.Program, choicesOf func(*model.Program) *[]int) []edit {
	var edits []edit
	replace := func(shorter []int) { edits = append(edits, func(p *model.Program) { *choicesOf(p) = shorter }) }
	choices := *choicesOf(&p)
	if len(choices) > 0 {
		replace(nil)
	}
	if len(choices) > 1 {
		replace(choices[:len(choices)/2])
	}
	for i, choice := range choices {
		replace(slices.Concat(choices[:i], choices[i+1:]))
		for lower := range min(choice, 2) {
			replace(slices.Concat(choices[:i], []int{lower}, choices[i+1:]))
		}
	}
	return edits
}

// shortenWithSchedule drops a line of the trace together with a choice, since
// either alone shifts the rest of the schedule.
func shortenWithSchedule(p model.Program) []edit {
	if len(p.Schedule) == 0 {
		return nil
	}
	var edits []edit
	shortenings := slices.Concat(removeStatements(p), simplifyStatements(p))
	for i := range p.Schedule {
		for _, shorten := range shortenings {
			edits = append(edits, func(p *model.Program) {
				shorten(p)
				p.Schedule = slices.Delete(p.Schedule, i, i+1)
			})
		}
	}
	return edits
}

// dropDepthLimit spares the reader a setting, unless that keeps a runaway's trace short.
func dropDepthLimit(p model.Program) []edit {
	if p.MaxDepth == 0 {
		return nil
	}
	trace, err := objc4.Run(context.Background(), p)
	if err != nil || trace.Index(model.Is(model.Runaway)) >= 0 {
		return nil
	}
	return []edit{func(p *model.Program) { p.MaxDepth = 0 }}
}

func removeImages(p model.Program) []edit {
	var edits []edit
	for i, img := range p.Images {
		if img.Kind != model.Executable {
			edits = append(edits, func(p *model.Program) { deleteImage(p, i) })
		}
	}
	return edits
}

// mergeImages moves an image's files into another, in front of its own.
func mergeImages(p model.Program) []edit {
	var edits []edit
	for i, img := range p.Images {
		for j, host := range p.Images {
			if img.Kind == model.Executable || i == j {
				continue
			}
			edits = append(edits, func(p *model.Program) {
				into := &p.Images[j]
				into.Files = slices.Concat(p.Images[i].Files, into.Files)
				for _, link := range img.Links {
					if link != host.Name && !slices.Contains(into.Links, link) {
						into.Links = append(into.Links, link)
					}
				}
				deleteImage(p, i)
			})
		}
	}
	return edits
}

func deleteImage(p *model.Program, i int) {
	name := p.Images[i].Name
	p.Images = slices.Delete(p.Images, i, i+1)
	for i := range p.Images {
		unlink(&p.Images[i], name)
	}
	deleteStatements(p, model.Dlopen{Image: name})
}

func unlink(img *model.Image, name string) {
	isIt := func(link string) bool { return link == name }
	img.Links, img.Upward = slices.DeleteFunc(img.Links, isIt), slices.DeleteFunc(img.Upward, isIt)
}

func removeLinks(p model.Program) []edit {
	var edits []edit
	for i, img := range p.Images {
		for _, link := range img.Links {
			edits = append(edits, func(p *model.Program) { unlink(&p.Images[i], link) })
		}
		for u := range img.Upward {
			edits = append(edits, func(p *model.Program) { p.Images[i].Upward = slices.Delete(p.Images[i].Upward, u, u+1) })
		}
	}
	return edits
}
