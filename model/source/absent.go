package source

import (
	"embed"
	"path"
)

//go:embed absent
var absentHeaders embed.FS

// standInHeader is for a published library whose macros must be known to read its callers. It is nil for any other name.
func standInHeader(name string) *textFile {
	name = path.Base(name)
	text, err := absentHeaders.ReadFile("absent/" + name)
	if err != nil {
		return nil
	}
	file := &textFile{name: "stand-in for " + name, path: "stand-in for " + name, text: string(text)}
	file.tokens = lexHeader(file)
	return file
}
