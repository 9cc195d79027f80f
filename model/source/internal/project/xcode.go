package project

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"howett.net/plist"

	"github.com/objcspec/objcspec/model"
)

// pbxObject has the keys of every class of object in a project.pbxproj, as far as they are read.
type pbxObject struct {
	Isa        string   `plist:"isa"`
	Name       string   `plist:"name"`
	Path       string   `plist:"path"`
	SourceTree string   `plist:"sourceTree"`
	Children   []string `plist:"children"`
	FileType   string   `plist:"explicitFileType"`

	MainGroup      string   `plist:"mainGroup"`
	ProjectDirPath string   `plist:"projectDirPath"`
	Targets        []string `plist:"targets"`

	ProductType  string   `plist:"productType"`
	Product      string   `plist:"productReference"`
	Phases       []string `plist:"buildPhases"`
	Dependencies []string `plist:"dependencies"`
	Target       string   `plist:"target"`
	Packages     []string `plist:"packageProductDependencies"`
	ProductName  string   `plist:"productName"`

	Files           []string           `plist:"files"`
	FileRef         string             `plist:"fileRef"`
	FileSettings    map[string]setting `plist:"settings"`
	PlatformFilter  string             `plist:"platformFilter"`
	PlatformFilters []string           `plist:"platformFilters"`

	// Since Xcode 16 a target may have whole folders, with exceptions.
	Folders       []string          `plist:"fileSystemSynchronizedGroups"`
	Exceptions    []string          `plist:"exceptions"`
	Members       []string          `plist:"membershipExceptions"`
	PublicHeaders []string          `plist:"publicHeaders"`
	FlagsByPath   map[string]string `plist:"additionalCompilerFlagsByRelativePath"`

	ConfigurationList    string             `plist:"buildConfigurationList"`
	Configurations       []string           `plist:"buildConfigurations"`
	DefaultConfiguration string             `plist:"defaultConfigurationName"`
	BuildSettings        map[string]setting `plist:"buildSettings"`
	Base                 string             `plist:"baseConfigurationReference"`
	BaseAnchor           string             `plist:"baseConfigurationReferenceAnchor"`
	BasePath             string             `plist:"baseConfigurationReferenceRelativePath"`
}

// setting is a string, or a list of them joined by spaces.
type setting string

func (s *setting) UnmarshalPlist(unmarshal func(any) error) error {
	var list []string
	if unmarshal(&list) == nil {
		*s = setting(strings.Join(list, " "))
		return nil
	}
	_ = unmarshal((*string)(s)) // What is neither is of no use here.
	return nil
}

type xcodeProject struct {
	*finder
	path, folder string
	objects      map[string]pbxObject
	root         pbxObject
	// paths has the path of each file and group.
	paths map[string]string
}

// link is a target's use of a library, which any project of the workspace may build.
type link struct {
	from *Target
	// product is a name such as Kit.framework or libKit.a. path is where it is, if it comes built.
	product, path string
}

func (f *finder) readXcodeProject(name string) ([]*Target, error) {
	file := filepath.Join(name, "project.pbxproj")
	text, err := readText(file)
	if err == nil {
		err = checkNesting(file, text)
	}
	if err != nil {
		return nil, err
	}
	var document struct {
		Objects map[string]pbxObject `plist:"objects"`
		Root    string               `plist:"rootObject"`
	}
	if _, err := plist.Unmarshal([]byte(text), &document); err != nil {
		return nil, &model.Error{File: file, Err: err}
	}
	p := xcodeProject{finder: f, path: name, objects: document.Objects, root: document.Objects[document.Root], paths: map[string]string{}}
	if p.root.Isa != "PBXProject" {
		return nil, &model.Error{File: file, Err: errors.New("its rootObject is no PBXProject")}
	}
	p.folder = under(filepath.Dir(name), p.root.ProjectDirPath)
	p.locate(p.root.MainGroup, p.folder, 0)
	targets, byID := []*Target{}, map[string]*Target{}
	for _, id := range p.root.Targets {
		if byID[id] == nil {
			byID[id] = p.target(id)
			targets = append(targets, byID[id])
		}
	}
	for id, t := range byID {
		for _, dependency := range p.objects[id].Dependencies {
			if need := byID[p.objects[dependency].Target]; need != nil && need.platform == t.platform {
				t.Needs = append(t.Needs, need)
			}
		}
	}
	f.described[name] = targets
	p.readSubprojects()
	return targets, nil
}

