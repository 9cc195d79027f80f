package model

import (
	"fmt"
	"strconv"
)

// Side tells class methods from instance methods.
type Side uint8

// The two sides are written "-" and "+".
const (
	InstanceSide Side = iota
	ClassSide
)

var sideNames = []string{"-", "+"}

func (s Side) String() string { return enumName(sideNames, s) }

// Selector is a method's name with its sign.
type Selector struct {
	Side Side
	Name string
}

// Plus is the selector of a class method.
func Plus(name string) Selector { return Selector{ClassSide, name} }

// Minus is the selector of an instance method.
func Minus(name string) Selector { return Selector{InstanceSide, name} }

// ParseSelector reads a selector with its sign, such as "-viewWillAppear:".
func ParseSelector(text string) (Selector, error) {
	if text == "" || text[0] != '+' && text[0] != '-' {
		return Selector{}, fmt.Errorf("selector %q has no sign; write %q for an instance method or %q for a class method", text, "-"+text, "+"+text)
	}
	sel := Minus(text[1:])
	if text[0] == '+' {
		sel.Side = ClassSide
	}
	return sel, checkSelectorName(sel.Name)
}

func (s Selector) String() string { return s.Side.String() + s.Name }

// Impl names an implementation as a trace does: +[Class(Category) selector],
// function(), or a block in either.
type Impl struct {
	Class    string
	Category string
	Sel      Selector
	// Function is set in place of the three fields above.
	Function string
	// Block is the number of a block in that method or function, or 0.
	Block int
}

// IsMethod reports whether i names a method, and not a function or a block.
func (i Impl) IsMethod() bool { return i.Function == "" && i.Block == 0 }

func (i Impl) String() string {
	var room [128]byte
	return string(i.appendTo(room[:0]))
}

func (i *Impl) appendTo(text []byte) []byte {
	if i.Block > 0 {
		text = appendAll(text, "block ", strconv.Itoa(i.Block), " in ")
	}
	switch {
	case i.Function != "":
		return appendAll(text, i.Function, "()")
	case i.Category != "":
		return appendAll(text, i.Sel.Side.String(), "[", i.Class, "(", i.Category, ") ", i.Sel.Name, "]")
	}
	return appendAll(text, i.Sel.Side.String(), "[", i.Class, " ", i.Sel.Name, "]")
}

func appendAll(text []byte, parts ...string) []byte {
	for _, part := range parts {
		text = append(text, part...)
	}
	return text
}

func ownerName(class, category string) string {
	if category == "" {
		return class
	}
	return class + "(" + category + ")"
}
