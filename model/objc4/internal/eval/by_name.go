package eval

// RuntimeFunction is the runtime's function of that name, or nil.
func RuntimeFunction(name string) *Code { return functions[name] }
