package model

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"
)

// archiveOf is the one text of a program whose files have source.
func archiveOf(p Program) string {
	var archive txtar.Archive
	for _, header := range p.Headers {
		archive.Files = append(archive.Files, txtar.File{Name: header.Name, Data: []byte(header.Source)})
	}
	manifest, folders := settingsOf(p), fileNames{}
	for _, img := range p.Images {
		var folder string
		if img.Kind != Executable {
			folder = folders.take(img.Name, "")
		}
		if len(p.Images) > 1 || img.Linked {
			manifest = append(manifest, manifestLine(img, folder))
		}
		names := fileNames{}
		for _, file := range img.Files {
			if file.Source == "" {
				continue
			}
			if file.Library != "" {
				file.Source = "#pragma objcspec library " + quoteC(file.Library) + "\n" + file.Source
			}
			archive.Files = append(archive.Files, txtar.File{Name: path.Join(folder, names.take(file.Name, ".m")), Data: []byte(file.Source)})
		}
	}
	archive.Comment = []byte(strings.Join(manifest, "\n"))
	return string(txtar.Format(&archive))
}

// withoutSystem leaves the system's classes to the header, which declares them and no more.
func withoutSystem(p Program) Program {
	system := map[string]bool{}
	for _, img := range p.Images {
		system[img.Name] = img.System
	}
	p.Images = slices.DeleteFunc(slices.Clone(p.Images), func(img Image) bool { return img.System })
	for i, img := range p.Images {
		p.Images[i].Links = slices.DeleteFunc(slices.Clone(img.Links), func(link string) bool { return system[link] })
		p.Images[i].Upward = slices.DeleteFunc(slices.Clone(img.Upward), func(link string) bool { return system[link] })
	}
	return p
}

// settingsOf has a line for each setting that bears on the trace.
func settingsOf(p Program) (lines []string) {
	if p.DepthLimit() != DefaultMaxDepth {
		lines = append(lines, "max_depth "+strconv.Itoa(p.MaxDepth))
	}
	if len(p.Schedule) > 0 {
		lines = append(lines, "schedule "+strings.Trim(fmt.Sprint(p.Schedule), "[]"))
	}
	if len(p.Switches) > 0 {
		lines = append(lines, "switches "+strings.Trim(fmt.Sprint(p.Switches), "[]"))
	}
	return lines
}

func manifestLine(img Image, folder string) string {
	words := []string{img.Kind.String(), manifestWord(img.Name)}
	if folder != "" && folder != img.Name {
		words = append(words, "in", folder)
	}
	if img.Missing {
		words = append(words, "missing")
	}
	if img.Linked {
		words = append(words, "linked")
	}
	for _, link := range img.Upward {
		words = append(words, "upward", manifestWord(link))
	}
	if len(img.Links) > 0 {
		words = append(words, "links")
	}
	for _, link := range img.Links {
		words = append(words, manifestWord(link))
	}
	return strings.Join(words, " ")
}

func manifestWord(name string) string {
	if name == "" || unsafeInFileName().MatchString(name) {
		return strconv.Quote(name)
	}
	return name
}

var unsafeInFileName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-.]|[^\pL\pN+_.-]+`) })

// fileNames hands out the names in one folder. They differ even where case does not count.
type fileNames map[string]int

// take returns a name that is like the one given, and needs no quoting.
func (taken fileNames) take(name, extension string) string {
	base := unsafeInFileName().ReplaceAllString(strings.TrimSuffix(name, extension), "_")
	if base = fmt.Sprintf("%.60s", base); base == "" {
		base = "file"
	}
	name = base
	for key := strings.ToLower(base); taken[strings.ToLower(name)] > 0; {
		taken[key]++
		name = base + "-" + strconv.Itoa(taken[key])
	}
	taken[strings.ToLower(name)] = 1
	return name + extension
}
