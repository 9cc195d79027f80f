package eval

import (
	"path"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

func init() {
	functions.Define(map[string]Function{
		"objc_copyClassList":          Known().Gives(func(rt *Machine, a Arguments) Value { return rt.copiedList(rt.scan(), a.At(0)) }),
		"objc_getClassList":           Known(1).Gives((*Machine).getClassList),
		"objc_copyClassNamesForImage": Known().Gives((*Machine).copyClassNamesForImage),
		"objc_enumerateClasses":       Known(1, 2, 3).Does((*Machine).enumerateClasses),
		"class_getImageName": Known(0).Gives(func(rt *Machine, a Arguments) Value {
			c := a.Class(0)
			if c == nil || c.NonMeta.Image == nil && !c.System && c.Superclass != nil {
				return nil
			}
			// The path is not known, but a scan can tell its image from it.
			name := rt.CallUnknown("class_getImageName", nil, nil)
			put(&rt.imageNames, name, c.NonMeta.Image)
			return name
		}),
	})
}

// scan lists the classes. Their order is a choice, whose other way is backward.
func (rt *Machine) scan() (classes []Value) {
	for _, c := range rt.ClassList() {
		if !strings.HasPrefix(c.Name, standInPrefix) {
			classes = append(classes, c)
		}
	}
	if here := rt.Current.Site; rt.Options.Scan != nil && here.Code != nil {
		classes = rt.chosenForScan(here.describe(), classes)
	}
	backward := rt.TakesOtherWay()
	rt.LogBranch(guess.ScanOrder, nil, !backward)
	if backward {
		slices.Reverse(classes)
	}
	return classes
}

func (rt *Machine) chosenForScan(at model.Site, all []Value) (chosen []Value) {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.(*Class).Name
	}
	for _, name := range rt.Options.Scan(at, names) {
		if name == standInPrefix {
			chosen = append(chosen, rt.standIn(&Unknown{}))
		} else {
			chosen = append(chosen, rt.GetClass(name))
		}
	}
	return chosen
}

// getClassList fills as much of a buffer as there is room for, and gives the number of all classes.
func (rt *Machine) getClassList(a Arguments) Value {
	if IsUnknown(a.At(0)) {
		return rt.CallUnknown("objc_getClassList", nil, a)
	}
	classes := rt.scan()
	room, _ := NumberOf(a.At(1))
	for i := 0; i < min(int(room), len(classes)) && !IsNull(a.At(0)); i++ {
		rt.Write(rt.element(a.At(0), Number(i)), classes[i])
	}
	return Number(len(classes))
}

// imageOf is the image that a path or a handle stands for. One that is not known is taken to be the caller's.
func (rt *Machine) imageOf(v Value) *rules.Image {
	if img, named := rt.imageNames[v]; named {
		return img
	}
	if name, known := TextOf(v); known && rt.images[path.Base(name)] != nil {
		return &rt.images[path.Base(name)].Image
	}
	caller := rt.executable
	if code := rt.Current.Site.Code; code != nil {
		caller = code.file.image
	}
	if !IsNull(v) {
		rt.LogGuess(guess.ScannedImage, caller.Name)
	}
	return &caller.Image
}

func (rt *Machine) copyClassNamesForImage(a Arguments) Value {
	img := rt.imageOf(a.At(0))
	var names []Value
	for _, v := range rt.scan() {
		if c := v.(*Class); c.Image == img && img != nil {
			names = append(names, Text(c.Name))
		}
	}
	return rt.copiedList(names, a.At(1))
}

// enumerateClasses calls a block with each class of an image that has a prefix, a protocol and a superclass.
func (rt *Machine) enumerateClasses(a Arguments) {
	const dynamicClasses = Number(-1)
	var img *rules.Image
	if a.At(0) != Value(dynamicClasses) {
		img = rt.imageOf(a.At(0))
	}
	stop := &Variable{}
	for _, v := range rt.scan() {
		c := v.(*Class)
		fits := c.Image == img && !c.System && strings.HasPrefix(c.Name, a.Text(1)) &&
			(IsNull(a.At(2)) || !IsNull(rt.conforms(c, protocolOf(a.At(2)), true))) &&
			(IsNull(a.At(3)) || c.Superclass.IsSubclassOf(a.Class(3)))
		if fits && IsNull(stop.Value) {
			rt.CallPointer(a.At(4), Arguments{c, stop})
		}
	}
}
