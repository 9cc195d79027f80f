package macho

import "slices"

// emptyDelayed is for the images, from first on, to which only delayed links lead.
// dyld loads such a library, but hides it from the runtime and does not start it.
// It still descends through it, and starts on the way what other links lead to as
// well. So the library keeps its place and its links, and loses all else.
func (l *loader) emptyDelayed(first int, top *image) {
	active := map[*image]bool{}
	for work := []*image{top}; len(work) > 0; work = work[1:] {
		if img := work[0]; img != nil && !active[img] {
			active[img] = true
			for _, link := range img.links {
				if !link.delayed {
					work = append(work, link.target)
				}
			}
		}
	}
	for _, img := range l.images[first:] {
		if active[img] || img.missing {
			continue
		}
		l.app.note("%s is linked only with a delay, so it starts at its first use, and was not read; -plugin reads it", img.name)
		l.app.Images = slices.DeleteFunc(l.app.Images, func(name string) bool { return name == img.name })
		// A plugin that opens it, or links it, reads it anew.
		delete(l.byPlace, img.place)
		delete(l.byInstallName, img.installName)
		delete(l.taken, img.name)
		img.name = l.uniqueName(img.name + " (delayed)")
		img.metadata, img.memory, img.code = metadata{}, nil, nil
	}
}
