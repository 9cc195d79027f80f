package macho

import (
	"errors"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// readInputs reads what the user named, and returns the executable that links
// it all: the one that was given, or one of the static libraries, or an empty one.
func (l *loader) readInputs(names []string) (*image, error) {
	var libraries []*library
	seen := map[place]bool{}
	for _, name := range names {
		places, err := l.locate(name)
		if err != nil {
			return nil, err
		}
		for _, p := range places {
			if p = p.real(); seen[p] {
				continue
			}
			seen[p] = true
			switch lib, err := l.readInput(p); {
			case errors.Is(err, errNoMachineCode) && len(places) > 1:
				// An SDK for several systems has such libraries beside Apple's.
				l.app.note("%s has no Mach-O files, and was passed over", label(p.base()))
			case err != nil:
				return nil, err
			case lib != nil:
				libraries = append(libraries, lib)
			}
		}
	}
	if l.app.Arch == "" {
		return nil, fmt.Errorf("%s: there is only a static library without members, or without Mach-O files; give one that has code", someOf(names))
	}
	static, err := l.linkStatic(libraries)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", someOf(names), err)
	}
	return l.executableFor(static)
}

// readInput returns a static library, or adds a linked binary to the inputs.
func (l *loader) readInput(p place) (*library, error) {
	s, err := l.open(p)
	if err != nil {
		return nil, err
	}
	if s.isStatic() {
		lib, err := readLibrary(s, p)
		return lib, p.fail(err)
	}
	img, err := l.readSlice(s, p)
	l.inputs = append(l.inputs, img)
	return nil, err
}

// linkStatic makes one image of the static libraries. It is nil if there are none.
func (l *loader) linkStatic(libraries []*library) (*image, error) {
	if libraries == nil {
		return nil, nil
	}
	taken := map[string]int{}
	for _, lib := range libraries {
		if taken[lib.name]++; taken[lib.name] > 1 {
			lib.name = fmt.Sprintf("%s (%d)", lib.name, taken[lib.name])
		}
		l.app.Libraries = append(l.app.Libraries, lib.name)
		if lib.unread != nil {
			l.app.note("%s has members that are not machine code for %s, such as bitcode, and were not read: %s", lib.name, l.app.Arch, someOf(lib.unread))
		}
	}
	members := chooseMembers(libraries, l.AllLoad, true, l.used.Symbols)
	if !l.AllLoad {
		l.app.explainChoice(libraries, members)
	}
	img := &image{static: true}
	if members != nil {
		var err error
		if img, err = linkObjects(members); err != nil {
			return nil, err
		}
	}
	img.name, img.place = Static, libraries[0].place
	if len(libraries) == 1 {
		img.name = libraries[0].name
	}
	return img, nil
}

func (l *loader) executableFor(static *image) (*image, error) {
	isExecutable := func(img *image) bool { return img.kind == model.Executable }
	libraries := slices.Clone(l.inputs)
	executable := &image{name: Host}
	if static != nil {
		executable = static
	}
	if i := slices.IndexFunc(libraries, isExecutable); i >= 0 {
		executable = libraries[i]
		libraries = slices.Delete(libraries, i, i+1)
		if second := slices.IndexFunc(libraries, isExecutable); second >= 0 {
			return nil, libraries[second].place.fail(fmt.Errorf("it is a second executable beside %s; give one at a time", executable.place))
		}
		if static != nil {
			static.kind, libraries = model.Library, append(libraries, static)
			l.app.note("%s is linked already, so the static libraries start before it, as one library; linked into it, their +loads would fall among its own", label(executable.name))
		}
	}
	for _, img := range libraries {
		executable.links = append(executable.links, link{target: img})
	}
	return executable, nil
}
