package gen

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

type imageSketch struct {
	plugin, missing bool
	// linkedBy has a bit for each image that links this one of its own accord.
	linkedBy  int
	linksBack bool
	// upward makes the links to it upward ones, so that its users need not wait for it.
	upward bool
	// starts gives a library a constructor, so that its turn shows in the trace.
	starts bool
	// key sorts it into link order.
	key int
}

// anywhere is the image of NSObject, which every image reaches.
const anywhere = -1

func (s *sketcher) drawImage() imageSketch {
	return imageSketch{
		plugin: s.sometimes(Plugins, 2), missing: s.sometimes(WeakLinks, 8),
		linkedBy: s.below(16), linksBack: s.sometimes(CyclicLinks, 8), key: s.below(4), starts: s.sometimes(Constructors, 2),
		upward: s.sometimes(CyclicLinks, 4),
	}
}

// addImages lines the images up: the executable, plugins, libraries. Unless a
// cycle is drawn, links lead only to a later library.
func (b *builder) addImages(sketches []imageSketch) {
	var libraries []imageSketch
	for _, sketch := range sketches {
		if !sketch.plugin {
			libraries = append(libraries, sketch)
			continue
		}
		b.plugins = append(b.plugins, numbered("plugin", len(b.plugins)))
		b.images = append(b.images, model.Image{Name: b.plugins[len(b.plugins)-1], Kind: model.Plugin})
	}
	for i, sketch := range libraries {
		library := len(b.images)
		b.images = append(b.images, model.Image{Name: numbered("lib", i), Kind: model.Library, Missing: sketch.missing})
		users := sketch.linkedBy % (1 << min(library, 4))
		for user := range library {
			if users>>user&1 == 1 || users == 0 && user == 0 {
				b.link(user, library, sketch.key)
				if sketch.upward {
					b.images[user].Upward = append(b.images[user].Upward, b.images[library].Name)
				}
			}
		}
		if sketch.starts {
			b.add(model.Constructor(numbered("setupLib", i)), placement{image: int16(library)}, b.root)
		}
		if sketch.linksBack && i > 0 {
			b.link(library, library-1, 0)
		}
	}
}

// link adds a link, so many places before the end of the link order.
func (b *builder) link(from, to, placesEarlier int) {
	links, name := &b.images[from].Links, b.images[to].Name
	if !slices.Contains(*links, name) {
		*links = slices.Insert(*links, len(*links)-placesEarlier%(len(*links)+1), name)
	}
}

// reach returns the wanted image, linked to the needed one if it may be, and
// else the needed image itself.
func (b *builder) reach(wanted, needed int) int {
	switch {
	case needed == anywhere || needed == wanted:
		return wanted
	case needed < wanted || b.images[needed].Kind != model.Library:
		return needed
	}
	b.link(wanted, needed, 0)
	return wanted
}
