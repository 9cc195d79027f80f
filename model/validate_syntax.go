package model

import (
	"errors"
	"fmt"
)

func (v *validator) checkFiles() error {
	for i, img := range v.program.Images {
		for f := range img.Files {
			if err := v.checkFile(&img.Files[f]); err != nil {
				return atIndex("images", i, atIndex("files", f, err))
			}
		}
	}
	return nil
}

func (v *validator) checkFile(file *File) error {
	if file.Source != "" {
		return at("source", errors.New("this Objective-C has not been parsed; read the program with package source"))
	}
	if file.Memory > Manual {
		return at("memory", errors.New("unknown memory management; use NeverFreed, ARC or Manual"))
	}
	for i, f := range file.Functions {
		if err := firstError(checkIdentifier("function", f.Name), v.checkBody("body", f.Body, scope{})); err != nil {
			return atIndex("functions", i, err)
		}
	}
	for i, variable := range file.Variables {
		if variable.Value == nil {
			continue
		}
		if err := v.checkSyntax(variable.Value, scope{}); err != nil {
			return atIndex("variables", i, err)
		}
	}
	return firstError(at("name", checkLabel(file.Name)), at("library", checkLabel(file.Library)))
}

// checkSyntax is for the statements and expressions that are not shorthand.
func (v *validator) checkSyntax(node Node, in scope) error {
	if in.depth >= MaxSyntaxDepth {
		return fmt.Errorf("code is nested past the limit of %d; move some into a function", MaxSyntaxDepth)
	}
	err := in.checkNode(node)
	in.depth++
	bodies := 0
	EachChild(node, func(body []Stmt) {
		inner := in
		if try, isTry := node.(Try); isTry && 0 < bodies && bodies <= len(try.Catches) {
			inner.inCatch = true
		}
		if bodies++; err == nil {
			err = v.checkBody("body", body, inner)
		}
	}, func(e Expr) {
		if err == nil {
			err = v.checkSyntax(e, in)
		}
	})
	return err
}

func (in scope) checkNode(node Node) error {
	switch n := node.(type) {
	case nil:
		return errors.New("nil is no statement; use a value such as Send{…}")
	case Message:
		if n.Receiver == nil && in.class == Root {
			return errors.New("NSObject has no superclass; send to self, or move the method to a subclass")
		}
		if n.Receiver == nil {
			return in.needMethod("super")
		}
	case FunctionCall:
		if n.Function == nil {
			return errors.New("a call has no function; give it one, or use CallOf")
		}
	case Binary:
		if n.Op > ShiftRight {
			return errors.New("unknown operator; use one of the constants")
		}
		return checkScalar(n.In)
	case Throw:
		if n.Value == nil && !in.inCatch {
			return errors.New("a @throw without a value is in no @catch; give it one")
		}
	case Convert:
		return checkScalar(n.To)
	case Box:
		return checkScalar(n.Type)
	case Declare:
		return checkOwnership(n.Ownership)
	case ForIn:
		return checkOwnership(n.Ownership)
	case Field:
		if n.Index < 0 {
			return errors.New("a field's index is negative; count from 0")
		}
	case Collection:
		if n.Length > MaxArrayLength {
			return fmt.Errorf("an array is past the limit of %d elements; shorten it", MaxArrayLength)
		}
	case *Send, *SendSelf, *SendSuper, *IfSelf, *Once, *Swizzle, *Original, *Dlopen, *List, *Start, *Wait:
		return fmt.Errorf("%T is no statement; use a value such as Send{…}", n)
	default:
	}
	return nil
}

func checkScalar(s Scalar) error {
	if s > Float64 {
		return errors.New("unknown scalar type; use one of the constants")
	}
	return nil
}

func checkOwnership(o Ownership) error {
	if o > Autoreleasing {
		return errors.New("unknown ownership; use one of the constants")
	}
	return nil
}
