package objc4

import (
	"context"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/shims"
)

// Classes runs p as [Run] does, and returns a copy of the isa and superclass
// pointers along which its messages were looked up.
func Classes(ctx context.Context, p model.Program) (model.ClassTable, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	machine := eval.New(ctx, p, eval.Options{}, shims.New)
	if err := machine.Run(); err != nil {
		return nil, err
	}
	table, copies := model.ClassTable{}, classCopies{}
	for c := range machine.NamedClasses {
		table[c.Name] = copies.of(c)
	}
	return table, nil
}

// classCopies copies each class once, so that the copies have the same cycles.
type classCopies map[*eval.Class]*model.ClassObject

func (copies classCopies) of(c *eval.Class) *model.ClassObject {
	if c != nil && copies[c] == nil {
		made := &model.ClassObject{Name: c.Name, Meta: c.Side == model.ClassSide}
		copies[c] = made
		made.ISA, made.Superclass = copies.of(c.ISA), copies.of(c.Superclass)
	}
	return copies[c]
}
