package manual_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestThePageOfGuessesHasEveryRow(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Guesses

A *fact* is the program's text, a rule of the runtime, or what is known of [the system's classes](system.md#the-systems-classes). Everything else is a *guess*.
The log marks each step that took one, and ` + "`run -why`" + ` shows it. If a fault depends on a guess, the [audit](audit.md) gives only a warning that says "if".
Two limits: guesses about which files to read mark no step, and most guesses of the readers do not turn a finding into a warning.
`)
	named := map[string]bool{}
	for _, part := range []struct {
		title   string
		guesses []*model.Guess
	}{
		{"Running", objc4.Guesses()},
		{"Reading source", source.Guesses()},
		{"Reading binaries", macho.Guesses()},
		{"Auditing", audit.Guesses()},
	} {
		rows := [][]string{{"guess", "what is assumed"}}
		for _, g := range part.guesses {
			assert.Regexp(t, `^[a-z0-9]+(-[a-z0-9]+)*$`, g.Name)
			assert.False(t, named[g.Name], "two guesses are named %s", g.Name)
			assert.True(t, strings.HasSuffix(g.Sentence, "."), g.Name)
			named[g.Name], rows = true, append(rows, []string{"`" + g.Name + "`", g.Sentence})
		}
		assert.NotEmpty(t, part.guesses, part.title)
		page.WriteString("\n## " + part.title + "\n\n" + manual.Table(rows...))
	}
	suite.Page(t, "docs/guesses.md", page.String())
}
