package traced

import (
	"maps"
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
)

// supportClasses are the system's classes that the support library has.
var supportClasses = map[string]bool{model.Root: true, "NSString": true, "NSMethodSignature": true, "NSInvocation": true}

// withStandIns replaces what p needs of a system that is not there. A system
// class becomes a silent one, and any other function, variable or literal is null.
// It returns which images are silent, and the names of what it replaced.
func withStandIns(p model.Program) (_ model.Program, silent []bool, names []string) {
	replaced := map[string]bool{}
	defined := maps.Clone(supportFunctions())
	for file := range p.Files() {
		for _, f := range file.Functions {
			defined[model.FunctionRef(f.Name)] = true
		}
	}
	p = model.Rewriter{Expr: func(expr model.Expr) model.Expr {
		switch e := expr.(type) {
		case model.FunctionRef:
			if !defined[e] {
				replaced[string(e)+"()"] = true
				return model.Unknown{}
			}
		case model.FunctionCall:
			if unknown, ok := e.Function.(model.Unknown); ok {
				return model.Unknown{Operands: slices.Concat(unknown.Operands, e.Args)}
			}
		case model.Box:
			replaced["boxed values"] = true
			return model.Unknown{Operands: []model.Expr{e.Of}}
		case model.Collection:
			if e.Kind != model.CArray {
				replaced["array and dictionary literals"] = true
				return model.Unknown{Operands: e.Elements}
			}
		default:
		}
		return expr
	}}.Program(p)
	defineExterns(p, replaced)
	return p, silenceSystem(p, replaced), slices.Sorted(maps.Keys(replaced))
}

// defineExterns gives each file a static for the variables that it names and that nothing defines.
func defineExterns(p model.Program, replaced map[string]bool) {
	globals := map[string]bool{string(model.SelfVar): true, string(model.CmdVar): true}
	for file := range p.Files() {
		for _, v := range file.Variables {
			globals[v.Name] = globals[v.Name] || !v.Static
		}
	}
	for file := range p.Files() {
		var named []string
		own := map[string]bool{}
		// A renaming meets both the declarations and the uses of variables. Only the uses are nodes.
		alone := programOf(*file)
		mentions := map[string]int{}
		model.Renaming{Variable: func(name string) string { mentions[name]++; return name }}.Program(alone)
		for node := range alone.Nodes() {
			if v, ok := node.(model.Var); ok {
				mentions[string(v)]--
				named = append(named, string(v))
			}
		}
		for _, name := range named {
			if mentions[name] == 0 && !globals[name] && !own[name] {
				own[name], replaced[name] = true, true
				file.Variables = append(file.Variables, model.Variable{Name: name, Static: true})
			}
		}
	}
}

// silenceSystem makes ordinary libraries of the system's images.
func silenceSystem(p model.Program, replaced map[string]bool) (silent []bool) {
	app := &p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })]
	assumed := sync.OnceValue(func() []string { return assumedSelectors(p) })
	for i := range p.Images {
		img := &p.Images[i]
		if silent = append(silent, img.System); !img.System {
			continue
		}
		img.System, app.Links = false, append(app.Links, img.Name)
		for f := range img.Files {
			img.Files[f].Defs = slices.DeleteFunc(img.Files[f].Defs, func(d model.Def) bool { return d.IsClass() && supportClasses[d.Class] })
		}
		for d := range img.Defs() {
			replaced[d.Class] = true
			if d.IsClass() && d.Superclass() == model.Root {
				addMissing(d, assumed())
			}
		}
	}
	return silent
}

// assumedSelectors are those that a system class may have without declaring
// them: the ones that the program sends to super, or names and does not implement.
func assumedSelectors(p model.Program) []string {
	implemented, assumed := map[string]bool{}, map[string]bool{}
	for d := range p.Defs() {
		for _, m := range d.Methods {
			implemented[m.Sel.Name] = true
		}
	}
	for node := range p.Longhand().Nodes() {
		if m, ok := node.(model.Message); ok && (m.Receiver == nil || !implemented[m.Sel]) {
			assumed[m.Sel] = true
		} else if sel, ok := node.(model.SelectorRef); ok && !implemented[string(sel)] {
			assumed[string(sel)] = true
		}
	}
	return slices.Sorted(maps.Keys(assumed))
}

func addMissing(d *model.Def, selectors []string) {
	declared := *d
	for _, name := range selectors {
		for _, sel := range []model.Selector{model.Plus(name), model.Minus(name)} {
			if !declared.Implements(sel) && !model.RootImplements(model.Plus(name)) && !model.RootImplements(model.Minus(name)) {
				d.Methods = append(d.Methods, sel.Does())
			}
		}
	}
}
