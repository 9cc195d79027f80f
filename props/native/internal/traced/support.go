package traced

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/objcspec/objcspec/model"
)

//go:embed support
var support embed.FS

// supportText joins files of the support library. It cannot fail, as they are compiled in.
func supportText(names ...string) string {
	var texts []string
	for _, name := range names {
		text, _ := support.ReadFile("support/" + name)
		texts = append(texts, string(text))
	}
	return strings.Join(texts, "\n")
}

// headerText is [Header], with a prototype for each function of the runtime.
var headerText = sync.OnceValue(func() string {
	const place = "// The prototypes of the runtime's functions follow here.\n"
	var prototypes strings.Builder
	for _, f := range model.RuntimeFunctions() {
		if !f.CastToCall {
			prototypes.WriteString(prototype(f))
		}
	}
	return strings.Replace(supportText(Header), place, prototypes.String(), 1)
})

// essential functions are linked strongly, so that a link without the runtime fails.
var essential = []string{"class_getSuperclass", "class_isMetaClass", "class_addMethod", "class_createInstance", "class_getName", "objc_lookUpClass", "sel_getName", "sel_registerName"}

func prototype(f model.RuntimeFunction) string {
	params := []string{"void"}
	for i, param := range f.Params {
		params = append(params[:i], param.Spelling)
	}
	text := fmt.Sprintf("%s %s(%s)", f.Result.Spelling, f.Name, strings.Join(params, ", "))
	if !slices.Contains(essential, f.Name) {
		text = "OPTIONAL " + text
	}
	if f.Name == "class_createInstance" || f.Name == "object_copy" {
		text += " RETAINED"
	}
	return text + ";\n"
}

// supportFunctions are the names that stand before a parenthesis in the header.
var supportFunctions = sync.OnceValue(func() map[model.FunctionRef]bool {
	names := map[model.FunctionRef]bool{}
	for _, match := range regexp.MustCompile(`(\w+)\(`).FindAllStringSubmatch(headerText(), -1) {
		names[model.FunctionRef(match[1])] = true
	}
	return names
})

// needs lists the functions of the runtime that p names, and for which nothing stands in.
func needs(p model.Program) (names []string) {
	for node := range p.Nodes() {
		ref, _ := node.(model.FunctionRef)
		f, ofRuntime := model.RuntimeFunctionNamed(string(ref))
		if ofRuntime && !slices.Contains(names, f.Name) && !slices.Contains(alwaysThere, f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

// alwaysThere are the functions that the support library has if the runtime has not.
var alwaysThere = []string{
	"objc_msgSend", "_objc_msgForward", "objc_getMetaClass", "object_getClass", "object_getClassName", "sel_getUid", "class_getClassMethod",
	"method_getImplementation", "method_setImplementation", "method_exchangeImplementations", "objc_getAssociatedObject", "objc_setAssociatedObject",
}

// addSupport adds the support library's headers and sources, and returns the sources.
func (project *Project) addSupport() []string {
	project.add(Header, headerText())
	project.add("support.h", supportText("support.h"))
	// One translation unit has NSObject and its subclasses, so that no runtime meets a class before its superclass.
	return []string{project.add("trace.m", supportText("trace.m", "lacking.m", "changes.m", "lives.m", "system.m"))}
}
