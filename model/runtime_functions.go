package model

import "slices"

// RuntimeFunction is a public function of Apple's runtime.
type RuntimeFunction struct {
	Name   string
	Result CType
	Params []CType
	// Swizzles tells that it changes a method, or the class of an object.
	Swizzles bool
	// CastToCall tells that it takes and gives whatever its caller casts it to, as objc_msgSend does.
	CastToCall bool
}

// CType is a type in a [RuntimeFunction].
type CType struct {
	// Spelling is the type in C.
	Spelling string
	Kind     Type
	Encoding Encoding
}

// RuntimeFunctions lists the functions of <objc/runtime.h> and its neighbours.
func RuntimeFunctions() []RuntimeFunction { return slices.Clone(runtimeFunctions) }

// RuntimeFunctionNamed finds one of [RuntimeFunctions].
func RuntimeFunctionNamed(name string) (f RuntimeFunction, found bool) {
	i, found := runtimeFunctionIndex[name]
	if found {
		f = runtimeFunctions[i]
	}
	return f, found
}

var runtimeFunctionIndex = func() map[string]int {
	index := make(map[string]int, len(runtimeFunctions))
	for i, f := range runtimeFunctions {
		index[f.Name] = i
	}
	return index
}()

var runtimeFunctions = func() []RuntimeFunction {
	pointer := func(spelling string, encoding Encoding) CType { return CType{spelling, PointerType, encoding} }
	var (
		void        = CType{"void", VoidType, "v"}
		id          = CType{"id", ObjectType, "@"}
		protocol    = CType{"Protocol *", ObjectType, "@"}
		block       = CType{"id", BlockType, "@"}
		class       = CType{"Class", ClassType, "#"}
		sel         = CType{"SEL", SelectorType, ":"}
		method      = CType{"Method", MethodType, "^{objc_method=}"}
		imp         = CType{"IMP", ImpType, "^?"}
		boolean     = CType{"BOOL", BoolType, "B"}
		integer     = CType{"int", IntType, "i"}
		unsigned    = CType{"unsigned int", IntType, "I"}
		small       = CType{"unsigned char", IntType, "C"}
		offset      = CType{"long", IntType, "q"}
		size        = CType{"unsigned long", IntType, "Q"}
		text        = CType{"const char *", CStringType, "r*"}
		buffer      = CType{"char *", CStringType, "*"}
		description = CType{"struct objc_method_description", Untyped, "{objc_method_description=:*}"}

		address      = pointer("void *", "^v")
		key          = pointer("const void *", "r^v")
		count        = pointer("unsigned int *", "^I")
		place        = pointer("id *", "^@")
		ivar         = pointer("Ivar", "^{objc_ivar=}")
		property     = pointer("objc_property_t", "^{objc_property=}")
		layout       = pointer("const unsigned char *", "r^C")
		attributes   = pointer("const objc_property_attribute_t *", "r^{?=**}")
		classes      = pointer("Class *", "^#")
		protocols    = pointer("Protocol *__unsafe_unretained *", "^@")
		properties   = pointer("objc_property_t *", "^^{objc_property}")
		descriptions = pointer("struct objc_method_description *", "^{objc_method_description=:*}")
		names        = pointer("const char **", "r^*")
	)
	row := func(result CType, name string, params ...CType) RuntimeFunction {
		return RuntimeFunction{Name: name, Result: result, Params: params}
	}
	swizzles := func(f RuntimeFunction) RuntimeFunction { f.Swizzles = true; return f }
	castToCall := func(name string) RuntimeFunction { return RuntimeFunction{Name: name, CastToCall: true} }
	return []RuntimeFunction{
		row(id, "object_copy", id, size),
		row(id, "object_dispose", id),
		row(class, "object_getClass", id),
		swizzles(row(class, "object_setClass", id, class)),
		row(boolean, "object_isClass", id),
		row(text, "object_getClassName", id),
		row(address, "object_getIndexedIvars", id),
		row(id, "object_getIvar", id, ivar),
		row(void, "object_setIvar", id, ivar, id),
		row(void, "object_setIvarWithStrongDefault", id, ivar, id),
		row(ivar, "object_setInstanceVariable", id, text, address),
		row(ivar, "object_setInstanceVariableWithStrongDefault", id, text, address),
		row(ivar, "object_getInstanceVariable", id, text, pointer("void **", "^^v")),

		row(class, "objc_getClass", text),
		row(class, "objc_getMetaClass", text),
		row(class, "objc_lookUpClass", text),
		row(class, "objc_getRequiredClass", text),
		row(class, "objc_getFutureClass", text),
		row(integer, "objc_getClassList", classes, integer),
		row(classes, "objc_copyClassList", count),
		row(void, "objc_enumerateClasses", key, text, protocol, class, block),
		row(names, "objc_copyImageNames", count),
		row(names, "objc_copyClassNamesForImage", text, count),

		row(text, "class_getName", class),
		row(text, "class_getImageName", class),
		row(boolean, "class_isMetaClass", class),
		row(class, "class_getSuperclass", class),
		row(class, "class_setSuperclass", class, class),
		row(integer, "class_getVersion", class),
		row(void, "class_setVersion", class, integer),
		row(size, "class_getInstanceSize", class),
		row(ivar, "class_getInstanceVariable", class, text),
		row(ivar, "class_getClassVariable", class, text),
		row(pointer("Ivar *", "^^{objc_ivar}"), "class_copyIvarList", class, count),
		row(method, "class_getInstanceMethod", class, sel),
		row(method, "class_getClassMethod", class, sel),
		row(imp, "class_getMethodImplementation", class, sel),
		row(imp, "class_getMethodImplementation_stret", class, sel),
		row(imp, "class_lookupMethod", class, sel),
		row(boolean, "class_respondsToSelector", class, sel),
		row(boolean, "class_respondsToMethod", class, sel),
		row(pointer("Method *", "^^{objc_method}"), "class_copyMethodList", class, count),
		row(boolean, "class_conformsToProtocol", class, protocol),
		row(protocols, "class_copyProtocolList", class, count),
		row(property, "class_getProperty", class, text),
		row(properties, "class_copyPropertyList", class, count),
		row(layout, "class_getIvarLayout", class),
		row(layout, "class_getWeakIvarLayout", class),
		row(void, "class_setIvarLayout", class, layout),
		row(void, "class_setWeakIvarLayout", class, layout),
		swizzles(row(boolean, "class_addMethod", class, sel, imp, text)),
		swizzles(row(imp, "class_replaceMethod", class, sel, imp, text)),
		row(boolean, "class_addIvar", class, text, size, small, text),
		row(boolean, "class_addProtocol", class, protocol),
		row(boolean, "class_addProperty", class, text, attributes, unsigned),
		row(void, "class_replaceProperty", class, text, attributes, unsigned),
		row(id, "class_createInstance", class, size),

		row(id, "objc_constructInstance", class, address),
		row(address, "objc_destructInstance", id),
		row(class, "objc_allocateClassPair", class, text, size),
		row(void, "objc_registerClassPair", class),
		row(class, "objc_duplicateClass", class, text, size),
		row(void, "objc_disposeClassPair", class),

		row(sel, "method_getName", method),
		row(imp, "method_getImplementation", method),
		row(text, "method_getTypeEncoding", method),
		row(unsigned, "method_getNumberOfArguments", method),
		row(buffer, "method_copyReturnType", method),
		row(buffer, "method_copyArgumentType", method, unsigned),
		row(void, "method_getReturnType", method, buffer, size),
		row(void, "method_getArgumentType", method, unsigned, buffer, size),
		row(descriptions, "method_getDescription", method),
		swizzles(row(imp, "method_setImplementation", method, imp)),
		swizzles(row(void, "method_exchangeImplementations", method, method)),

		row(text, "ivar_getName", ivar),
		row(text, "ivar_getTypeEncoding", ivar),
		row(offset, "ivar_getOffset", ivar),
		row(text, "property_getName", property),
		row(text, "property_getAttributes", property),
		row(pointer("objc_property_attribute_t *", "^{?=**}"), "property_copyAttributeList", property, count),
		row(buffer, "property_copyAttributeValue", property, text),

		row(protocol, "objc_getProtocol", text),
		row(protocols, "objc_copyProtocolList", count),
		row(protocol, "objc_allocateProtocol", text),
		row(void, "objc_registerProtocol", protocol),
		row(boolean, "protocol_conformsToProtocol", protocol, protocol),
		row(boolean, "protocol_isEqual", protocol, protocol),
		row(text, "protocol_getName", protocol),
		row(description, "protocol_getMethodDescription", protocol, sel, boolean, boolean),
		row(descriptions, "protocol_copyMethodDescriptionList", protocol, boolean, boolean, count),
		row(property, "protocol_getProperty", protocol, text, boolean, boolean),
		row(properties, "protocol_copyPropertyList", protocol, count),
		row(properties, "protocol_copyPropertyList2", protocol, count, boolean, boolean),
		row(protocols, "protocol_copyProtocolList", protocol, count),
		row(void, "protocol_addMethodDescription", protocol, sel, text, boolean, boolean),
		row(void, "protocol_addProtocol", protocol, protocol),
		row(void, "protocol_addProperty", protocol, text, attributes, unsigned, boolean, boolean),

		row(text, "sel_getName", sel),
		row(sel, "sel_registerName", text),
		row(sel, "sel_getUid", text),
		row(boolean, "sel_isEqual", sel, sel),
		row(boolean, "sel_isMapped", sel),
		row(imp, "imp_implementationWithBlock", block),
		row(id, "imp_getBlock", imp),
		row(boolean, "imp_removeBlock", imp),

		row(id, "objc_loadWeak", place),
		row(id, "objc_storeWeak", place, id),
		row(void, "objc_setAssociatedObject", id, key, id, size),
		row(id, "objc_getAssociatedObject", id, key),
		row(void, "objc_removeAssociatedObjects", id),
		row(id, "objc_retain", id),
		row(void, "objc_release", id),
		row(id, "objc_autorelease", id),
		row(address, "objc_autoreleasePoolPush"),
		row(void, "objc_autoreleasePoolPop", address),

		row(integer, "objc_sync_enter", id),
		row(integer, "objc_sync_exit", id),
		row(void, "objc_exception_throw", id),
		row(void, "objc_exception_rethrow"),
		row(id, "objc_begin_catch", address),
		row(void, "objc_end_catch"),
		row(void, "objc_terminate"),
		row(address, "objc_setExceptionPreprocessor", address),
		row(address, "objc_setExceptionMatcher", address),
		row(address, "objc_setUncaughtExceptionHandler", address),

		row(void, "objc_enumerationMutation", id),
		row(void, "objc_setEnumerationMutationHandler", address),
		row(void, "objc_setForwardHandler", address, address),
		row(void, "objc_setHook_getImageName", address, address),
		row(void, "objc_setHook_getClass", address, address),
		row(void, "objc_setHook_lazyClassNamer", address, address),
		row(void, "objc_addLoadImageFunc", address),

		castToCall("objc_msgSend"),
		castToCall("objc_msgSend_stret"),
		castToCall("objc_msgSend_fpret"),
		castToCall("objc_msgSendSuper"),
		castToCall("objc_msgSendSuper_stret"),
		castToCall("objc_msgSendSuper2"),
		castToCall("_objc_msgForward"),
		castToCall("_objc_msgForward_stret"),
		castToCall("method_invoke"),
		castToCall("method_invoke_stret"),
	}
}()
