package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/objcspec/objcspec/props/audit/report"
)

// console is a command's three streams. A command need not check its writes to
// out: if one fails, so does the command.
type console struct {
	// ctx ends at an interrupt. It may be nil.
	ctx      context.Context
	in       *standardInput
	out, err io.Writer
}

// stdinName stands for standard input wherever a file is read.
const stdinName = "-"

type standardInput struct {
	reader io.Reader
	opened bool
}

// open opens a file that the user named, or standard input for "-".
func (con console) open(file string) (io.ReadCloser, error) {
	if file != stdinName {
		return os.Open(file)
	}
	if con.in.opened {
		return nil, errors.New("standard input can be read only once, but - is given twice")
	}
	con.in.opened = true
	return io.NopCloser(con.in.reader), nil
}

// readFile opens a file as [console.open] does, and gives it to a reader such as model.Read.
func readFile[T any](con console, file string, read func(name string, r io.Reader) (T, error)) (T, error) {
	r, err := con.open(file)
	if err != nil {
		var none T
		return none, err
	}
	defer r.Close()
	return read(displayName(file), r)
}

// displayName is what a message calls a file that the user named.
func displayName(file string) string {
	if file == stdinName {
		return "<stdin>"
	}
	return file
}

func printNotes(con console, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(con.err, "note:", printableLines(note))
	}
}

// printableLines keeps the names of files from sending escape sequences to the terminal.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// interruptible returns at an interrupt, even if read waits for a pipe or does not look at its context.
func interruptible[T any](con console, read func(context.Context) (T, error)) (T, error) {
	ctx := cmp.Or(con.ctx, context.Background())
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return none, errors.New("interrupted while the input was read")
}

// checkedWriter keeps the first error, and writes nothing after it.
type checkedWriter struct {
	writer io.Writer
	err    error
}

func (w *checkedWriter) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.writer.Write(p)
	}
	return n, w.err
}