func (p *xcodeProject) readSubprojects() {
	var subprojects []string
	for _, path := range p.paths {
		if isXcodeProject(path) && exists(path) {
			subprojects = append(subprojects, path)
		}
	}
	slices.Sort(subprojects)
	p.targetsOf(subprojects)
}

// locate works out the paths in a group. What lies in the SDK or is built gets none.
func (p *xcodeProject) locate(id, parent string, depth int) {
	o := p.objects[id]
	if _, seen := p.paths[id]; seen || depth > MaxNesting {
		return
	}
	switch o.SourceTree {
	case "<group>", "<absolute>", "":
		p.paths[id] = under(parent, o.Path)
	case "SOURCE_ROOT":
		p.paths[id] = under(p.folder, o.Path)
	default:
		p.paths[id] = ""
	}
	for _, child := range o.Children {
		p.locate(child, cmp.Or(p.paths[id], parent), depth+1)
	}
}

func (p *xcodeProject) target(id string) *Target {
	o := p.objects[id]
	values := p.buildSettings(o)
	t := &Target{Name: o.Name, Kind: kindOfProduct(o.ProductType), origin: p.path, platform: values.platform(), isOptional: o.Isa != "PBXNativeTarget"}
	t.isResources = strings.HasSuffix(o.ProductType, ".bundle")
	settings := values.compilerSettings(p.folder)
	excluded := words(values.get("EXCLUDED_SOURCE_FILE_NAMES"))
	add := func(file, flags, fileType string) {
		if slices.ContainsFunc(excluded, func(pattern string) bool { matches, _ := path.Match(pattern, filepath.Base(file)); return matches }) {
			return
		}
		if fileType == "sourcecode.cpp.objcpp" && !hasExtension(file, ".mm") {
			flags += " -x objective-c++"
		}
		t.add(file, p.share(settings, p.folder, values.expand(flags)))
	}
	for _, phase := range o.Phases {
		for _, member := range p.objects[phase].Files {
			built := p.objects[member]
			file, ref := p.paths[built.FileRef], p.objects[built.FileRef]
			if t.platform == "" && !built.isForIOS() {
				continue
			}
			switch p.objects[phase].Isa {
			case "PBXSourcesBuildPhase":
				add(file, string(built.FileSettings["COMPILER_FLAGS"]), ref.FileType)
			case "PBXHeadersBuildPhase":
				add(file, "", "")
				if strings.Contains(string(built.FileSettings["ATTRIBUTES"]), "Public") {
					t.Public = append(t.Public, file)
				}
			case "PBXFrameworksBuildPhase":
				if ref.SourceTree != "SDKROOT" && ref.SourceTree != "DEVELOPER_DIR" && isBinary(ref.Path) && !strings.Contains(ref.Path, "System/Library/") {
					p.links = append(p.links, link{t, path.Base(ref.Path), file})
				}
			}
		}
	}
	p.addFolders(t, id, add)
	for _, product := range o.Packages {
		p.links = append(p.links, link{from: t, product: p.objects[product].ProductName})
	}
	if product := p.objects[o.Product]; t.Kind == Library {
		for _, name := range slices.Compact([]string{path.Base(product.Path), cmp.Or(product.Name, path.Base(product.Path))}) {
			p.products[name] = append(p.products[name], t)
		}
	}
	return t
}

