package gen

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// compile sorts the definitions into their images' files.
func (b *builder) compile() []model.Image {
	// A rank has the image, then the key, then the position, so that sorting is stable.
	ranks := make([]int64, len(b.defs))
	for i := range b.defs {
		ranks[i] = int64(b.defs[i].image)<<40 | int64(b.defs[i].key)<<32 | int64(i)
	}
	slices.Sort(ranks)
	images := slices.Clone(b.images)
	defs, files := make([]model.Def, len(b.defs)), make([]model.File, 0, len(b.defs))
	for i, rank := range ranks {
		d := &b.defs[uint32(rank)]
		img := &images[d.image]
		if !d.sharesFile || img.Files == nil {
			files = files[:len(files)+1]
			files[len(files)-1].Name = d.FileName()
			img.Files = lastOf(files, len(img.Files)+1)
		}
		file := &files[len(files)-1]
		defs[i] = d.Def
		file.Defs = lastOf(defs[:i+1], len(file.Defs)+1)
	}
	return images
}

// lastOf is the last n items. Appending to it leaves the others alone.
func lastOf[T any](items []T, n int) []T { return slices.Clip(items[len(items)-n:]) }
