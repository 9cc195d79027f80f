// Package page draws a launch, a list of hooks or an audit as one HTML page,
// which needs no network and no server.
package page

import (
	"embed"
	"html/template"
	"io"
	"regexp"
	"sync"
)

//go:embed *.html
var files embed.FS

// templates are parsed at the first use, so that other commands do not pay for them.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"hue": hue, "prose": prose}).ParseFS(files, "*.html"))
})

var codeSpan = regexp.MustCompile("`([^`]*)`")

// prose shows one of our own explanations, whose only markup is `code`.
func prose(text string) template.HTML {
	return template.HTML(codeSpan.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>"))
}

// frame is what every page has.
type frame struct {
	Title, Summary string
	Notes          []string
}

func write[View timeline | chains](w io.Writer, name string, view View) error {
	return templates().ExecuteTemplate(w, name, view)
}
