package shims

import (
	"path"
	"strings"

	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// dlopen follows its manual page. What it does to an image is in package rules.
func init() {
	functions.Define(map[string]function{"dlopen": known(0).Gives(dlopenPath), "dlsym": known(1).Gives(dlsym)})
}

// dlsym finds only the runtime's functions, whatever the handle.
func dlsym(rt *runtime, a arguments) value {
	if function := eval.RuntimeFunction(a.Text(1)); function != nil {
		return function
	}
	return rt.CallUnknown("dlsym", nil, a)
}

// noLoad is RTLD_NOLOAD.
const noLoad = number(0x10)

// dlopenPath finds an image by its name, or by the last part of a path.
func dlopenPath(rt *runtime, a arguments) value {
	base := path.Base(a.Text(0))
	mode, _ := eval.NumberOf(a.At(1))
	for _, name := range []string{a.Text(0), base, strings.TrimSuffix(base, path.Ext(base))} {
		if img := rt.Library(name); img != nil {
			if mode&noLoad != 0 && !img.IsMapped() {
				return nil
			}
			rt.Dlopen(img)
			return eval.Boolean(!img.Missing)
		}
	}
	return rt.CallUnknown("dlopen", nil, a)
}
