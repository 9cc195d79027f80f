package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// checkFlags are the flags of check.
type checkFlags struct {
	toolchain         toolchainFlags
	dir               string
	only, waive       []string
	documented        bool
	against           linkerChoice
	known, writeKnown string
	time              time.Duration
	json              bool
}

func checkCommand(con console) *cli.Command {
	var f checkFlags
	return &cli.Command{
		Name:  "check",
		Usage: "test a real compiler, linker or runtime by the invariants",
		Flags: append(f.toolchain.flags(),
			saveFlag(&f.dir),
			invariantsFlag("only", "check only these `invariants`, with commas between", &f.only),
			invariantsFlag("waive", "check neither these `invariants` nor same-as-model", &f.waive),
			&cli.BoolFlag{Name: "documented", Destination: &f.documented, Usage: "check only what Apple documents"},
			parsedFlag("against", "check only that each trace is the model's, for the `source` as written, or after ld64 or xcode", f.setLinker),
			&cli.StringFlag{Name: "known", Destination: &f.known, Usage: "fail only on a difference that is not in this `file`"},
			&cli.StringFlag{Name: "write-known", Destination: &f.writeKnown, Usage: "record the differences in this `file`, and keep the notes in it"},
			&cli.DurationFlag{Name: "time", Destination: &f.time, HideDefault: true, Usage: "end after this `time`, shrinking included; without -n, search until then"},
			&cli.BoolFlag{Name: "json", Destination: &f.json, Usage: "print the results as JSON"},
		),
		Action: func(ctx context.Context, cmd *cli.Command) error {
			if _, err := arguments(cmd); err != nil {
				return err
			}
			switch {
			case f.against.given && (f.only != nil || f.waive != nil || f.documented):
				return misuse(cmd, "give only one of -only and -against; -waive and -documented do not go with -against either")
			case cmd.IsSet("known") && cmd.IsSet("write-known"):
				return misuse(cmd, "give only one of -known and -write-known; the second also reads its file")
			case cmd.IsSet("known") && f.known == "" || cmd.IsSet("write-known") && f.writeKnown == "":
				return misuse(cmd, "the name of the file of known differences is empty")
			case cmd.IsSet("time") && f.time <= 0:
				return misuse(cmd, "-time must be above 0")
			}
			return f.check(ctx, con, cmd)
		},
	}
}

// invariantsFlag refuses a wrong name before anything is built.
func invariantsFlag(flag, usage string, chosen *[]string) cli.Flag {
	return listFlag(flag, usage, func(name string) error {
		var names []string
		for _, inv := range props.Invariants() {
			names = append(names, inv.Name)
		}
		if !slices.Contains(names, name) {
			return fmt.Errorf("no invariant is named %q, and spec/README.md lists them%s", name, didYouMean(name, names))
		}
		*chosen = append(*chosen, name)
		return nil
	})
}

func (f *checkFlags) setLinker(stage string) error {
	linker, known := map[string]model.Linker{"source": model.NoLinker, "ld64": model.LD64, "xcode": model.Xcode}[stage]
	if !known {
		return errors.New("use source, ld64 or xcode")
	}
	f.against = linkerChoice{linker, true}
	return nil
}

// endless stands for the number of programs when only the time ends a search.
const endless = math.MaxInt32

var errTimeIsUp = errors.New("the time was up")

func (f *checkFlags) check(ctx context.Context, con console, cmd *cli.Command) error {
	if f.time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, f.time, errTimeIsUp)
		defer cancel()
	}
	results, err := f.openResults(con)
	if err != nil {
		return err
	}
	f.toolchain.seed = cmp.Or(f.toolchain.seed, results.known.Seed)
	search, err := f.toolchain.open(ctx, cmd)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("nothing was checked: %w", context.Cause(ctx))
	} else if err != nil {
		return err
	}
	search.Progress, search.Dir = showSteps(con), f.dir
	search.Only, search.Waive, search.OnlyDocumented = f.only, f.waive, f.documented
	if f.against.given {
		search.Linker, search.Only = f.against.Linker, []string{"same-as-model"}
	}
	if f.time > 0 && !cmd.IsSet("n") {
		search.Cases = endless
		fmt.Fprintf(con.err, "checking for %s, seed %d\n", f.time, search.Seed)
	} else {
		fmt.Fprintf(con.err, "checking %d programs, seed %d\n", search.Cases, search.Seed)
	}
	if err := results.begin(search.Seed); err != nil {
		return err
	}
	survey, err := search.Differences(ctx, results.known.Known(), results.tell)
	if err != nil && ctx.Err() == nil {
		return err
	}
	// What was found before an interrupt is still worth having.
	if found := results.end(survey, &f.toolchain.gaps, context.Cause(ctx)); found != nil {
		return found
	}
	if err != nil && context.Cause(ctx) != errTimeIsUp {
		return err
	}
	return f.uncheckedIn(survey)
}

// uncheckedIn fails for a search that checked nothing, and for an invariant that was asked for by name, and never applied.
func (f *checkFlags) uncheckedIn(survey props.Survey) error {
	if survey.Cases == 0 {
		return errors.New("nothing was checked: no generated program ran")
	}
	for _, result := range survey.Results {
		if f.only != nil && result.Exercised == 0 && !slices.Contains(f.waive, result.Name) {
			return fmt.Errorf("nothing was checked of %s; raise -n, or leave fewer features out", result.Name)
		}
	}
	return nil
}

// showSteps prints a line for each 50 programs, and for each difference that begins to shrink.
func showSteps(con console) func(props.Progress) {
	shown := 0
	return func(now props.Progress) {
		if now.Shrinking != "" {
			fmt.Fprintf(con.err, "shrinking: %s\n", now.Shrinking)
		} else if now.Cases/50 != shown/50 {
			fmt.Fprintf(con.err, "%d programs\n", now.Cases)
			shown = now.Cases
		}
	}
}
