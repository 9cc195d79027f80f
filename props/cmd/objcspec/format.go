package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/ci"
	"github.com/objcspec/objcspec/props/internal/page"
)

// outputFormat is the value of -format. The zero one is text.
type outputFormat string

const (
	formatText   outputFormat = "text"
	formatJSON   outputFormat = "json"
	formatHTML   outputFormat = "html"
	formatSARIF  outputFormat = "sarif"
	formatGitHub outputFormat = "github"
	formatXcode  outputFormat = "xcode"
)

// flags declares -format for text and the given formats, and -json if that is among them.
func (f *outputFormat) flags(formats ...outputFormat) []cli.Flag {
	names := []string{string(formatText)}
	for _, format := range formats {
		names = append(names, string(format))
	}
	choose := func(name string) error {
		switch {
		case !slices.Contains(names, name):
			return fmt.Errorf("unknown format %q; use one of %s", name, strings.Join(names, ", "))
		case *f != "" && *f != outputFormat(name):
			return fmt.Errorf("the formats %s and %s are both asked for; choose one", *f, name)
		}
		*f = outputFormat(name)
		return nil
	}
	flags := []cli.Flag{parsedFlag("format", "print in this `format`: "+strings.Join(names, ", "), choose)}
	if !slices.Contains(formats, formatJSON) {
		return flags
	}
	return append(flags, &cli.BoolFlag{Name: "json", Usage: "the same as -format json", Validator: func(on bool) error {
		if !on {
			return nil
		}
		return choose(string(formatJSON))
	}})
}

// holdsAllNotes is true of the formats that nobody reads on a terminal.
func (f outputFormat) holdsAllNotes() bool {
	return f == formatJSON || f == formatSARIF || f == formatHTML
}

func (f *outputFormat) auditFlags() []cli.Flag {
	return f.flags(formatJSON, formatSARIF, formatGitHub, formatXcode, formatHTML)
}

func (f outputFormat) printReport(con console, inputs []string, r report.Report) error {
	switch f {
	case formatJSON:
		return r.WriteJSON(con.out)
	case formatSARIF:
		return ci.WriteSARIF(con.out, r, locator(inputs))
	case formatGitHub:
		return ci.WriteGitHub(con.out, r, locator(inputs))
	case formatXcode:
		return ci.WriteXcode(con.out, r, func(p report.Place) ci.Location {
			// Xcode finds a file only by its whole path.
			at := locator(inputs)(p)
			if whole, err := filepath.Abs(at.Path); err == nil {
				at.Path = whole
			}
			return at
		})
	case formatHTML:
		return page.Audit(con.out, "Audit of "+titleOf(inputs), r)
	}
	_, err := fmt.Fprint(con.out, r)
	return err
}

func (f *outputFormat) hooksFlags() []cli.Flag { return f.flags(formatJSON, formatHTML) }

func (f outputFormat) printHooks(con console, inputs []string, h report.Hooks) error {
	switch f {
	case formatJSON:
		return h.WriteJSON(con.out)
	case formatHTML:
		return page.Hooks(con.out, "Hooks of "+titleOf(inputs), h)
	}
	_, err := fmt.Fprint(con.out, h)
	return err
}

func titleOf(inputs []string) string {
	names := make([]string, len(inputs))
	for i, input := range inputs {
		name := displayName(input)
		if whole, err := filepath.Abs(name); err == nil {
			name = whole // So that "." is named as the folder is.
		}
		names[i] = filepath.Base(name)
	}
	return report.List(names)
}
