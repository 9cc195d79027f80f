package model

import (
	"cmp"
	"maps"
	"regexp"
	"strings"
	"sync"
)

// This file has what the printer knows of Apple's headers.

// foundationClasses are those that printed code takes from Foundation.h, even without an SDK.
var foundationClasses = wordSet("NSObject NSString NSMethodSignature NSInvocation")

// prototype is the type of a function or a method of the system's.
type prototype struct {
	result   Type
	params   []Type
	variadic bool
	// declaration is set for a function that a header without an SDK may lack.
	declaration string
}

func gives(result Type, params ...Type) prototype { return prototype{result: result, params: params} }

func (p prototype) andMore() prototype {
	p.variadic = true
	return p
}

func (p prototype) declaredAs(declaration string) prototype {
	p.declaration = declaration
	return p
}

// knownFunctions are the runtime's, and a few others.
var knownFunctions = sync.OnceValue(func() map[string]prototype {
	known := maps.Clone(otherFunctions)
	for _, f := range runtimeFunctions {
		known[f.Name] = f.prototype()
	}
	return known
})

// inEveryHeader are the runtime's functions that printed code takes from <objc/runtime.h>, even without an SDK.
var inEveryHeader = wordSet(`objc_getClass object_getClass object_setClass class_getSuperclass class_isMetaClass class_getName
	objc_allocateClassPair objc_registerClassPair sel_registerName sel_getName class_getInstanceMethod class_getClassMethod
	class_getMethodImplementation class_respondsToSelector class_addMethod class_replaceMethod method_getName
	method_getImplementation method_getTypeEncoding method_setImplementation method_exchangeImplementations
	imp_implementationWithBlock objc_getAssociatedObject objc_setAssociatedObject objc_msgSend _objc_msgForward`)

// runtimeTypes may be declared again. A function with a struct or a handler of the runtime's needs its real header.
var (
	runtimeTypes = []struct{ name, declaration string }{
		{"Ivar", "typedef struct objc_ivar *Ivar;\n"},
		{"objc_property_t", "typedef struct objc_property *objc_property_t;\n"},
		{"Protocol *", "@class Protocol;\n"},
	}
	needsRealHeader = regexp.MustCompile(`struct |attribute_t| objc_(set\w*(Hook|Handler|Exception)|addLoad|enumerateClasses)`).MatchString
)

func (f RuntimeFunction) prototype() prototype {
	p, spelled := gives(f.Result.printedType()), make([]string, len(f.Params))
	for i, param := range f.Params {
		p.params, spelled[i] = append(p.params, param.printedType()), param.Spelling
	}
	text := strings.ReplaceAll(cmp.Or(f.Result.Spelling, "void")+" "+f.Name, "* ", "*") + parameterList(spelled) + ";"
	if inEveryHeader[f.Name] || needsRealHeader(text) {
		return p
	}
	for _, t := range runtimeTypes {
		if strings.Contains(text, t.name) {
			p.declaration += t.declaration
		}
	}
	return p.declaredAs(p.declaration + text)
}

func (t CType) printedType() Type {
	switch s := t.Encoding.Scalar(); {
	case s != AnyScalar:
		return scalarType(s)
	case t.Encoding == methodDescription:
		return firstStructType
	}
	return t.Kind
}

// methodDescription is the one struct that the runtime gives, and so the first of every program.
const methodDescription Encoding = "{objc_method_description=:*}"

var otherFunctions = map[string]prototype{
	"NSLog":                gives(VoidType, ObjectType).andMore(),
	"NSClassFromString":    gives(ClassType, ObjectType),
	"NSSelectorFromString": gives(SelectorType, ObjectType),
	"NSStringFromClass":    gives(ObjectType, ClassType),
	"NSStringFromSelector": gives(ObjectType, SelectorType),
	"dispatch_once":        gives(VoidType, PointerType, BlockType),
	"strcmp":               gives(scalarType(Int32), CStringType, CStringType).declaredAs("int strcmp(const char *, const char *);"),
	"printf":               gives(scalarType(Int32), CStringType).andMore().declaredAs("int printf(const char *, ...);"),
	"snprintf":             gives(scalarType(Int32), PointerType, IntType, CStringType).andMore().declaredAs("int snprintf(char *, unsigned long, const char *, ...);"),
	"malloc":               gives(PointerType, IntType).declaredAs("void *malloc(unsigned long);"),
	"free":                 gives(VoidType, PointerType).declaredAs("void free(void *);"),
	"dlopen":               gives(PointerType, CStringType, IntType).declaredAs("void *dlopen(const char *, int);\n#define RTLD_NOW 0x2"),

	// These stand for what Objective-C has no way to say. Package source reads them back.
	"objcspec_opaque":  gives(VoidType, CStringType).declaredAs("void objcspec_opaque(const char *code);"),
	"objcspec_unknown": gives(PointerType).declaredAs("void *objcspec_unknown(void);"),
	"objcspec_return":  gives(VoidType).declaredAs("void objcspec_return(void);"),
	"objcspec_block":   gives(BlockType, IntType, BlockType).declaredAs("id objcspec_block(int number, id block);"),
	"objcspec_list":    gives(VoidType, CStringType, CStringType).declaredAs("void objcspec_list(const char *cls, const char *sel);"),
	"objcspec_start":   gives(VoidType, CStringType, ImpType).declaredAs("void objcspec_start(const char *thread, void (*body)(void));"),
	"objcspec_wait":    gives(VoidType, CStringType).declaredAs("void objcspec_wait(const char *thread);"),
}

