package binaries

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// buildAndRead compiles and links a program that has source. Only ARC may refuse it.
func (w workshop) buildAndRead(p model.Program, flags string) (app *macho.App, compiled bool) {
	for _, h := range p.Headers {
		w.write(h.Name, h.Source)
	}
	objects := map[string]string{}
	args := append(strings.Fields(flags), "-target", w.triple, "-w", "-c", "-I.", "-I"+suite.Path(w, "model/recordings/testdata/include"))
	for i, img := range p.Images {
		for f, file := range img.Files {
			stem := fmt.Sprintf("%d-%d", i, f)
			w.write(stem+path.Ext(file.Name), file.Source)
			args, objects[img.Name] = append(args, stem+path.Ext(file.Name)), objects[img.Name]+" "+stem+".o"
		}
	}
	clang := exec.CommandContext(w.Context(), suite.Tool(w, "clang-19", "clang-19"), args...)
	clang.Dir = w.dir
	if output, err := clang.CombinedOutput(); err != nil {
		require.Contains(w, flags, "-fobjc-arc", "%s", output)
		return nil, false
	}
	executable := p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })].Name
	w.linkImage(p, executable, objects)
	var plugins []string
	for _, img := range p.Images {
		if w.linkImage(p, img.Name, objects) {
			plugins = append(plugins, w.path(img.Name))
		}
	}
	runsAlikeDeferred(w, w.path(executable), macho.Options{Plugins: plugins})
	return read(w, w.path(executable), macho.Options{Plugins: plugins}), true
}

// linkImage links an image after its libraries, unless it is there already.
func (w workshop) linkImage(p model.Program, name string, objects map[string]string) (isNew bool) {
	if _, err := os.Stat(w.path(name)); err == nil {
		return false
	}
	img := p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Name == name })]
	for _, library := range img.Links {
		w.linkImage(p, library, objects)
	}
	args := objects[name] + " -rpath @loader_path " + strings.Join(img.Links, " ")
	if img.Kind == model.Executable {
		w.link(name, args)
	} else {
		w.library(name, args)
	}
	return true
}
