package native

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// Emit writes p into dir as Objective-C with a Makefile, whose target "run"
// prints the trace. It replaces what it wrote there before. If any other file
// is in its way, also one that was edited since, it changes nothing.
//
// The notes say where the program needs a Mac, and what of the system it will lack.
func Emit(dir string, p model.Program) (notes []string, err error) {
	project, err := traced.Emit(GCC().Commands.adapt(context.Background(), p))
	if err != nil {
		return nil, err
	}
	if _, err := GCC().Commands.plan(project); err != nil {
		notes = append(notes, "only a Mac can build this program; for GCC it is an "+err.Error())
	}
	if len(project.StandIns) > 0 {
		notes = append(notes, "these do nothing and give null, so the trace may differ from the model's: "+strings.Join(project.StandIns, ", "))
	}
	return notes, replaceFiles(dir, append(project.Sources, traced.Source{Path: "Makefile", Text: makefile(project)}))
}

func replaceFiles(dir string, files []traced.Source) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	ours, err := emittedIn(dir)
	if err != nil {
		return err
	}
	for _, f := range append(files, traced.Source{Path: traced.BuildDir}) {
		if _, err := os.Lstat(filepath.Join(dir, f.Path)); !errors.Is(err, fs.ErrNotExist) && !ours[f.Path] {
			return fmt.Errorf("%s is in the way, and is not as emit wrote it; move it, or choose another folder", filepath.Join(dir, f.Path))
		}
	}
	var errs []error
	for name := range ours {
		if name != traced.BuildDir && !slices.ContainsFunc(files, func(f traced.Source) bool { return f.Path == name }) {
			errs = append(errs, os.Remove(filepath.Join(dir, name)))
		}
	}
	for _, f := range files {
		errs = append(errs, os.WriteFile(filepath.Join(dir, f.Path), []byte(stamp(f.Path, f.Text)+"\n"+f.Text), 0o666))
	}
	return errors.Join(errs...)
}

// stamp is a file's first line. It fits no edited or renamed copy.
func stamp(name, text string) string {
	comment := "//"
	if name == "Makefile" {
		comment = "#"
	}
	return fmt.Sprintf("%s Written by objcspec emit, which will not replace it once it is changed. v1 %.8x", comment, sha256.Sum256([]byte(name+"\n"+text)))
}

// emittedIn names the files that are as Emit left them. The build folder goes with the Makefile.
func emittedIn(dir string) (map[string]bool, error) {
	entries, err := os.ReadDir(dir)
	ours := map[string]bool{}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || name != "Makefile" && !slices.Contains([]string{".m", ".h"}, filepath.Ext(name)) {
			continue
		}
		// A file that cannot be read is someone else's.
		content, _ := os.ReadFile(filepath.Join(dir, name))
		if first, text, _ := strings.Cut(string(content), "\n"); first == stamp(name, text) {
			ours[name] = true
		}
	}
	ours[traced.BuildDir] = ours["Makefile"]
	return ours, err
}
