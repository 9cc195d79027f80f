package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/known"
	"github.com/objcspec/objcspec/props/native"
)

// checkResults shows and saves each difference as soon as there is news of it.
type checkResults struct {
	flags *checkFlags
	con   console
	// text is standard output, or standard error if that is for JSON.
	text  io.Writer
	known known.File
	// isNew is set if -write-known has no file yet.
	isNew bool
	// saved has the file of each new difference.
	saved map[string]string
	// spread names the known differences that showed far more often than the file says.
	spread []string
	// err is the first failure to save. The search goes on, since its results are still shown.
	err error
}

func (f *checkFlags) openResults(con console) (*checkResults, error) {
	r := &checkResults{flags: f, con: con, text: con.out, saved: map[string]string{}}
	if f.json {
		r.text = con.err
	}
	name := cmp.Or(f.known, f.writeKnown)
	if name == "" {
		return r, nil
	}
	text, err := os.ReadFile(name)
	if r.isNew = f.writeKnown != "" && (errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0); r.isNew {
		return r, nil
	}
	if err == nil {
		r.known, err = known.Parse(name, string(text))
	}
	return r, err
}

// begin finds out before the search whether its results can be written.
func (r *checkResults) begin(seed uint64) error {
	if !r.isNew {
		return nil
	}
	r.known = known.New(seed)
	return os.WriteFile(r.flags.writeKnown, []byte(r.known.String()), 0o666)
}

func (r *checkResults) writeKnown() {
	r.err = cmp.Or(r.err, atomic.WriteFile(r.flags.writeKnown, strings.NewReader(r.known.String())))
}

func (r *checkResults) tell(d props.Difference) {
	_, told := r.saved[d.Name]
	if r.flags.writeKnown != "" && !told {
		// Writing the file waits for the disk.
		fmt.Fprintf(r.text, "found: %s\n", d.Name)
	}
	r.save(d)
	switch c := d.Example; {
	case r.flags.writeKnown != "":
	case !told:
		fmt.Fprintf(r.text, "found: %s\n  %s\n  saved as %s\n", d.Name, c.Brief(), r.saved[d.Name])
	case d.Shrunk:
		fmt.Fprintf(r.text, "\n== %s\n\n%s\nIt breaks %s.\nSaved as %s\n\n", d.Name, c, strings.Join(d.Breaks, ", "), r.saved[d.Name])
	}
}

// save replaces what was saved of the difference before it shrank.
func (r *checkResults) save(d props.Difference) {
	if r.flags.writeKnown != "" {
		r.saved[d.Name] = r.flags.writeKnown
		r.known.Set(d)
		r.writeKnown()
		return
	}
	larger := r.saved[d.Name]
	path, err := d.Example.Save(r.flags.dir)
	if err != nil {
		r.err, r.saved[d.Name] = cmp.Or(r.err, err), cmp.Or(larger, "nothing")
		return
	}
	// A file that was there before the search is the user's.
	if r.saved[d.Name] = path; strings.HasSuffix(larger, ".json") && larger != path && larger != d.Example.File {
		r.err = cmp.Or(r.err, os.Remove(larger), os.Remove(strings.TrimSuffix(larger, ".json")+".m"))
	}
}

// end prints the summary. ended says why the search ended early, if it did.
func (r *checkResults) end(survey props.Survey, gaps *native.Gaps, ended error) error {
	for _, result := range survey.Results {
		switch {
		case result.Skipped != "":
			fmt.Fprintf(r.text, "%s: skipped, since %s\n", result.Name, result.Skipped)
		case result.Broken == 0:
			fmt.Fprintf(r.text, "%s: %d of %d programs met its precondition, and none broke it\n", result.Name, result.Exercised, survey.Judged)
		default:
			fmt.Fprintf(r.text, "%s: %d of %d programs met its precondition, and %d broke it\n", result.Name, result.Exercised, survey.Judged, result.Broken)
		}
	}
	fmt.Fprintln(r.text)
	if names := gaps.StandIns(); names != nil {
		fmt.Fprintf(r.text, "Not tested, as the harness stood in for them: %s\n", strings.Join(names, ", "))
	}
	if names := gaps.Lacking(); names != nil {
		fmt.Fprintf(r.text, "Not tested, as the runtime lacks them: %s\n", strings.Join(names, ", "))
	}
	r.listDifferences(survey, ended == nil)
	r.compareRuns(survey)
	if ended != nil {
		fmt.Fprintf(r.text, "The search ended early: %v.\n", ended)
	}
	fresh := len(survey.New())
	fmt.Fprintf(r.text, "%d distinct programs in %d runs, %d discarded; seed %d. Differences: %d new, %d known.\n",
		survey.Cases, survey.Runs, survey.Discarded, survey.Seed, fresh, len(survey.Differences)-fresh)
	if r.flags.json {
		r.err = cmp.Or(r.err, r.printJSON(survey, gaps, ended))
	}
	if r.err == nil && fresh+len(r.spread) > 0 && r.flags.writeKnown == "" {
		return errFound
	}
	return r.err
}

