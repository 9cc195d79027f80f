package recordings

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

// Parse reads the source, with ARC or without, as it was compiled.
func (r Logged) Parse() model.Program {
	memory := model.Manual
	if r.ARC {
		memory = model.ARC
	}
	return must(source.Read(r.Name+".m", strings.NewReader("#pragma objcspec memory "+memory.String()+"\n"+r.Source)))[0].Program
}
