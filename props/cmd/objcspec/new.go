package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

func newCommand(con console) *cli.Command {
	t := hookTemplate{idiom: model.AddExchange}
	var format programFormat
	setSelector := func(text string) (err error) {
		if !strings.HasPrefix(text, "+") {
			text = "-" + strings.TrimPrefix(text, "-")
		}
		t.sel, err = model.ParseSelector(text)
		return err
	}
	setIdiom := func(name string) (err error) {
		t.idiom, err = model.ParseIdiom(name)
		return err
	}
	return &cli.Command{
		Name:  "new",
		Usage: "print a program with one hook, to edit and audit",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "class", Destination: &t.class, Usage: "the `class` to hook, such as UIViewController (required)"},
			&cli.StringFlag{Name: "inherited-from", Destination: &t.inheritedFrom, Usage: "the `superclass` that has the method, if the class only inherits it"},
			parsedFlag("sel", "the `selector` to hook, such as viewWillAppear:, with + before a class method's (required)", setSelector),
			parsedFlag("idiom", "the `idiom`: exchange, add-exchange, copy-exchange, set, replace or dynamic (default add-exchange)", setIdiom),
			format.flag(),
		},
		Action: func(_ context.Context, cmd *cli.Command) error {
			if _, err := arguments(cmd); err != nil {
				return err
			}
			switch {
			case t.class == "":
				return misuse(cmd, "-class is missing; name the class to hook, such as UIViewController")
			case t.sel.Name == "":
				return misuse(cmd, "-sel is missing; name the selector to hook, such as viewWillAppear:")
			}
			p, err := t.program()
			if err != nil {
				return err
			}
			if format.objc {
				printNotes(con, []string{"the hook takes ids and gives nothing; give it the hooked method's types before you ship it"})
			}
			return format.print(con, p)
		},
	}
}

// hookTemplate describes one hook on a method of a class that is not the user's.
type hookTemplate struct {
	class string
	sel   model.Selector
	idiom model.Idiom
	// inheritedFrom is the superclass that has the method, if class only inherits it.
	inheritedFrom string
}

// program is a small one to start from: a category installs the hook in +load, and main sends the message.
func (t hookTemplate) program() (model.Program, error) {
	switch {
	case t.sel == model.Load || t.sel == model.Initialize:
		return model.Program{}, fmt.Errorf("only the runtime sends %s; choose a method that the app or the system sends", t.sel)
	case t.inheritedFrom == t.class || t.class == model.Root && t.inheritedFrom != "":
		return model.Program{}, fmt.Errorf("%s cannot inherit from %s; name a superclass, or none", t.class, t.inheritedFrom)
	}
	hook := model.Selector{Side: t.sel.Side, Name: "sdk_" + t.sel.Name}
	install := model.Once{Body: []model.Stmt{model.Swizzle{Idiom: t.idiom, Class: t.class, Sel: t.sel, With: hook.Name}}}
	p := model.App(model.Category(t.class, "SDK", model.Load.Does(install), hook.Does(t.idiom.CallOn(hook.Name))))
	p = t.withHookedClass(p.WithMain(model.Send{To: t.class, Sel: t.sel}))
	// The place of a fault would be one in a file that the user has not seen.
	if fault, ok := errors.AsType[*model.Error](p.Validate()); ok {
		return model.Program{}, fault.Err
	}
	return p, nil
}

// withHookedClass leaves a class that the system has to package system, unless
// the user has said who has the method. Any other gets a stand-in in a library.
func (t hookTemplate) withHookedClass(p model.Program) model.Program {
	if objc4.System.Knows(t.class) && t.class != model.Root && t.inheritedFrom == "" {
		return objc4.System.Add(p)
	}
	var standIns []model.Def
	if owner := cmp.Or(t.inheritedFrom, t.class); owner != model.Root {
		standIns = append(standIns, model.Class(owner, model.Root, t.sel.Does()))
	} else if !model.RootImplements(t.sel) {
		standIns = append(standIns, model.Category(owner, objc4.SystemImage, t.sel.Does()))
	}
	if t.inheritedFrom != "" {
		standIns = append(standIns, model.Class(t.class, t.inheritedFrom))
	}
	p.Images[0].Links = []string{objc4.SystemImage}
	p.Images = append(p.Images, model.Image{Name: objc4.SystemImage, Kind: model.Library, Files: model.Files(standIns...)})
	return p
}
