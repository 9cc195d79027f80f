package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Ivar is an instance variable of one class. A subclass may have another of the same name.
type Ivar struct {
	model.Ivar
	Class  *Class
	Offset int
}

// IsValue marks a [Value].
func (*Ivar) IsValue() {}

// wordSize is that of a pointer, and so of the isa with which each object begins.
const wordSize = 8

// layOut puts an instance variable at the end of the class's instances.
func (c *Class) layOut(declared model.Ivar, size, alignment int) {
	offset := roundUp(c.instanceSize, alignment)
	c.lists().ivars = append(c.Ivars(), &Ivar{declared, c, offset})
	c.instanceSize = offset + size
}

// layOutIvars begins where the superclass's end. One of a size that is not known takes a word.
func (c *Class) layOutIvars(ivars []model.Ivar) {
	if c.Superclass == nil && len(ivars) > 0 {
		c.instanceSize = 0 // A root class declares its isa itself.
	}
	for _, declared := range ivars {
		size, alignment := declared.Encoding.Layout()
		if alignment == 0 {
			size, alignment = wordSize, wordSize
		}
		c.layOut(declared, size, alignment)
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// InstanceSize is rounded up to whole words.
func (c *Class) InstanceSize() int { return roundUp(c.instanceSize, wordSize) }

// AddIvar works only before the class is registered, and refuses only the class's own names.
func (c *Class) AddIvar(declared model.Ivar, size, alignment int) bool {
	if !c.constructing || c.ownIvar(declared.Name) != nil {
		return false
	}
	c.layOut(declared, size, alignment)
	return true
}

// GetInstanceVariable finds the nearest of a name.
func (c *Class) GetInstanceVariable(name string) *Ivar {
	for ; c != nil; c = c.Superclass {
		if ivar := c.ownIvar(name); ivar != nil {
			return ivar
		}
	}
	return nil
}

func (c *Class) ownIvar(name string) *Ivar {
	if i := slices.IndexFunc(c.Ivars(), func(ivar *Ivar) bool { return ivar.Name == name }); i >= 0 {
		return c.Ivars()[i]
	}
	return nil
}