func (r *checkResults) listDifferences(survey props.Survey, complete bool) {
	for _, d := range survey.Differences {
		switch {
		case !d.Known && d.Shrunk:
			fmt.Fprintf(r.text, "new, in %d runs: %s (%s)\n", d.Programs, d.Name, r.saved[d.Name])
		case !d.Known:
			fmt.Fprintf(r.text, "new, in %d runs: %s (%s, not fully shrunk)\n", d.Programs, d.Name, r.saved[d.Name])
		case d.Programs > 0 || !complete:
		case r.flags.writeKnown != "" && r.known.Delete(d.Name):
			fmt.Fprintf(r.text, "gone, and taken out of the file: %s\n", d.Name)
			r.writeKnown()
		default:
			fmt.Fprintf(r.text, "gone, so delete its section: %s\n", d.Name)
		}
	}
}

// compareRuns records how often each difference showed, or else compares that with the file.
func (r *checkResults) compareRuns(survey props.Survey) {
	if survey.Cases == 0 {
		return
	}
	for _, d := range survey.Differences {
		if r.flags.writeKnown != "" {
			r.known.SetRuns(d.Name, d.Programs, survey.Cases)
		} else if usual, spread := r.known.HasSpread(d.Name, d.Programs, survey.Cases); spread {
			r.spread = append(r.spread, d.Name)
			fmt.Fprintf(r.text, "spread, to %d runs from about %d, so a new bug may look like it: %s\n", d.Programs, usual, d.Name)
		}
	}
	if r.flags.writeKnown != "" {
		r.writeKnown()
	}
}

func (r *checkResults) printJSON(survey props.Survey, gaps *native.Gaps, ended error) error {
	type invariant struct {
		Name      string `json:"name"`
		Exercised int    `json:"exercised"`
		Broken    int    `json:"broken"`
		Skipped   string `json:"skipped,omitzero"`
	}
	type difference struct {
		Name     string   `json:"name"`
		Known    bool     `json:"known"`
		Spread   bool     `json:"spread"`
		Runs     int      `json:"runs"`
		Shrunk   bool     `json:"shrunk"`
		Breaks   []string `json:"breaks,omitzero"`
		File     string   `json:"file,omitzero"`
		Source   string   `json:"source,omitzero"`
		Expected []string `json:"expected,omitzero"`
		Trace    []string `json:"trace,omitzero"`
	}
	results := struct {
		Seed        uint64       `json:"seed"`
		Programs    int          `json:"programs"`
		Runs        int          `json:"runs"`
		Discarded   int          `json:"discarded"`
		EndedEarly  bool         `json:"ended_early"`
		StandIns    []string     `json:"stand_ins"`
		Lacking     []string     `json:"lacking"`
		Invariants  []invariant  `json:"invariants"`
		Differences []difference `json:"differences"`
	}{
		Seed: survey.Seed, Programs: survey.Cases, Runs: survey.Runs, Discarded: survey.Discarded, EndedEarly: ended != nil,
		StandIns: append([]string{}, gaps.StandIns()...), Lacking: append([]string{}, gaps.Lacking()...), Differences: []difference{},
	}
	for _, result := range survey.Results {
		results.Invariants = append(results.Invariants, invariant(result))
	}
	for _, d := range survey.Differences {
		entry := difference{Name: d.Name, Known: d.Known, Spread: slices.Contains(r.spread, d.Name), Runs: d.Programs, Shrunk: d.Shrunk, Breaks: d.Breaks, File: r.saved[d.Name]}
		if d.Example != nil && !d.Known {
			entry.Source, entry.Expected, entry.Trace = d.Example.Program.Source(), d.Expected.Lines(), d.Example.Trace.Lines()
		}
		results.Differences = append(results.Differences, entry)
	}
	encoder := json.NewEncoder(r.con.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(results)
}
