package model

import "strings"

// GoString is [Program.Source]. Like the GoString of each part of a program, it
// is what %#v prints, and so what rapid shows of a value that it drew.
func (p Program) GoString() string { return "\n" + p.Source() }

// partSource prints some files without what a whole program would declare for them.
func partSource(files ...File) string {
	x := newExpansion(Program{Images: []Image{{Files: files}}})
	x.bodies()
	pr, img := &printer{symbols: newSymbols(x)}, &x.program.Images[0]
	codes := make([]string, len(files))
	pr.untilSettled(func() {
		for i := range img.Files {
			codes[i] = pr.fileCode(img, &img.Files[i])
		}
	})
	var interfaces headerParts
	placed := map[*printedClass]int{}
	for d := range img.Defs() {
		if class := pr.classes[d.Class]; d.IsClass() {
			pr.declareClass(&interfaces, placed, class)
		}
	}
	return interfaces[0].String() + interfaces[ownPart].String() + strings.Join(codes, "\n")
}

// methodSource prints a method, or with an empty selector only its body.
func methodSource(m Method) string {
	m.Origin = nil
	d := Category(Root, "Part", m)
	x := newExpansion(App(d))
	x.bodies()
	pr, file := &printer{symbols: newSymbols(x)}, &x.program.Images[0].Files[0]
	m = file.Defs[0].Methods[0]
	var text string
	pr.untilSettled(func() {
		pr.enter(file)
		if m.Sel.Name != "" {
			text = pr.method(&d, m, m.Sel)
			return
		}
		pr.bindSelf(&d, InstanceSide)
		pr.result, pr.defaultResult = pr.local(Untyped), Nil{}
		text = strings.Join(pr.statements(m.Body), "\n")
	})
	return text
}

func stmtSource(s Stmt) string { return methodSource(Method{Body: []Stmt{s}}) }
func exprSource(e Expr) string {
	return strings.TrimSuffix(strings.TrimPrefix(stmtSource(ReturnStmt{e}), "return "), ";")
}

// The GoString of each part is its Objective-C.

func (img Image) GoString() string {
	return "\n// " + manifestLine(img, "") + "\n" + partSource(img.Files...)
}
func (f File) GoString() string     { return "\n" + partSource(f) }
func (d Def) GoString() string      { return "\n" + partSource(File{Defs: []Def{d}}) }
func (f Function) GoString() string { return partSource(File{Functions: []Function{f}}) }
func (v Variable) GoString() string { return partSource(File{Variables: []Variable{v}}) }
func (t Thread) GoString() string   { return Function{Name: t.Name, Body: t.Body}.GoString() }
func (m Method) GoString() string   { return methodSource(m) }

func (s Do) GoString() string           { return stmtSource(s) }
func (s Declare) GoString() string      { return stmtSource(s) }
func (s Group) GoString() string        { return stmtSource(s) }
func (s If) GoString() string           { return stmtSource(s) }
func (s While) GoString() string        { return stmtSource(s) }
func (s ForIn) GoString() string        { return stmtSource(s) }
func (s Break) GoString() string        { return stmtSource(s) }
func (s Continue) GoString() string     { return stmtSource(s) }
func (s ReturnStmt) GoString() string   { return stmtSource(s) }
func (s Label) GoString() string        { return stmtSource(s) }
func (s Goto) GoString() string         { return stmtSource(s) }
func (s Opaque) GoString() string       { return stmtSource(s) }
func (s Try) GoString() string          { return stmtSource(s) }
func (s Throw) GoString() string        { return stmtSource(s) }
func (s Synchronized) GoString() string { return stmtSource(s) }
func (s Pool) GoString() string         { return stmtSource(s) }
func (s Send) GoString() string         { return stmtSource(s) }
func (s SendSelf) GoString() string     { return stmtSource(s) }
func (s SendSuper) GoString() string    { return stmtSource(s) }
func (s IfSelf) GoString() string       { return stmtSource(s) }
func (s Once) GoString() string         { return stmtSource(s) }
func (s Swizzle) GoString() string      { return stmtSource(s) }
func (s Original) GoString() string     { return stmtSource(s) }
func (s Dlopen) GoString() string       { return stmtSource(s) }
func (s List) GoString() string         { return stmtSource(s) }
func (s Start) GoString() string        { return stmtSource(s) }
func (s Wait) GoString() string         { return stmtSource(s) }

func (e Nil) GoString() string          { return exprSource(e) }
func (e String) GoString() string       { return exprSource(e) }
func (e SelectorRef) GoString() string  { return exprSource(e) }
func (e ClassRef) GoString() string     { return exprSource(e) }
func (e Member) GoString() string       { return exprSource(e) }
func (e Index) GoString() string        { return exprSource(e) }
func (e AddressOf) GoString() string    { return exprSource(e) }
func (e Deref) GoString() string        { return exprSource(e) }
func (e Assign) GoString() string       { return exprSource(e) }
func (e Not) GoString() string          { return exprSource(e) }
func (e Binary) GoString() string       { return exprSource(e) }
func (e Conditional) GoString() string  { return exprSource(e) }
func (e Message) GoString() string      { return exprSource(e) }
func (e FunctionCall) GoString() string { return exprSource(e) }
func (e Block) GoString() string        { return exprSource(e) }
func (e Collection) GoString() string   { return exprSource(e) }
func (e Unknown) GoString() string      { return exprSource(e) }
func (e Convert) GoString() string      { return exprSource(e) }
func (e Box) GoString() string          { return exprSource(e) }
func (e Struct) GoString() string       { return exprSource(e) }
func (e Field) GoString() string        { return exprSource(e) }
func (e ProtocolRef) GoString() string  { return exprSource(e) }
func (e CString) GoString() string      { return quoteC(string(e)) }
