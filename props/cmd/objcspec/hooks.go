package main

import (
	"context"
	"errors"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/audit/report"
)

func hooksCommand(con console) *cli.Command {
	var in inputFlags
	var format outputFormat
	var options audit.Options
	return &cli.Command{
		Name:      "hooks",
		ArgsUsage: "INPUT...",
		Usage:     "list who hooks what",
		Flags: slices.Concat([]cli.Flag{
			&cli.IntFlag{Name: "limit", Destination: &options.Limit, Value: audit.DefaultLimit, Usage: "search with the effort that audit has for this many `runs`"},
		}, format.hooksFlags(), in.flags()),
		Action: func(ctx context.Context, cmd *cli.Command) error {
			names, err := argumentsOrMore(cmd, "INPUT")
			if err != nil {
				return err
			}
			inputs, err := in.readProcesses(con, names, model.NoLinker)
			if err != nil {
				return err
			}
			hooks, err := listHooks(ctx, con, inputs, options)
			hooks.Notes = slices.Concat(readersNotes(inputs, in.allNotes || format.holdsAllNotes()), hooks.Notes)
			if read := whatWasRead(inputs); read != "" {
				hooks.Notes = append(hooks.Notes, "it read "+read)
			}
			if ctx.Err() != nil {
				return errors.Join(format.printHooks(con, names, hooks), errInterrupted)
			} else if err != nil {
				return err
			}
			return format.printHooks(con, names, hooks)
		},
	}
}

// listHooks makes one list of an app and its extensions, or of the targets of a project.
func listHooks(ctx context.Context, con console, inputs []input, options audit.Options) (report.Hooks, error) {
	progress := startProgress(con)
	defer progress.stop()
	limit := options.Limit
	options.Progress = progress.count
	return combine(inputs, func(in input) (report.Hooks, error) {
		options.Source, options.Limit = in.survey, shareOf(limit, in, inputs)
		if in.app != nil {
			return audit.AppHooks(ctx, in.app, options)
		}
		return audit.Hooks(ctx, in.Program, options)
	})
}