// isRuntimeFunction reports whether a known function is declared in the runtime's headers.
var isRuntimeFunction = regexp.MustCompile(`^_?(objc|object|class|method|sel|imp|ivar|property|protocol)_`).MatchString

// knownMethod is a method of Foundation's, with who declares it when there is no SDK.
type knownMethod struct {
	prototype
	in methodOwner
}

type methodOwner uint8

const (
	inNoHeader     methodOwner = iota
	inRootInstance             // so any receiver may be sent it
	inRootClass
	inFoundation // a class of [foundationClasses] beside NSObject
)

var knownMethods = func() map[string]knownMethod {
	methods := map[string]knownMethod{}
	add := func(in methodOwner, selectors string, p prototype) {
		for selector := range strings.FieldsSeq(selectors) {
			methods[selector] = knownMethod{p, in}
		}
	}
	add(inRootClass, "load initialize", gives(VoidType))
	add(inRootClass, "alloc new", gives(ObjectType))
	add(inRootClass, "allocWithZone:", gives(ObjectType, PointerType))
	add(inRootClass, "isSubclassOfClass:", gives(BoolType, ClassType))
	add(inRootClass, "instancesRespondToSelector: resolveInstanceMethod: resolveClassMethod:", gives(BoolType, SelectorType))
	add(inRootClass, "instanceMethodForSelector:", gives(ImpType, SelectorType))
	add(inRootInstance, "init", gives(ObjectType))
	add(inRootInstance, "class superclass", gives(ClassType))
	add(inRootInstance, "isKindOfClass: isMemberOfClass:", gives(BoolType, ClassType))
	add(inRootInstance, "respondsToSelector:", gives(BoolType, SelectorType))
	add(inRootInstance, "methodForSelector:", gives(ImpType, SelectorType))
	add(inRootInstance, "performSelector: forwardingTargetForSelector: methodSignatureForSelector:", gives(ObjectType, SelectorType))
	add(inRootInstance, "forwardInvocation:", gives(VoidType, ObjectType))
	add(inRootInstance, "doesNotRecognizeSelector:", gives(VoidType, SelectorType))
	add(inNoHeader, "self description debugDescription copy mutableCopy retain autorelease", gives(ObjectType))
	add(inNoHeader, "release dealloc", gives(VoidType))
	add(inNoHeader, "hash retainCount", gives(IntType))
	add(inNoHeader, "isEqual: conformsToProtocol:", gives(BoolType, ObjectType))
	add(inNoHeader, "copyWithZone: mutableCopyWithZone:", gives(ObjectType, PointerType))
	add(inNoHeader, "instanceMethodSignatureForSelector:", gives(ObjectType, SelectorType))
	add(inNoHeader, "performSelector:withObject:", gives(ObjectType, SelectorType, ObjectType))
	add(inNoHeader, "performSelector:withObject:withObject:", gives(ObjectType, SelectorType, ObjectType, ObjectType))
	add(inNoHeader, "stringWithUTF8String:", gives(ObjectType, CStringType))
	add(inFoundation, "stringWithFormat:", gives(ObjectType, ObjectType).andMore())
	add(inFoundation, "stringByAppendingString:", gives(ObjectType, ObjectType))
	add(inFoundation, "hasPrefix: isEqualToString:", gives(BoolType, ObjectType))
	add(inFoundation, "UTF8String", gives(CStringType))
	add(inFoundation, "signatureWithObjCTypes:", gives(ObjectType, CStringType))
	add(inFoundation, "selector", gives(SelectorType))
	add(inFoundation, "setSelector:", gives(VoidType, SelectorType))
	add(inFoundation, "target", gives(ObjectType))
	add(inFoundation, "setTarget: invokeWithTarget:", gives(VoidType, ObjectType))
	add(inFoundation, "invoke", gives(VoidType))
	return methods
}()

// forbiddenByARC are the selectors that code may not name under ARC.
var forbiddenByARC = wordSet("retain release autorelease retainCount dealloc")

// isInitializer reports whether a selector is of ARC's init family.
var isInitializer = regexp.MustCompile(`^_*init([^a-z]|$)`).MatchString

// literalMethods are what the compiler sends for @1, @[a] and @{a: b}.
var literalMethods = map[string]string{
	"NSNumber":     numberMethods,
	"NSArray":      "+ (id)arrayWithObjects:(const id *)objects count:(unsigned long)count;\n",
	"NSDictionary": "+ (id)dictionaryWithObjects:(const id *)objects forKeys:(const id *)keys count:(unsigned long)count;\n",
}

// sdkPart is a part of Apple's SDK, whose declarations printed code must not
// repeat. Its guard holds where that part is absent, and for package source.
type sdkPart struct {
	has   func(name string) bool
	guard string
}

var sdkParts = []sdkPart{
	{
		regexp.MustCompile(`^k?(NS|CF)[A-Z]|^_?(objc|object|class|method|sel|imp|ivar|property|protocol|dispatch|os|pthread)_|^(str|mem)[a-z]{3,4}$|^(m|c|re)alloc$|^(as|sn?|f)?printf$|^(abort|exit|getenv|puts|u?sleep)$`).MatchString,
		"#if !defined(__OBJCSPEC__) && __has_include(<AppKit/AppKit.h>)\n#import <AppKit/AppKit.h>\n#elif defined(__OBJCSPEC__) || !defined(FOUNDATION_EXPORT)\n",
	},
	{
		regexp.MustCompile(`^k?(UI|CA|CG)[A-Z]`).MatchString,
		"#if !defined(__OBJCSPEC__) && __has_include(<UIKit/UIKit.h>)\n#import <UIKit/UIKit.h>\n#else\n",
	},
}
