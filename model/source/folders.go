package source

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source/internal/project"
)

// folder is a folder or a project that the user named.
type folder struct {
	*project.Folder
	name string
	// after counts the files that the user named before it.
	after int
}

// planner fills in one build, from files and from the targets of projects.
type planner struct {
	*build
	// added has the paths of the files, and imageOf the image of each target.
	added   map[string]bool
	imageOf map[*project.Target]int
	// named are the files that the user named, which may also be in a folder.
	named map[string]*textFile
	// prefixes are the .pch files among those.
	prefixes []string
	// plain are the settings of the named files, if there are such prefixes.
	plain *project.Settings
	// passedOver counts the files of C++ that have nothing to do with the runtime.
	passedOver int
}

// plan gives a build for each target of one folder. Anything more makes one program together.
func (r *Reader) plan(ctx context.Context, files []*textFile, folders []folder) []*build {
	if len(folders) != 1 || len(files) > 0 {
		return []*build{r.planTogether(ctx, files, folders)}
	}
	var builds []*build
	for i, plan := range folders[0].Plans {
		p := r.newPlanner(ctx, nil, folders)
		p.survey.Target, p.survey.Chosen, p.program.Name = plan.Name, printable(plan.Chosen), printable(plan.Name)
		for _, t := range plan.Targets {
			p.addTarget(t, t.Name, t.Kind != project.Library)
		}
		if i == 0 {
			p.account(folders[0])
		}
		builds = append(builds, p.linked())
	}
	return append(builds, r.planStrays(ctx, builds[0], folders)...)
}

// planStrays makes a program of each file that swizzles and is in no target, and takes it from the first build.
// Only the import of its header says that another such file is linked with it.
func (r *Reader) planStrays(ctx context.Context, first *build, folders []folder) (builds []*build) {
	const most = 16
	all := slices.Clone(first.strays)
	first.strays = slices.DeleteFunc(first.strays, func(path string) bool {
		if r.AsConfigured || r.Target != "" || len(builds) == most || project.IsSwift(path) {
			return false
		}
		file, err := readTextFile(path)
		if err != nil {
			return false
		}
		_, swizzles := firstSwizzle(file)
		if swizzles {
			p, name := r.newPlanner(ctx, nil, folders), printable(filepath.ToSlash(path))
			p.survey.Target, p.survey.Chosen, p.program.Name = name, "the stray file "+name, name
			for _, other := range all {
				if other == path || filepath.Dir(other) == filepath.Dir(path) && project.IsCompiled(other) && strings.Contains(file.text, quotedHeaderOf(other)) {
					p.addFile(0, project.File{Path: other}, false)
				}
			}
			builds = append(builds, p.linked())
		}
		return swizzles
	})
	return builds
}

func quotedHeaderOf(path string) string {
	return `"` + strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + `.h"`
}

// planTogether makes the named files the executable. One plain folder joins them, and each of several is an image.
func (r *Reader) planTogether(ctx context.Context, files []*textFile, folders []folder) *build {
	p := r.newPlanner(ctx, files, folders)
	withCode := slices.DeleteFunc(slices.Clone(folders), func(f folder) bool { return len(slices.Collect(f.Plans[0].Files)) == 0 })
	var chosen []string
	next, hasApp := 0, false
	addFiles := func(end int) {
		for ; next < end; next++ {
			p.addFile(0, project.File{Path: files[next].path}, false)
		}
	}
	for _, f := range folders {
		addFiles(f.after)
		for _, plan := range f.Plans {
			for _, t := range plan.Targets {
				isApp := !hasApp && t.Kind != project.Library && (t.Name != "" || len(withCode) == 1 || hasMain(t))
				p.addTarget(t, cmp.Or(t.Name, sdkName(f.name)), isApp)
				hasApp = hasApp || isApp && t.Files != nil
			}
			chosen = append(chosen, plan.Chosen)
		}
		p.account(f)
	}
	addFiles(len(files))
	p.survey.Chosen = printable(strings.Join(chosen, "; "))
	return p.linked()
}

func hasMain(t *project.Target) bool {
	return slices.ContainsFunc(t.Files, func(f project.File) bool {
		name := strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path))
		return name == "main" || name == delegateClass
	})
}

// sdkName is the name of a folder, or of the nearest above it whose name says something.
func sdkName(folder string) string {
	path, _ := filepath.Abs(folder)
	for slices.Contains(strings.Fields("src source sources classes ios lib pod"), strings.ToLower(filepath.Base(path))) {
		path = filepath.Dir(path)
	}
	return filepath.Base(path)
}

func (r *Reader) newPlanner(ctx context.Context, files []*textFile, folders []folder) *planner {
	p := &planner{build: r.newBuild(ctx, model.App(), &headers{onDisk: true}), added: map[string]bool{}, imageOf: map[*project.Target]int{}, named: map[string]*textFile{}}
	p.infersLinks = folders != nil
	for _, file := range files {
		p.named[filepath.Clean(file.path)] = file
		if strings.EqualFold(filepath.Ext(file.path), ".pch") {
			p.prefixes = append(p.prefixes, file.path)
		}
	}
	for _, f := range folders {
		for _, header := range f.Headers {
			p.headers.addPath(header)
		}
	}
	return p
}

