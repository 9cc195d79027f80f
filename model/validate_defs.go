package model

import (
	"errors"
	"fmt"
	"slices"
)

func (v *validator) declareClasses() error {
	files := 0
	for i := range v.program.Images {
		files += len(v.program.Images[i].Files)
	}
	v.classes = make(map[string]declaredClass, files)
	return v.eachDef(func(img *Image, file *File, index int) error {
		d := &file.Defs[index]
		if !d.IsClass() {
			return nil
		}
		switch first, taken := v.classes[d.Class]; {
		case d.Class == Root:
			return at("class", errors.New(`NSObject exists already; to add methods to it, give this definition a "category" name`))
		case taken && first.image == img:
			return at("class", fmt.Errorf(`class %s is defined twice; remove one, or give it a "category" name`, d.Class))
		case taken:
			return at("class", fmt.Errorf("class %s is defined in image %q too, which has no defined meaning; remove or rename one", d.Class, first.image.Name))
		}
		v.classes[d.Class] = declaredClass{d, img}
		return at("class", checkClassName(d.Class))
	})
}

func (v *validator) checkDefs() error {
	type defName struct{ class, category, constructor string }
	lastSeenIn := map[defName]*File{}
	return v.eachDef(func(img *Image, file *File, index int) error {
		d := &file.Defs[index]
		if !d.IsClass() && len(file.Defs) > 1 {
			name := defName{d.Class, d.Category, d.Constructor}
			if lastSeenIn[name] == file {
				return fmt.Errorf("%s is defined twice in this file; rename one, or move it to another file", d)
			}
			lastSeenIn[name] = file
		}
		switch {
		case d.IsConstructor():
			return v.checkConstructor(d)
		case d.Body != nil:
			return at("body", errors.New(`only a constructor has a body; put the statements into one of the "methods"`))
		case d.IsCategory():
			return firstError(v.checkCategory(img, d), v.checkMethods(img, d))
		}
		if d.IsRoot {
			return firstError(at("super", checkRoot(d)), v.checkMethods(img, d))
		}
		return firstError(at("super", firstError(v.checkReach(img, d.Superclass()), v.checkAncestry(d))), v.checkMethods(img, d))
	})
}

func checkRoot(d *Def) error {
	if d.Super != "" {
		return fmt.Errorf("the root class %s has a superclass; clear IsRoot or Super", d.Class)
	}
	return nil
}

func (v *validator) checkConstructor(d *Def) error {
	if d.Class != "" || d.Super != "" || d.Category != "" || d.Methods != nil {
		return errors.New("a constructor has only a name and a body; put the class or category into a definition of its own")
	}
	return firstError(at("constructor", checkIdentifier("constructor", d.Constructor)), v.checkBody("body", d.Body, scope{}))
}

func (v *validator) checkCategory(img *Image, d *Def) error {
	if d.Super != "" {
		return at("super", errors.New(`a category has no superclass; remove "super" or "category"`))
	}
	return firstError(at("category", checkIdentifier("category", d.Category)), at("class", v.checkReach(img, d.Class)))
}

// checkReach asks whether the linker would find a class that img refers to.
func (v *validator) checkReach(img *Image, class string) error {
	if class == Root {
		return nil
	}
	switch c, ok := v.classes[class]; {
	case !ok:
		return fmt.Errorf("unknown class %q; define it, or correct the name", class)
	case c.image != img && c.image.Kind == Executable:
		return fmt.Errorf("class %s is in the executable, out of the reach of %q; move it to a library that both link", class, img.Name)
	case c.image != img && !slices.Contains(img.Links, c.image.Name):
		return fmt.Errorf("class %s is out of reach; add %q to the links of %q", class, c.image.Name, img.Name)
	}
	return nil
}

func (v *validator) checkAncestry(d *Def) error {
	ancestor := d
	for range MaxHierarchy {
		ancestor = v.classes[ancestor.Super].def
		if ancestor == nil {
			return nil
		}
		if ancestor == d {
			return fmt.Errorf("class %s inherits from itself through %s; let one class of the circle inherit from NSObject", d.Class, d.Super)
		}
	}
	return fmt.Errorf("class %s has circular superclasses, or more than the limit of %d; let one of them inherit from NSObject", d.Class, MaxHierarchy)
}

func (v *validator) checkMethods(img *Image, d *Def) error {
	// Most definitions are small, and for those a search beats a map.
	const few = 8
	var seen map[Selector]bool
	if len(d.Methods) > few {
		seen = make(map[Selector]bool, len(d.Methods))
	}
	for i := range d.Methods {
		m := &d.Methods[i]
		err := at("sel", checkSelector(m.Sel))
		repeated := seen[m.Sel] || seen == nil && Def{Methods: d.Methods[:i]}.Implements(m.Sel)
		// A linker may merge two methods for one selector, but never two +loads.
		if repeated && (m.Origin == nil || m.Sel == Load) {
			err = at("sel", fmt.Errorf("%s has %s twice; remove one, or move it to a category", d, m.Sel))
		}
		if seen != nil {
			seen[m.Sel] = true
		}
		err = firstError(err, at("origin", checkOrigin(img, m.Origin)), v.checkBody("body", m.Body, scope{class: d.Class}))
		if err != nil {
			return atIndex("methods", i, err)
		}
	}
	return nil
}

func checkOrigin(img *Image, o *Origin) error {
	switch {
	case o == nil:
		return nil
	case o.File < 0 || o.File >= len(img.Files):
		return at("file", fmt.Errorf("the image has no file %d; use 0 to %d", o.File, len(img.Files)-1))
	case o.Category != "":
		return at("category", checkIdentifier("category", o.Category))
	}
	return nil
}