func (o pbxObject) isForIOS() bool {
	return (o.PlatformFilter == "" || o.PlatformFilter == "ios") && (o.PlatformFilters == nil || slices.Contains(o.PlatformFilters, "ios"))
}

// addFolders adds the files of synchronized folders. An exception takes a file
// out of a target that has the folder, and puts it into one that has not.
func (p *xcodeProject) addFolders(t *Target, id string, add func(file, flags, fileType string)) {
	for _, group := range p.synchronized() {
		folder, hasFolder := p.paths[group], slices.Contains(p.objects[id].Folders, group)
		var exception pbxObject
		for _, e := range p.objects[group].Exceptions {
			if p.objects[e].Target == id {
				exception = p.objects[e]
			}
		}
		if !hasFolder && exception.Members == nil {
			continue
		}
		for _, file := range p.below(folder) {
			name, _ := filepath.Rel(folder, file)
			if hasFolder != slices.ContainsFunc(exception.Members, func(member string) bool { return isWithin(under(folder, member), file) }) {
				add(file, exception.FlagsByPath[filepath.ToSlash(name)], "")
			}
		}
		for _, header := range exception.PublicHeaders {
			t.Public = append(t.Public, under(folder, header))
		}
	}
}

func (p *xcodeProject) synchronized() []string {
	var groups []string
	for id, folder := range p.paths {
		if folder != "" && p.objects[id].Isa == "PBXFileSystemSynchronizedRootGroup" {
			groups = append(groups, id)
		}
	}
	slices.SortFunc(groups, func(a, b string) int { return cmp.Or(cmp.Compare(p.paths[a], p.paths[b]), cmp.Compare(a, b)) })
	return groups
}

func kindOfProduct(productType string) Kind {
	switch kind := strings.TrimPrefix(productType, "com.apple.product-type."); {
	case strings.Contains(kind, "test") || kind == "bundle.ocunit":
		return Tests
	case strings.HasPrefix(kind, "application") || strings.Contains(kind, "extension") || kind == "tool" || kind == "xpc-service":
		return App
	}
	return Library
}

// share lets the files that have the same flags of their own have the same settings.
func (f *finder) share(base *Settings, folder, flags string) *Settings {
	key := sharedSettings{base, flags}
	if f.shared[key] == nil {
		f.shared[key] = base.with(folder, words(flags))
	}
	return f.shared[key]
}

type sharedSettings struct {
	base  *Settings
	flags string
}

// resolveLinks finds what each link leads to: pods, a target of any project, a binary, or a local package.
func (f *finder) resolveLinks() {
	for len(f.links) > 0 {
		l := f.links[0]
		f.links = f.links[1:]
		makers := filter(f.products[l.product], func(t *Target) bool { return t != l.from && t.platform == l.from.platform })
		isNeeded := func(t *Target) bool { return slices.Contains(l.from.Needs, t) }
		switch {
		case slices.ContainsFunc(makers, isNeeded):
		case strings.HasPrefix(strings.TrimPrefix(l.product, "lib"), "Pods") && !f.isInPods(l.from.origin):
			f.linkPods(l)
		case makers != nil:
			l.from.Needs = append(l.from.Needs, makers[0])
		case l.path != "" && exists(l.path):
			l.from.Binaries = append(l.from.Binaries, l.path)
		case !isBinary(l.product) && f.linkPackage(l):
		case !hasExtension(l.product, ".dylib") && l.product != "":
			l.from.absent = append(l.from.absent, l.product)
		}
	}
}

func (f *finder) linkPackage(l link) bool {
	f.targetsOf(filter(f.descriptions, isPackage))
	l.from.Needs = append(l.from.Needs, f.products[l.product]...)
	return f.products[l.product] != nil
}

func (t *Target) String() string {
	if isPodspec(t.origin) {
		return fmt.Sprintf("the pod %s%s", t.Name, t.platform.clause())
	}
	return fmt.Sprintf("the target %s%s", t.Name, t.platform.clause())
}
