package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/audit/report"
)

// auditFlags are the flags of audit.
type auditFlags struct {
	baseline, writeBaseline string
	options                 audit.Options
	only, skip              []report.Kind
	input                   inputFlags
	format                  outputFormat
}

func auditCommand(con console) *cli.Command {
	var f auditFlags
	return &cli.Command{
		Name:      "audit",
		ArgsUsage: "INPUT...",
		Usage:     "find what goes wrong in any order",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "baseline", Destination: &f.baseline, Usage: "accept the findings and unchecked places that this `file` lists"},
			&cli.StringFlag{Name: "write-baseline", Destination: &f.writeBaseline, Usage: "accept all findings and unchecked places, and list them in this `file`"},
			&cli.BoolFlag{Name: "rivals", Destination: &f.options.Rivals, Usage: "add the other SDKs that an app might have, one at a time"},
			&cli.BoolFlag{Name: "reads-cmd", Destination: &f.options.ReadsCmd, Usage: "code may rely on _cmd although its text does not show it"},
			&cli.IntFlag{Name: "limit", Destination: &f.options.Limit, Value: audit.DefaultLimit, Usage: "do the work of about this many short `runs`, and say what is left"},
			kindsFlag("only", "report only these `kinds`, as in crash,hook-leaks", &f.only),
			kindsFlag("skip", "do not report these `kinds`", &f.skip),
		}, f.format.auditFlags(), f.input.flags()),
		Action: func(ctx context.Context, cmd *cli.Command) error {
			args, err := argumentsOrMore(cmd, "INPUT")
			if err != nil {
				return err
			}
			if f.options.Limit < 1 {
				return misuse(cmd, "-limit must be above 0")
			}
			return f.audit(ctx, con, args)
		},
	}
}

func kindsFlag(name, usage string, kinds *[]report.Kind) cli.Flag {
	return parsedFlag(name, usage, func(list string) (err error) {
		*kinds, err = report.ParseKinds(list)
		return err
	})
}

func (f auditFlags) skippedKinds() []report.Kind {
	return slices.DeleteFunc(report.Kinds(), func(k report.Kind) bool {
		return !slices.Contains(f.skip, k) && (f.only == nil || slices.Contains(f.only, k))
	})
}

// errInterrupted follows the output of a command that was stopped.
var errInterrupted = errors.New("interrupted; the output has only what was found so far")

func (f auditFlags) audit(ctx context.Context, con console, names []string) error {
	baseline, err := f.readBaselines(con)
	if err != nil {
		return err
	}
	inputs, err := f.input.readProcesses(con, names, model.NoLinker)
	if err != nil {
		return err
	}
	r, err := f.auditProcesses(ctx, con, inputs)
	if r.Coverage == report.Interrupted {
		return errors.Join(f.format.printReport(con, names, r.Accept(baseline)), errInterrupted)
	} else if err != nil {
		return err
	}
	if f.writeBaseline != "" {
		baseline = r.Baseline()
		if err := writeBaseline(f.writeBaseline, baseline); err != nil {
			return err
		}
	}
	r = r.Accept(baseline)
	switch err := f.format.printReport(con, names, r); {
	case err != nil:
		return err
	case len(r.Findings) > 0:
		return errFound
	case len(r.Unchecked) > 0:
		return errUnchecked
	}
	return nil
}

// auditProcesses makes one report of an app and its extensions, or of the targets of a project.
func (f auditFlags) auditProcesses(ctx context.Context, con console, inputs []input) (audit.Report, error) {
	progress := startProgress(con)
	defer progress.stop()
	options := f.options
	options.Progress = progress.count
	r, err := combine(inputs, func(in input) (audit.Report, error) {
		options.Source, options.Limit = in.survey, shareOf(f.options.Limit, in, inputs)
		if in.app != nil {
			return audit.App(ctx, in.app, options)
		}
		return audit.Program(ctx, in.Program, options)
	})
	r.Input, r.Notes = whatWasRead(inputs), slices.Concat(readersNotes(inputs, f.input.allNotes || f.format.holdsAllNotes()), r.Notes)
	return r.Without(f.skippedKinds()).Ignore(ignoreComments(inputs)), err
}

// shareOf divides the budget among the inputs, by their numbers of files.
func shareOf(limit int, in input, inputs []input) int {
	size := func(in input) float64 { return float64(1 + len(slices.Collect(in.Program.Files()))) }
	all := 0.0
	for _, other := range inputs {
		all += size(other)
	}
	return max(int(float64(limit)*(size(in)/all)), 1)
}

// readBaselines also checks that -write-baseline would replace no file but a baseline, lest a slip cost the user a program.
func (f auditFlags) readBaselines(con console) (report.Baseline, error) {
	if f.writeBaseline == stdinName {
		return nil, errors.New("-write-baseline needs the name of a file")
	}
	if info, err := os.Stat(f.writeBaseline); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		if !info.Mode().IsRegular() || !isBaseline(con, f.writeBaseline) {
			return nil, fmt.Errorf("%s exists and is no baseline; remove it, or name another file", f.writeBaseline)
		}
	}
	if f.baseline == "" {
		return nil, nil
	}
	return readFile(con, f.baseline, report.ReadBaseline)
}

func isBaseline(con console, file string) bool {
	_, err := readFile(con, file, report.ReadBaseline)
	return err == nil
}

// writeBaseline leaves the old file whole if it fails.
func writeBaseline(file string, baseline report.Baseline) error {
	var text bytes.Buffer
	if err := baseline.Write(&text); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		// There is no old file. A new one gets the usual permissions, and not those of a temporary file.
		return os.WriteFile(file, text.Bytes(), 0o666)
	}
	return atomic.WriteFile(target, &text)
}
