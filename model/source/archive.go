package source

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/objcspec/objcspec/model"
)

// An archive is a whole program in one text, in the txtar format: a manifest,
// and then each file under a line such as "-- A.m --".

var fileMarker = regexp.MustCompile(`^-- .*\.(m|mm|c|h) --[ \t]*$`)

func isArchive(text string) bool {
	for at := 0; ; {
		found := strings.Index(text[at:], "-- ")
		if found < 0 {
			return false
		}
		at += found
		line := text[at : at+lineLength(text[at:])]
		if (at == 0 || lineBreakLength(text[at-1:]) > 0) && fileMarker.MatchString(line) {
			return true
		}
		at += len(line)
	}
}

// plainLines ends each line in \n, with no space after a file's marker, as txtar needs.
func plainLines(text string) []byte {
	plain := make([]byte, 0, len(text))
	for line := range strings.Lines(plainText(text)) {
		if strings.HasPrefix(line, "-- ") {
			line = strings.TrimSpace(line) + "\n"
		}
		plain = append(plain, line...)
	}
	return plain
}

func (r *Reader) archiveBuild(ctx context.Context, name, text string) (*build, error) {
	archive := txtar.Parse(plainLines(text))
	m := manifest{name: name, imageIn: map[string]int{}}
	for line := range strings.Lines(string(archive.Comment)) {
		m.lines++
		if err := m.readLine(line); err != nil {
			return nil, &model.Error{File: name, Line: m.lines, Column: 1, Err: err}
		}
	}
	lines := m.lines
	executable := slices.IndexFunc(m.program.Images, func(img model.Image) bool { return img.Kind == model.Executable })
	if executable < 0 {
		executable, m.program.Images = len(m.program.Images), append(m.program.Images, m.impliedExecutable())
	}
	b := r.newBuild(ctx, m.program, &headers{})
	b.inputs = make([]input, 0, len(archive.Files))
	for _, part := range archive.Files {
		lines++
		image, path := executable, part.Name
		if folder, rest, found := strings.Cut(part.Name, "/"); found {
			if i, isImage := m.imageIn[folder]; isImage {
				image, path = i, rest
			}
		}
		file := &textFile{name: name, path: part.Name, label: path, text: string(part.Data), linesBefore: lines}
		b.add(image, file)
		lines += strings.Count(file.text, "\n")
	}
	b.placeError = m.place
	return b, nil
}

// place gives a fault that is in no source file the line of its image.
func (m *manifest) place(err error) error {
	fault, ok := errors.AsType[*model.Error](err)
	if !ok || fault.File != "" {
		return err
	}
	line := 1
	if image := indexAfter(fault.Path, "images"); 0 <= image && image < len(m.imageLines) {
		line = m.imageLines[image]
	}
	return &model.Error{File: m.name, Line: line, Column: 1, Err: fault.Err}
}

type manifest struct {
	program    model.Program
	name       string
	lines      int
	imageLines []int
	// imageIn has the index of the image whose files are in a folder.
	imageIn map[string]int
}

// impliedExecutable links every library.
func (m *manifest) impliedExecutable() model.Image {
	app := model.App().Images[0]
	for _, img := range m.program.Images {
		if img.Kind == model.Library {
			app.Links = append(app.Links, img.Name)
		}
	}
	return app
}

func (m *manifest) readLine(line string) error {
	line = strings.TrimSpace(line)
	if line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return nil
	}
	words, err := splitWords(line)
	if err != nil {
		return err
	}
	switch keyword, rest := words[0], words[1:]; keyword {
	case "name":
		m.program.Name = strings.Join(rest, " ")
	case "max_depth":
		m.program.MaxDepth, err = wholeNumber(strings.Join(rest, " "))
	case "schedule":
		m.program.Schedule, err = wholeNumbers(rest)
	case "switches":
		m.program.Switches, err = wholeNumbers(rest)
	case "executable":
		err = m.readImage(model.Executable, rest)
	case "library":
		err = m.readImage(model.Library, rest)
	case "plugin":
		err = m.readImage(model.Plugin, rest)
	default:
		err = fmt.Errorf("%q begins no line of a manifest; use executable, library, plugin, name, max_depth, schedule or switches, or put code under a line such as -- main.m --", excerpt(keyword))
	}
	return err
}

// readImage reads NAME [in FOLDER] [missing] [linked] [upward NAME]... [links NAME...].
func (m *manifest) readImage(kind model.ImageKind, words []string) error {
	if len(words) == 0 {
		return fmt.Errorf("the %s has no name; add one", kind)
	}
	img, folder := model.Image{Name: words[0], Kind: kind}, words[0]
	for words = words[1:]; len(words) > 0; words = words[1:] {
		switch {
		case words[0] == "missing":
			img.Missing = true
		case words[0] == "linked":
			img.Linked = true
		case words[0] == "upward" && len(words) > 1:
			img.Upward, words = append(img.Upward, words[1]), words[1:]
		case words[0] == "in" && len(words) > 1:
			folder, words = words[1], words[1:]
		case words[0] == "links" && len(words) > 1:
			img.Links, words = words[1:], words[:1]
		default:
			return fmt.Errorf("%q is out of place; write %s NAME [in FOLDER] [missing] [links NAME ...]", words[0], kind)
		}
	}
	m.imageLines = append(m.imageLines, m.lines)
	m.imageIn[folder], m.program.Images = len(m.program.Images), append(m.program.Images, img)
	return nil
}

// splitWords splits at spaces, but for those in quotes.
func splitWords(line string) ([]string, error) {
	var words []string
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		if line[0] != '"' {
			end := strings.IndexAny(line, " \t")
			if end < 0 {
				end = len(line)
			}
			words, line = append(words, line[:end]), line[end:]
			continue
		}
		quoted, err := strconv.QuotedPrefix(line)
		if err != nil {
			return nil, errors.New(`a quoted word does not end, or has a wrong escape; add a "`)
		}
		word, _ := strconv.Unquote(quoted)
		words, line = append(words, word), line[len(quoted):]
	}
	return words, nil
}

func wholeNumber(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%q is no whole number; write one such as 2", word)
	}
	return n, nil
}

func wholeNumbers(words []string) ([]int, error) {
	var numbers []int
	for _, word := range words {
		n, err := wholeNumber(word)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
