package macho

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// loader finds and reads an app's images, as the linker and then dyld would.
type loader struct {
	Options
	app *App
	// used is what the source may use of the binaries.
	used arm64.Names
	// opened are closed when the program is complete.
	opened []io.Closer
	// images are in dyld's order of loading, which begins with the executable.
	images []*image
	// inputs are the linked binaries that the user named.
	inputs []*image
	// arch is the slice that was chosen of the first input.
	arch slice

	byPlace       map[place]*image
	byInstallName map[string]*image
	taken         map[string]bool
	visited       map[*image]bool
	// absent has the libraries that were not found, and are taken as unknown code.
	absent map[string]bool
	// batch counts the calls of dlopen that it takes to load the images so far.
	batch int
}

func newLoader(opts Options) *loader {
	l := &loader{
		Options: opts, app: &App{}, used: namesIn(opts.Source), byPlace: map[place]*image{}, byInstallName: map[string]*image{},
		taken: map[string]bool{System: true}, visited: map[*image]bool{}, absent: map[string]bool{},
	}
	if opts.Source != nil {
		for _, img := range opts.Source.Images {
			l.taken[img.Name] = true
		}
	}
	return l
}

func (l *loader) close() {
	for _, file := range l.opened {
		file.Close()
	}
}

func (l *loader) loadAll(names []string) error {
	executable, err := l.readInputs(names)
	if err != nil {
		return err
	}
	l.add(executable, nil)
	if err := l.loadDependents(executable); err != nil {
		return err
	}
	l.emptyDelayed(0, executable)
	for _, name := range l.Plugins {
		if err := l.loadPlugin(name); err != nil {
			return err
		}
	}
	l.noteAbsent()
	l.noteUnlinked()
	return nil
}

func (l *loader) loadPlugin(name string) error {
	p, err := l.locatePlugin(name)
	if err != nil {
		return err
	}
	l.batch++
	plugin, err := l.readLinked(p)
	if err != nil {
		return err
	}
	first := len(l.images)
	l.add(plugin, l.images[0])
	if !slices.Contains(l.inputs, plugin) {
		l.app.Plugins = append(l.app.Plugins, plugin.name)
	}
	err = l.loadDependents(plugin)
	l.emptyDelayed(first, plugin)
	return err
}

// open gives the part of a file that is for the app's architecture. An empty
// static library has none.
func (l *loader) open(p place) (s slice, err error) {
	content, closer, err := p.open()
	if err != nil {
		return s, err
	}
	l.opened = append(l.opened, closer)
	all, err := slicesOf(content)
	switch {
	case err != nil || all == nil:
		return slice{SectionReader: content}, p.fail(err)
	case l.arch.SectionReader != nil:
		s, err = sliceBeside(all, l.arch)
		return s, p.fail(err)
	}
	l.arch, err = chooseSlice(all, l.Arch)
	l.app.Arch, l.app.Archs = l.arch.arch(), archsOf(all)
	return l.arch, p.fail(err)
}

// readLinked reads a library or a plugin, unless it has been read.
func (l *loader) readLinked(p place) (*image, error) {
	p = p.real()
	if known := l.byPlace[p]; known != nil {
		return known, nil
	}
	s, err := l.open(p)
	if err != nil {
		return nil, err
	}
	img, err := l.readSlice(s, p)
	if err == nil && img.kind == model.Executable {
		err = p.fail(errors.New("it is an executable, which cannot be loaded as a library"))
	}
	return img, err
}

func (l *loader) readSlice(s slice, p place) (*image, error) {
	f, err := openMachO(s.SectionReader)
	if err != nil {
		return nil, p.fail(err)
	}
	img, err := readImage(f)
	if err != nil {
		return nil, p.fail(err)
	}
	img.name, img.place, l.byPlace[p] = p.base(), p, img
	if known := l.byInstallName[img.installName]; img.installName != "" && known == nil {
		l.byInstallName[img.installName] = img
	}
	return img, nil
}

// add gives an image its place in the order of loading and a name of its own,
// unless it has them.
func (l *loader) add(img, loadedBy *image) {
	if _, added := l.visited[img]; added {
		return
	}
	img.name, img.loadedBy, img.position, img.batch = l.uniqueName(label(img.name)), loadedBy, len(l.images), l.batch
	l.taken[Host], l.visited[img] = true, false
	l.images = append(l.images, img)
	if img.memory != nil {
		l.app.Images = append(l.app.Images, img.name)
	}
}

// loadDependents finds all of an image's links, and then descends into each that
// it has not visited. That decides whose run paths are in force.
func (l *loader) loadDependents(img *image) error {
	if l.visited[img] {
		return nil
	}
	l.visited[img] = true
	for i := range img.links {
		if err := l.follow(img, &img.links[i]); err != nil {
			return err
		}
	}
	for _, link := range img.links {
		if link.target == nil || l.visited[link.target] {
			continue
		}
		link.target.loadedBy = img
		if err := l.loadDependents(link.target); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) follow(from *image, link *link) (err error) {
	if len(l.images) >= model.MaxImages {
		return from.place.fail(fmt.Errorf("its libraries are past the limit of %d images", model.MaxImages))
	}
	if link.target == nil {
		link.target, err = l.find(from, *link)
	}
	if link.target != nil && err == nil {
		l.add(link.target, from)
	}
	return err
}

func (l *loader) uniqueName(name string) string {
	unique := name
	for n := 2; l.taken[unique]; n++ {
		unique = fmt.Sprintf("%s (%d)", name, n)
	}
	l.taken[unique] = true
	return unique
}
