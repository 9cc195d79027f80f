package main

import (
	"context"
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/spec"
)

func explainCommand(con console) *cli.Command {
	return &cli.Command{
		Name:      "explain",
		ArgsUsage: "[KIND]",
		Usage:     "say what a kind of finding means, or list the kinds",
		Action: func(_ context.Context, cmd *cli.Command) error {
			if !cmd.Args().Present() {
				return listKinds(con)
			}
			args, err := arguments(cmd, "KIND")
			if err != nil {
				return err
			}
			// A report prints a colon after the kind, which is easily copied with it.
			kind := report.Kind(strings.TrimSuffix(args[0], ":"))
			if !slices.Contains(explainedKinds(), kind) {
				var names []string
				for _, known := range explainedKinds() {
					names = append(names, string(known))
				}
				return misuse(cmd, "unknown kind %q%s\n\"objcspec explain\" lists the kinds", kind, didYouMean(string(kind), names))
			}
			_, err = fmt.Fprint(con.out, explanationOf(kind))
			return err
		},
	}
}

func explainedKinds() []report.Kind { return append(report.Kinds(), report.UncheckedKind) }

func listKinds(con console) error {
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	for _, kind := range explainedKinds() {
		fmt.Fprintf(table, "%s\t%s\n", kind, kind.Explanation().Summary)
	}
	return table.Flush()
}

func explanationOf(kind report.Kind) string {
	e := kind.Explanation()
	prose := func(text string) string {
		wrapped := new(comment.Printer).Text(new(comment.Parser).Parse(strings.ReplaceAll(text, "`", "")))
		return strings.TrimSpace(string(wrapped))
	}
	code := func(text string) string {
		return "    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ")
	}
	paragraphs := []string{prose(string(kind) + ": " + e.Summary), prose(e.Meaning), "Wrong:", code(e.Wrong), "Right:", code(e.Right)}
	for _, rule := range spec.Rules() {
		if rule.Name == e.Invariant {
			paragraphs = append(paragraphs, prose("The invariant behind it is "+rule.Name+": "+rule.Sentence))
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}
