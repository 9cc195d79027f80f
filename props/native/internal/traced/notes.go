package traced

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Output is what a program printed: its trace, and what the notes among those lines say.
type Output struct {
	Trace   model.Trace
	Changes []model.Change
	// StandIns names what the support library did in the place of the runtime or of Foundation.
	StandIns []string
	// Lacking is what the program needs and the runtime has not. The program then did not start.
	Lacking string
}

// ReadOutput reads a program's standard output. After an error the trace is empty.
func ReadOutput(text string) (out Output, err error) {
	var lines []string
	for line := range strings.Lines(text) {
		// A program that dies can leave half a line.
		line, whole := strings.CutSuffix(line, "\n")
		if !whole || len(lines) > model.MaxEvents {
			break
		}
		if note, isNote := strings.CutPrefix(line, "#\t"); !isNote {
			lines = append(lines, line)
		} else if err := out.addNote(strings.Split(note, "\t"), len(lines)); err != nil {
			return Output{}, fmt.Errorf("the note %q: %w", note, err)
		}
	}
	out.Trace, err = model.ParseTrace(lines)
	return out, err
}

func (out *Output) addNote(fields []string, line int) error {
	switch {
	case len(fields) == 2 && fields[0] == "stand-in":
		out.StandIns = append(out.StandIns, fields[1])
	case len(fields) == 2 && fields[0] == "lacks":
		out.Lacking = fields[1]
	case len(fields) == 7 && fields[0] == "change":
		c := model.Change{Line: line, Entry: model.Entry{Class: fields[3]}}
		for c.Kind < model.ByExchanging && c.Kind.String() != fields[1] {
			c.Kind++
		}
		var errs [4]error
		c.Depth, errs[0] = strconv.Atoi(fields[2])
		c.Entry.Sel, errs[1] = model.ParseSelector(fields[4])
		c.Old, errs[2] = implNamed(fields[5])
		c.New, errs[3] = implNamed(fields[6])
		out.Changes = append(out.Changes, c)
		return errors.Join(errs[:]...)
	default:
		return errors.New("it has no known form")
	}
	return nil
}

// implNamed reads a name as a listing has it.
func implNamed(name string) (model.Impl, error) {
	if name == "" {
		return model.Impl{}, nil
	}
	listing, err := model.ParseTrace([]string{"list A -a: " + name})
	if err != nil {
		return model.Impl{}, err
	}
	return listing[0].Entries[0], nil
}
