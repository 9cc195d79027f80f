package macho

import (
	"errors"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// deferredCode implements [model.Deferred] for the arm64 images of an app.
type deferredCode struct {
	mutex  sync.Mutex
	code   arm64.Deferred
	images []*image
}

func (d *deferredCode) Read(number int) (model.DeferredCode, bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	code, class := d.code.Read(number)
	if code == nil {
		return model.DeferredCode{}, false
	}
	if err := invalid(class, code.Body); err != nil {
		return model.DeferredCode{Body: []model.Stmt{model.Opaque{Text: err.Error()}}}, true
	}
	return *code, true
}

// invalid stands in for the validation of the whole program, which came too early for this code.
func invalid(class string, body []model.Stmt) error {
	def := model.Constructor("function", body...)
	if class == model.Root {
		def = model.Category(class, "Any", model.Minus("method").Does(body...))
	} else if class != "" {
		def = model.Class(class, "", model.Minus("method").Does(body...))
	}
	return errors.Unwrap(model.App(def).Validate())
}

func (d *deferredCode) Exporter(name string) (string, *model.File) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	found, ok := d.code.Definition(name)
	if !ok {
		return "", nil
	}
	img := d.images[found.Binary]
	file := img.fileOf(img.memory.memberAt(found.Address))
	if found.Function != nil {
		file.Functions = []model.Function{*found.Function}
	} else {
		file.Variables = []model.Variable{*found.Variable}
		if invalid("", []model.Stmt{model.Do{Expr: found.Variable.Value}}) != nil {
			file.Variables[0].Value = model.Unknown{}
		}
	}
	return img.name, &file
}

// importedClasses stands in for the classes that deferred code names, which the System image must have from the start.
func importedClasses(images []*image) (classes []model.Def) {
	for _, img := range images {
		for _, name := range img.importedClasses {
			classes = append(classes, model.Def{Class: ClassName(name)})
		}
	}
	return classes
}
