package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Image is an image of the program, with its place among the links.
type Image struct {
	*model.Image
	// AtLaunch means that the executable links it, directly or not, or is it.
	AtLaunch bool

	index int
	links []*Image
	// For an image at launch, listed is its place in dyld's list of images, and
	// linkOrder its place in a walk that takes each image after its links, the upward ones aside.
	listed, linkOrder int
	// It cannot be mapped before the line mappedFrom, and surely is by mappedBy.
	mappedFrom, mappedBy int
	// openedBy is the first call to end that surely has a dlopen of it, or nil.
	openedBy *Call
	// outOfTurn means that a dlopen before main may start it, and mayNotStart that
	// it may lie behind more upward links than dyld follows.
	outOfTurn, mayNotStart, begun bool
}

func (img *Image) String() string { return img.Name }

func (l *Launch) declareImages() {
	l.images = zeroed(l.images, len(l.Program.Images))
	for i := range l.images {
		l.images[i] = Image{Image: &l.Program.Images[i], index: i, listed: Never, linkOrder: Never, mappedFrom: Never, mappedBy: Never}
		l.imageName[l.images[i].Name] = &l.images[i]
		l.FreeForm = l.FreeForm || l.images[i].System
	}
	var executable *Image
	for i := range l.images {
		img := &l.images[i]
		for _, name := range img.Links {
			if link := l.imageName[name]; !link.Missing {
				img.links = append(img.links, link)
			}
		}
		if img.Kind == model.Executable {
			executable = img
		}
	}
	executable.listed = 0
	executable.list(new(int))
	l.orderImages(executable)
}

// list numbers all of an image's links before it descends into any.
func (img *Image) list(count *int) {
	img.AtLaunch, img.mappedFrom, img.mappedBy = true, -1, -1
	for _, link := range img.links {
		*count++
		link.listed = min(link.listed, *count)
	}
	for _, link := range img.links {
		if !link.AtLaunch {
			link.list(count)
		}
	}
}

// upwardRounds is how often dyld goes back for the images that it met only by upward links.
const upwardRounds = 2

func (l *Launch) orderImages(executable *Image) {
	count, round := 0, []*Image{executable}
	for range 1 + upwardRounds {
		var dangling []*Image
		for _, img := range round {
			img.order(&count, &dangling)
		}
		round = dangling
	}
	upwardLinks := 0
	for i := range l.images {
		upwardLinks += len(l.images[i].Upward)
	}
	for i := range l.images {
		l.images[i].mayNotStart = upwardLinks > upwardRounds && l.images[i].linkOrder == Never
	}
}

func (img *Image) order(count *int, dangling *[]*Image) {
	if img.begun {
		return
	}
	img.begun = true
	for _, link := range img.links {
		if slices.Contains(img.Upward, link.Name) {
			*dangling = append(*dangling, link)
		} else {
			link.order(count, dangling)
		}
	}
	*count++
	img.linkOrder = *count
}

// startsBefore reports whether img surely comes to its +loads before other does.
func (img *Image) startsBefore(other *Image) bool {
	return img.linkOrder < other.linkOrder && !img.outOfTurn && !other.outOfTurn
}

// addDlopen notes a dlopen in the body of c.
func (l *Launch) addDlopen(c *Call, img *Image, g guards) {
	if !g.skipped {
		c.opens = true
		img.mayOpen(c.Line, c.Line < l.mainLine)
	}
	if g.sure() {
		img.isMappedBy(c.End)
		if img.openedBy == nil || c.End < img.openedBy.End {
			img.openedBy = c
		}
	}
}

// mayOpen notes a dlopen of img after a line, and so of all that it links.
func (img *Image) mayOpen(line int, beforeMain bool) {
	if img.Missing || img.mappedFrom <= line && (img.outOfTurn || !beforeMain) {
		return
	}
	img.mappedFrom, img.outOfTurn = min(img.mappedFrom, line), img.outOfTurn || beforeMain
	for _, link := range img.links {
		link.mayOpen(line, beforeMain)
	}
}

// isMappedBy notes that img, and so all that it links, is there at a line.
func (img *Image) isMappedBy(line int) {
	if img.Missing || img.mappedBy <= line {
		return
	}
	img.mappedBy = line
	for _, link := range img.links {
		link.isMappedBy(line)
	}
}
