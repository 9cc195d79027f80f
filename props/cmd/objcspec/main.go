// Command objcspec runs, verifies and audits Objective-C programs on a model of
// Apple's runtime. Run "objcspec help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/props/audit/report"
)

// commands lists the subcommands, in the order in which help shows them.
func commands(con console) []*cli.Command {
	return []*cli.Command{
		runCommand(con),
		verifyCommand(con),
		searchCommand(con),
		auditCommand(con),
		hooksCommand(con),
		explainCommand(con),
		newCommand(con),
		describeCommand(con),
		emitCommand(con),
		checkCommand(con),
		recordCommand(con),
		isaCommand(con),
		versionCommand(),
	}
}

// errFound is the error of a command that has printed violations or findings.
var errFound = errors.New("found something")

// errUnchecked is the error of an audit that found nothing, and could not check everything.
var errUnchecked = errors.New("not everything was checked")

const (
	exitClean = iota
	exitFound
	exitBadInput
	exitUnchecked
)

func main() {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second interrupt ends a command that is slow to notice the first.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr))
}

// execute runs a command line, and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{writer: stdout}
	err := rootCommand(console{ctx: ctx, in: &standardInput{reader: stdin}, out: out, err: stderr}).Run(ctx, splitDefines(args))
	if out.err != nil {
		err = fmt.Errorf("the output is incomplete: %w", out.err)
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFound):
		return exitFound
	case errors.Is(err, errUnchecked):
		return exitUnchecked
	}
	// The name of a file may hold what steers a terminal.
	for line := range strings.Lines("objcspec: " + err.Error()) {
		fmt.Fprintln(stderr, report.Printable(strings.TrimSuffix(line, "\n")))
	}
	return exitBadInput
}

func rootCommand(con console) *cli.Command {
	root := &cli.Command{
		Name:      "objcspec",
		Usage:     "run, verify and audit how Objective-C programs start",
		UsageText: "objcspec COMMAND [flags] [arguments]",
		Description: "Flags may come before or after arguments, with one dash or two. The file - is standard input.\n" +
			"Exit status: 0 for clean, 1 for violations or findings, 2 for bad input or usage, 3 for an audit that left something unchecked.",
		Version:                         version(),
		Commands:                        commands(con),
		Writer:                          con.out,
		ErrWriter:                       con.err,
		Action:                          unknownCommand,
		OnUsageError:                    explainFlagError,
		ConfigureShellCompletionCommand: configureCompletion,
		// The library would end the process here; execute chooses the exit status.
		ExitErrHandler: func(context.Context, *cli.Command, error) {},
	}
	for _, cmd := range root.Commands {
		cmd.Before = refuseRepeatedFlags
		// A file may be named "help", and a path may hold a comma.
		cmd.HideHelpCommand, cmd.DisableSliceFlagSeparator = true, true
	}
	return root
}

func configureCompletion(cmd *cli.Command) {
	cmd.Hidden, cmd.ArgsUsage, cmd.Usage = false, "SHELL", "print a completion script for bash, zsh, fish or pwsh"
	cmd.Action = func(_ context.Context, cmd *cli.Command) error {
		return misuse(cmd, "name one of the shells bash, zsh, fish and pwsh")
	}
}
