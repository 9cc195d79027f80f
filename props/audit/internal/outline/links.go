package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// IsFixed reports whether the image comes linked, so that its orders are not the user's to change.
func (img *Image) IsFixed() bool { return img.System || img.Linked && img.Kind != model.Executable }

// Routes are the links, of any image, that lead to this one.
func (img *Image) Routes() []Link {
	if img.above != nil {
		return img.routes
	}
	img.above, img.routes = map[*Image][]int{}, slices.Clone(img.Users)
	for i := 0; i < len(img.routes); i++ {
		link := img.routes[i]
		if img.above[link.From] == nil && link.From != img {
			img.routes = append(img.routes, link.From.Users...)
		}
		img.above[link.From] = append(img.above[link.From], link.Index)
	}
	return img.routes
}

// Above has the same links, by the image that has them.
func (img *Image) Above() map[*Image][]int {
	img.Routes()
	return img.above
}

// MayStartOutOfTurn reports whether images link each other in a circle, or code other than main's opens one or starts a thread.
func (o *Outline) MayStartOutOfTurn() bool {
	if o.inTurn == nil {
		opens := func(r *Routine) bool {
			return r != o.Main && r.Body != nil && (r.Mentions().OpensImages() || r.Mentions().Starts > 0)
		}
		upward := func(img model.Image) bool { return img.Upward != nil }
		o.inTurn = new(!o.hasCircle() && !slices.ContainsFunc(o.Program.Images, upward) && !slices.ContainsFunc(o.Routines, opens))
	}
	return !*o.inTurn
}

// hasCircle takes away the images that nothing links, for as long as there are any.
func (o *Outline) hasCircle() bool {
	users := map[*Image]int{}
	var free []*Image
	for _, img := range o.Images {
		users[img] = len(img.Users)
		if len(img.Users) == 0 {
			free = append(free, img)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, name := range free[i].Links {
			users[o.Images[name]]--
			if users[o.Images[name]] == 0 {
				free = append(free, o.Images[name])
			}
		}
	}
	return len(free) < len(o.Images)
}
