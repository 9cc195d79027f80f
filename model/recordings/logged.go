package recordings

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Logged is one file of Objective-C, with the lines that its NSLog calls printed.
type Logged struct {
	Name, Source string
	ARC          bool
	Output       []string
	// Dies says that the program ended by a signal after that output.
	Dies bool
}

// AllLogged returns those programs by their topic: "classes", "lives", "throws"
// and "values" were generated, and "written" were not.
func AllLogged() map[string][]Logged {
	topics := map[string][]Logged{}
	for _, name := range must(fs.Glob(Files(), "logged/*.jsonl*")) {
		topic, _, _ := strings.Cut(path.Base(name), ".")
		for lines := json.NewDecoder(bytes.NewReader(must(model.ReadText(must(Files().Open(name)))))); lines.More(); {
			var program Logged
			topics[topic] = append(topics[topic], *must(&program, lines.Decode(&program)))
		}
	}
	return topics
}
