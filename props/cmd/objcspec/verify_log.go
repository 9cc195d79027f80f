package main

import (
	"context"
	"fmt"
	"io"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/loadlog"
)

// logVerifier compares a program or an app with the log of a real launch.
type logVerifier struct {
	console
	log    string
	linker linkerChoice
	input  inputFlags
}

func (v logVerifier) verify(ctx context.Context, files []string) error {
	processes, err := readFile(v.console, v.log, loadlog.Read)
	if err != nil {
		return err
	}
	// The order of +load needs none of a binary's code.
	v.input.binary.Deferred = true
	in, err := v.input.read(v.console, files, v.linker.Linker)
	if err != nil {
		return err
	}
	if in.app != nil {
		return v.verifyApp(ctx, in.name, in.app, processes)
	}
	file, p := in.name, in.Program
	prediction, err := linkAndPredict(ctx, v.linker.Linker, p)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	verdict := v.judge(file, prediction, processes)
	for _, linker := range []model.Linker{model.NoLinker, model.LD64, model.Xcode} {
		if verdict == nil || linker == v.linker.Linker {
			continue
		}
		// Another linker is only a hint, so its failure is none of the user's.
		other, err := linkAndPredict(ctx, linker, p)
		if err == nil && (logVerifier{console: console{out: io.Discard, err: io.Discard}}).judge(file, other, processes) == nil {
			fmt.Fprintf(v.err, "note: the log agrees with -linker %s\n", linker)
		}
	}
	return verdict
}

func (v logVerifier) verifyApp(ctx context.Context, file string, app *macho.App, processes []loadlog.Process) error {
	printNotes(v.console, app.Notes)
	prediction, err := loadlog.PredictApp(ctx, app)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return v.judge(file, prediction, processes)
}

func linkAndPredict(ctx context.Context, l model.Linker, p model.Program) (*loadlog.Prediction, error) {
	linked, err := link(l, p)
	if err != nil {
		return nil, err
	}
	return loadlog.Predict(ctx, linked)
}

// judge passes over a process that has none of the program's +loads, since a
// device's log has many.
func (v logVerifier) judge(file string, prediction *loadlog.Prediction, processes []loadlog.Process) error {
	judged, differences := 0, 0
	for _, process := range processes {
		c := prediction.Compare(process)
		if c.Compared == 0 {
			continue
		}
		judged, differences = judged+1, differences+len(c.Differences)
		which := ""
		if len(processes) > 1 && process.ID != "" {
			which = "process " + process.ID + ": "
		}
		for _, d := range c.Differences {
			place := v.log
			if d.Line > 0 {
				place = fmt.Sprintf("%s:%d", v.log, d.Line)
			}
			fmt.Fprintf(v.out, "%s: %s%s\n", place, which, d.Why)
		}
		fmt.Fprintf(v.err, "%s+loads compared: %d, of other images and ignored: %d, differences: %d\n", which, c.Compared, c.Ignored, len(c.Differences))
	}
	switch {
	case judged == 0 && prediction.Len() == 0:
		return fmt.Errorf("%s: it calls no +load, so there is nothing to compare with the log", file)
	case judged == 0:
		return fmt.Errorf("%s: it has none of the %d +loads of %s; give the log of that program's launch", v.log, prediction.Len(), file)
	case differences > 0:
		return errFound
	}
	return nil
}