func (p *planner) addTarget(t *project.Target, name string, isApp bool) {
	if _, added := p.imageOf[t]; added {
		return
	}
	image, library := 0, model.Image{Name: p.imageName(name), Kind: model.Library}
	if !isApp && slices.ContainsFunc(t.Files, func(f project.File) bool { return !project.IsSwift(f.Path) }) {
		image, p.program.Images = len(p.program.Images), append(p.program.Images, library)
	} else if isApp && t.Name != "" {
		p.program.Images[0].Name = library.Name
	}
	p.imageOf[t] = image
	for _, header := range t.Headers {
		p.headers.addPath(header)
	}
	for _, file := range t.Files {
		p.addFile(image, file, t.Name != "")
	}
	if t.IsPrefixGuessed && t.Files != nil {
		p.guess(token{file: &textFile{name: t.Files[0].Prefixes[0]}}, lonePrefixHeader, "this is the folder's one prefix header, so it is read before each file")
	}
	p.ownHeaders = append(p.ownHeaders, t.Headers...)
	p.survey.Binaries = append(p.survey.Binaries, slices.DeleteFunc(slices.Clone(t.Binaries), func(path string) bool { return slices.Contains(p.survey.Binaries, path) })...)
	public := t.Public
	if public == nil {
		public = slices.DeleteFunc(slices.Clone(t.Headers), func(path string) bool { return privateName.MatchString(filepath.Base(path)) })
	}
	p.public = append(p.public, public...)
	p.headers.addModule(t.Name, public)
}

func (p *planner) imageName(name string) string {
	name = cmp.Or(strings.TrimSpace(printable(name)), "library")
	free := name
	for n := 2; slices.ContainsFunc(p.program.Images, func(img model.Image) bool { return img.Name == free }); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

func (p *planner) addFile(image int, f project.File, inProject bool) {
	real := filepath.Clean(followLink(f.Path))
	if p.added[real] {
		return
	}
	p.added[real] = true
	file, isNamed := p.named[filepath.Clean(f.Path)]
	if project.IsSwift(f.Path) {
		p.swift = append(p.swift, f.Path)
		return
	}
	if !isNamed {
		var err error
		if file, err = readTextFile(f.Path); err != nil {
			p.miss(token{file: &textFile{name: f.Path}}, SkippedFile, "the file cannot be read: %v", err)
			return
		}
		file.inFolder, file.inProject = true, inProject
	}
	if file.settings = p.withPrefixes(f.Settings); file.settings != nil {
		file.manual = file.settings.Manual
	}
	if d := file.dialect(); !isNamed && d.isCPlusPlus && d.lacksObjects && !strings.Contains(file.text, "objc/") && !mentionsSwizzling(file.text) {
		p.passedOver++
		return
	}
	p.add(image, file)
}

// withPrefixes gives the prefix headers that the user named to a file that has none.
func (p *planner) withPrefixes(s *project.Settings) *project.Settings {
	if p.prefixes == nil {
		return s
	}
	if s == nil {
		s = p.plainSettings()
	}
	if s.Prefixes == nil {
		s.Prefixes = p.prefixes
	}
	return s
}

func (p *planner) plainSettings() *project.Settings {
	if p.plain == nil {
		p.plain = &project.Settings{}
	}
	return p.plain
}

// account passes on what a folder has beside its plans.
func (p *planner) account(f folder) {
	isNamed := func(path string) bool { return p.named[filepath.Clean(path)] != nil }
	for _, name := range slices.DeleteFunc(slices.Clone(f.LeftOut), isNamed) {
		p.survey.LeftOut = append(p.survey.LeftOut, printable(name))
	}
	p.strays = append(p.strays, slices.DeleteFunc(slices.Clone(f.Strays), isNamed)...)
	for _, r := range f.Remarks {
		if at := (token{file: &textFile{name: filepath.ToSlash(r.Path)}}); r.Hides {
			p.miss(at, SkippedFile, "%s", r.Text)
		} else if !isNamed(r.Path) {
			p.note(at, "%s", r.Text)
		}
	}
}

// linked lets the executable link every library, and each library those that its project names.
func (p *planner) linked() *build {
	for t, image := range p.imageOf {
		for _, need := range t.Needs {
			if other := p.imageOf[need]; image != 0 && other != 0 {
				p.addLink(image, other)
			}
		}
	}
	for image := 1; image < len(p.program.Images); image++ {
		p.addLink(0, image)
	}
	if p.passedOver > 0 {
		p.survey.LeftOut = append(p.survey.LeftOut, fmt.Sprintf("C++ that does not use the runtime (%d of the files)", p.passedOver))
	}
	return p.build
}

func (b *build) addLink(from, to int) {
	if img, name := &b.program.Images[from], b.program.Images[to].Name; from != to && !slices.Contains(img.Links, name) {
		img.Links = append(img.Links, name)
	}
}

// inferLinks links each image to those whose classes it uses, which a folder does not say. A library that extends
// a class of the executable can only be a static one, so its files move there.
func (b *build) inferLinks() {
	homes := map[string]*unit{}
	units := slices.DeleteFunc(slices.Clone(b.units), (*unit).isHeader)
	for _, u := range units {
		for _, d := range b.file(u).Defs {
			if d.IsClass() {
				homes[d.Class] = u
			}
		}
	}
	for moved := true; moved; {
		moved = false
		for _, u := range units {
			for _, d := range b.file(u).Defs {
				home := homes[cmp.Or(d.Super, d.Class)]
				if home != nil && home.image == 0 && u.image != 0 {
					b.makeStatic(u.image)
					moved = true
				} else if home != nil {
					b.addLink(u.image, home.image)
				}
			}
		}
	}
	for _, u := range units {
		for _, class := range b.alone(u).Mentions().Classes {
			if home := homes[class]; home != nil && home.image != 0 {
				b.addLink(u.image, home.image)
			}
		}
	}
}

func (b *build) makeStatic(image int) {
	app, library := &b.program.Images[0], &b.program.Images[image]
	for _, u := range b.units {
		if u.image == image && !u.isHeader() {
			file := *b.file(u)
			file.Library = library.Name
			u.image, u.index, app.Files = 0, len(app.Files), append(app.Files, file)
		}
	}
	library.Files = nil
}
