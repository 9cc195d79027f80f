package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/page"
)

// runFlags are the flags of run.
type runFlags struct {
	linker   linkerChoice
	why, log bool
	format   outputFormat
	input    inputFlags
}

func runCommand(con console) *cli.Command {
	var f runFlags
	return &cli.Command{
		Name:      "run",
		ArgsUsage: "INPUT...",
		Usage:     "print the trace of a program or a binary",
		Flags: slices.Concat([]cli.Flag{
			f.linker.flag("xcode, or the linker that made the file's trace"),
			&cli.BoolFlag{Name: "why", Destination: &f.why, Usage: "put beside each line the rule that placed it"},
			&cli.BoolFlag{Name: "log", Destination: &f.log, Usage: "print only the text that NSLog prints"},
		}, f.format.flags(formatHTML), f.input.flags()),
		Action: func(ctx context.Context, cmd *cli.Command) error {
			inputs, err := argumentsOrMore(cmd, "INPUT")
			if err != nil {
				return err
			}
			if f.log && f.format == formatHTML {
				return misuse(cmd, "-log prints plain text; leave out -log or -format html")
			}
			return f.run(ctx, con, inputs)
		},
	}
}

func (f runFlags) run(ctx context.Context, con console, inputs []string) error {
	f.input.binary.Deferred = true
	in, err := f.input.read(con, inputs, f.linker.Linker)
	if err != nil {
		return err
	}
	r := in.Recording
	var notes []string
	if in.app != nil {
		notes = in.app.Notes
	}
	linker, options := f.linker.forRun(r), objc4.Options{Valid: true, Expected: r.Trace, BranchesOnly: !f.why && f.format != formatHTML}
	linked := ld64.Linked(r.Program, ld64.StageOf(linker))
	process, err := objc4.Launch(ctx, linked, options)
	if f.linker.needsLD64(ctx, r, process.Log().Trace) {
		linker, linked = model.LD64, ld64.Linked(r.Program, ld64.Classic)
		process, err = objc4.Launch(ctx, linked, options)
	}
	if placed, ok := errors.AsType[*model.Error](err); ok && placed.Line > 0 {
		return err
	} else if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	log := process.Log()
	notes = slices.Concat(notes, guessNotes(log))
	if f.format == formatHTML {
		return page.Timeline(con.out, "Launch of "+titleOf(inputs), log, append(notes, linkerNotes(ctx, linker, r.Program, linked, log.Trace)...))
	}
	if err := f.print(con, log); err != nil {
		return err
	}
	if f.log && log.Trace.Died() {
		notes = append(notes, "the program ends in: "+log.Trace[len(log.Trace)-1].String())
	}
	printNotes(con, slices.Concat(notes, log.WhyDeadlock()))
	printNotes(con, linkerNotes(ctx, linker, r.Program, linked, log.Trace))
	return nil
}

// print writes the trace or what it logs, with or without the reasons.
func (f runFlags) print(con console, log model.Log) error {
	const widest = 100
	text := func(e model.Event) (line string, shown bool) {
		if f.log {
			return printableLog(e.Name), e.Kind == model.Logged
		}
		return printableLog(e.Line()), true
	}
	var reasons []model.Reason
	width := 0
	if f.why {
		reasons = log.Why()
		for _, e := range log.Trace {
			if line, shown := text(e); shown {
				width = max(width, min(utf8.RuneCountInString(line), widest))
			}
		}
	}
	out := bufio.NewWriter(con.out)
	for i, e := range log.Trace {
		switch line, shown := text(e); {
		case !shown:
		case f.why && reasons[i].Text != "":
			fmt.Fprintf(out, "%-*s  # %s\n", width, line, reasons[i].Text)
		default:
			out.WriteString(line)
			out.WriteByte('\n')
		}
	}
	return out.Flush()
}

// printableLog keeps a program's text from acting on a terminal. Its lines and tabs stay.
func printableLog(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
