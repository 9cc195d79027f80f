package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// passing is how a value travels in a call. Two types that travel differently cannot stand for each other.
type passing string

const (
	anyPassing passing = ""
	noValue    passing = "nothing"
	inInteger  passing = "an integer or a pointer"
	inFloat    passing = "a floating-point number"
	inStruct   passing = "a struct"
)

func (p passing) differsFrom(other passing) bool {
	return p != anyPassing && other != anyPassing && p != other
}

func passingOf(e model.Encoding) passing {
	switch e = e.Unqualified(); {
	case e == model.UnknownEncoding || e == "":
		return anyPassing
	case e == "v":
		return noValue
	case e.IsStruct():
		return inStruct
	case e.Scalar().IsFloating():
		return inFloat
	}
	return inInteger
}

func passingOfKind(kind objc4.TypeKind) passing {
	switch kind {
	case objc4.UnknownKind, objc4.NumberKind:
		return anyPassing
	case objc4.VoidKind:
		return noValue
	case objc4.StructKind:
		return inStruct
	default:
		return inInteger
	}
}

// signature is a method's result and parameters, without self and _cmd.
type signature struct {
	result passing
	// hasResult is known also where the result's passing is not.
	hasResult bool
	params    []passing
}

func signatureOf(parts []model.Encoding) signature {
	s := signature{result: passingOf(parts[0])}
	s.hasResult = s.result != noValue && s.result != anyPassing
	for _, part := range parts[min(3, len(parts)):] {
		s.params = append(s.params, passingOf(part))
	}
	return s
}

// encodingsOf lists the result and the parameters of written code, or nothing if they are not known.
func (j *Judge) encodingsOf(code *model.Imp) []model.Encoding {
	r := j.outline.Of(code)
	switch {
	case r == nil:
	case code.Name.Block > 0:
		return blockOf(code, r).Signature.Parts()
	case r.Kind == outline.Method:
		return r.Def.Methods[r.Index].Signature.Parts()
	case r.Kind == outline.Function:
		return r.File.Functions[r.Index].Signature.Parts()
	}
	return nil
}

// wantedBy is the signature of the hooked method, as its text or Apple's headers have it.
func (l *launch) wantedBy(in *install) (signature, bool) {
	if parts := l.encodingsOf(in.original); len(parts) > 0 {
		return signatureOf(parts), true
	}
	var declared []objc4.SystemMethod
	for class := in.target.Class; class != "" && declared == nil; class = l.superOf(class) {
		if m, found := objc4.System.Lookup(class, in.target.Sel); found {
			declared = append(declared, m)
		}
	}
	if declared == nil && (l.isChosenAtRunTime(in.target.Class) || l.assumed[in.original]) {
		declared = slices.DeleteFunc(objc4.System.Declarations(in.target.Sel.Name), func(m objc4.SystemMethod) bool { return !m.OfProtocol || len(m.Params()) < 2 })
	}
	if len(declared) == 0 || slices.ContainsFunc(declared, func(m objc4.SystemMethod) bool { return m.Result() != declared[0].Result() }) {
		return signature{}, false
	}
	result := declared[0].Result()
	s := signature{result: passingOfKind(result), hasResult: result != objc4.VoidKind && result != objc4.UnknownKind}
	for _, kind := range declared[0].Params() {
		s.params = append(s.params, passingOfKind(kind))
	}
	return s, true
}

// judgeSignatures holds each hook to the types of the method that it hooks.
func (l *launch) judgeSignatures() {
	for _, in := range l.all {
		if in.resolved || in.original == nil && !l.Delegates[in.target.Class] {
			continue
		}
		fit, known := l.fits[fitKey{in.hook.Name, in.hook.File, in.target}]
		if !known {
			fit = l.misfitOf(in)
			l.fits[fitKey{in.hook.Name, in.hook.File, in.target}] = fit
		}
		if fit != (misfit{}) {
			l.tellMisfit(in, in.step, fit)
		}
	}
}

type fitKey struct {
	hook   model.Impl
	file   string
	target model.Entry
}

// misfit is what is wrong with a hook's signature, and how to mend it.
type misfit struct{ fault, fix string }

func (l *launch) misfitOf(in *install) misfit {
	parts, arity := l.encodingsOf(in.hook), strings.Count(in.target.Sel.Name, ":")
	if len(parts) == 0 {
		return misfit{}
	}
	has, params := signatureOf(parts), paramsOf(in.hook, l.outline.Of(in.hook))
	switch isBlock := in.hook.Name.Block > 0; {
	case len(in.hook.Body) == 0 || slices.ContainsFunc(params, func(p model.Param) bool { return p.Type == model.VaListType }):
		has.params = nil // It reads no argument, or stands for any.
	case isBlock && arity > 0 && len(has.params) == arity+1 && parts[3] == ":":
		return misfit{"takes a SEL after self, but a block gets no _cmd, so its arguments are shifted", "remove the SEL parameter"}
	case !isBlock && arity > 0 && len(parts) == arity+2 && parts[2] != ":" && parts[2] != model.UnknownEncoding:
		return misfit{"takes no _cmd after self, so its arguments are shifted", "add the parameter SEL _cmd after self"}
	}
	wants, known := l.wantedBy(in)
	switch {
	case !known:
		return misfit{}
	case len(in.hook.Body) > 0 && model.GivesUp(in.hook.Body[len(in.hook.Body)-1]):
		return misfit{}
	case has.result == noValue && wants.hasResult:
		return misfit{"returns nothing, so the caller gets garbage for a result", "return what the original returns"}
	case wants.result != noValue && has.result.differsFrom(wants.result):
		return misfit{fmt.Sprintf("returns %s, where the caller expects %s", has.result, wants.result), "give the hook the method's result type"}
	}
	for i := range min(len(has.params), len(wants.params)) {
		if has.params[i].differsFrom(wants.params[i]) {
			return misfit{fmt.Sprintf("takes %s as argument %d, where the caller passes %s", has.params[i], i+1, wants.params[i]), "give the hook the method's parameter types"}
		}
	}
	return misfit{}
}

func (l *launch) tellMisfit(in *install, step int, m misfit) {
	s := l.about(report.WrongSignature, in, step)
	s.Message, s.Fix, s.Ifs = fmt.Sprintf("%s hooks %s, and %s", in.hook.Name, spoken(in.target), m.fault), m.fix, nil
	s.Cause, s.IsInText = s.ID(), true
	// A general swizzler picks its hook by the method's types, which the model may not have had.
	if branch := l.branchBefore(in.step); branch != model.None && l.lastBefore(branch, l.asksForTypes(in)) != model.None {
		return
	}
	l.tell(s)
}

// asksForTypes counts method_getTypeEncoding, which every swizzle calls, only for the hooked method itself.
func (l *launch) asksForTypes(in *install) func(*model.Step) bool {
	return func(s *model.Step) bool {
		if s.Kind == model.StepCall && s.Name == "method_getTypeEncoding" {
			return len(s.Args) > 0 && s.Args[0].Text == in.target.Sel.Name
		}
		return (s.Kind == model.StepCall || s.Kind == model.StepUnknown || s.Kind == model.StepMessage) && slices.Contains(typeQuestions, s.Name)
	}
}

var typeQuestions = strings.Fields(`method_getNumberOfArguments method_getReturnType method_copyReturnType method_getArgumentType
	method_copyArgumentType methodSignatureForSelector: instanceMethodSignatureForSelector: signatureWithObjCTypes:`)
