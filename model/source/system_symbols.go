package source

import (
	"math"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// This file has what the reader knows of Apple's headers, on arm64.

var (
	rangeType = structOf("_NSRange", field{"location", sizeType}, field{"length", sizeType})
	pointType = structOf("CGPoint", field{"x", doubleType}, field{"y", doubleType})
	areaType  = structOf("CGSize", field{"width", doubleType}, field{"height", doubleType})
	rectType  = structOf("CGRect", field{"origin", pointType}, field{"size", areaType})

	descriptionType = structOf("objc_method_description", field{"name", selectorType}, field{"types", cStringType})
	attributeType   = structOf("", field{"name", cStringType}, field{"value", cStringType})
	superType       = structOf("objc_super", field{"receiver", objectType}, field{"super_class", classType})
)

func opaquePointer(kind model.Type, tag string) cType {
	return cType{kind: kind, encoded: model.Encoding("^{" + tag + "=}")}
}

// byWords makes a table with one entry for each word of each key.
func byWords[V any](groups map[string]V) map[string]V {
	table := map[string]V{}
	for words, value := range groups {
		for word := range strings.FieldsSeq(words) {
			table[word] = value
		}
	}
	return table
}

var systemTypes = byWords(map[string]cType{
	"id": objectType, "instancetype": instanceType, "Class": classType, "SEL": selectorType, "IMP": {kind: model.ImpType},
	"Method": opaquePointer(model.MethodType, "objc_method"), "Ivar": opaquePointer(model.PointerType, "objc_ivar"),
	"objc_property_t": opaquePointer(model.PointerType, "objc_property"), "dispatch_block_t": blockOf(functionOf(voidType)),
	"NSZone": {shape: undeclared, name: tagPrefix + "_NSZone"}, "CFTypeRef": pointerTo(voidType.qualified("const")),

	"BOOL":                       boolType,
	"int8_t SInt8":               charType,
	"uint8_t UInt8 Byte Boolean": scalarType(model.Uint8),
	"int16_t SInt16":             scalarType(model.Int16),
	"uint16_t UInt16 unichar":    scalarType(model.Uint16),
	"int32_t SInt32 OSStatus":    intType,
	"uint32_t UInt32":            scalarType(model.Uint32),
	"int64_t SInt64 NSInteger intptr_t ptrdiff_t ssize_t CFIndex dispatch_once_t NSComparisonResult": longType,
	"uint64_t UInt64 NSUInteger uintptr_t size_t objc_AssociationPolicy":                             sizeType,
	"CGFloat NSTimeInterval CFTimeInterval CFAbsoluteTime":                                           doubleType,

	"NSRange": rangeType, "CGPoint NSPoint": pointType, "CGSize NSSize": areaType, "CGRect NSRect": rectType,
	"va_list __builtin_va_list": vaListType, "objc_super": superType, "objc_property_attribute_t": attributeType,
})

var systemConstants = func() map[string]operand {
	integer := func(n int64, t cType) operand { return operand{expr: model.Number(n), typ: t} }
	double := func(f float64) operand { return operand{expr: model.Float(f), typ: doubleType} }
	zero := func(t cType) operand { return operand{expr: model.Struct{Type: t.encoded}, typ: t} }
	return byWords(map[string]operand{
		"nil Nil NULL nullptr":     {expr: model.Nil{}},
		"NO false FALSE __objc_no": integer(0, boolType),
		"YES true TRUE __objc_yes": integer(1, boolType),

		"OBJC_ASSOCIATION_ASSIGN OBJC_SYNC_SUCCESS EXIT_SUCCESS NSOrderedSame":         integer(0, intType),
		"OBJC_ASSOCIATION_RETAIN_NONATOMIC RTLD_LAZY EXIT_FAILURE NSOrderedDescending": integer(1, intType),
		"OBJC_SYNC_NOT_OWNING_THREAD_ERROR NSOrderedAscending":                         integer(-1, intType),
		"RTLD_NOW":                        integer(2, intType),
		"OBJC_ASSOCIATION_COPY_NONATOMIC": integer(3, intType),
		"OBJC_ASSOCIATION_RETAIN":         integer(0o1401, intType),
		"OBJC_ASSOCIATION_COPY":           integer(0o1403, intType),

		"CHAR_BIT": integer(8, intType), "UCHAR_MAX UINT8_MAX": integer(math.MaxUint8, intType), "USHRT_MAX UINT16_MAX": integer(math.MaxUint16, intType),
		"CHAR_MAX SCHAR_MAX INT8_MAX": integer(math.MaxInt8, intType), "CHAR_MIN SCHAR_MIN INT8_MIN": integer(math.MinInt8, intType),
		"SHRT_MAX INT16_MAX": integer(math.MaxInt16, intType), "SHRT_MIN INT16_MIN": integer(math.MinInt16, intType),
		"INT_MAX INT32_MAX": integer(math.MaxInt32, intType), "INT_MIN INT32_MIN": integer(math.MinInt32, intType),
		"UINT_MAX UINT32_MAX": integer(math.MaxUint32, scalarType(model.Uint32)),

		"LONG_MAX LLONG_MAX INT64_MAX NSIntegerMax NSNotFound":   integer(math.MaxInt64, longType),
		"LONG_MIN LLONG_MIN INT64_MIN NSIntegerMin":              integer(math.MinInt64, longType),
		"ULONG_MAX ULLONG_MAX UINT64_MAX SIZE_MAX NSUIntegerMax": integer(-1, sizeType),

		"M_PI": double(math.Pi), "M_PI_2": double(math.Pi / 2), "M_E": double(math.E), "DBL_MAX CGFLOAT_MAX": double(math.MaxFloat64),
		"INFINITY": double(math.Inf(1)), "NAN": double(math.NaN()),
		"CGPointZero": zero(pointType), "CGSizeZero": zero(areaType), "CGRectZero": zero(rectType),
	})
}()

// systemSymbols are shared by all files, and never change.
var systemSymbols = func() map[string]*symbol {
	symbols := map[string]*symbol{}
	for name, t := range systemTypes {
		symbols[name] = &symbol{kind: typeSymbol, typ: t, used: true}
	}
	for _, t := range []cType{rangeType, pointType, areaType, rectType, descriptionType, superType} {
		symbols[t.name] = &symbol{kind: typeSymbol, typ: t, used: true}
	}
	for name, constant := range systemConstants {
		symbols[name] = &symbol{kind: constantSymbol, value: constant.expr, typ: constant.typ, used: true}
	}
	return symbols
}()

// systemResults are the results of common methods that give no object.
var systemResults = byWords(map[string]cType{
	"count length hash retainCount indexOfObject: numberOfArguments unsignedIntegerValue unsignedLongValue unsignedLongLongValue": sizeType,
	"integerValue longValue longLongValue compare:": longType,
	"boolValue": boolType, "charValue": charType, "unsignedCharValue": scalarType(model.Uint8),
	"shortValue": scalarType(model.Int16), "unsignedShortValue characterAtIndex:": scalarType(model.Uint16),
	"intValue": intType, "unsignedIntValue": scalarType(model.Uint32), "floatValue": scalarType(model.Float32), "doubleValue": doubleType,
	"UTF8String cStringUsingEncoding: objCType": cStringType, "rangeOfString: rangeOfString:options: rangeValue": rangeType,
	"class superclass": classType, "alloc allocWithZone: new init self": instanceType,
})

// functionResults are those of the system's functions that a program need not declare.
var functionResults = func() map[string]cType {
	results := byWords(map[string]cType{
		"strlen strspn strcspn": sizeType, "labs llabs atol lround": longType,
		"strcmp strncmp strcasecmp memcmp printf snprintf sprintf vprintf vsnprintf vsprintf abs atoi toupper tolower": intType,
		"strcpy strncpy strcat strchr strrchr strstr strdup":                                                           cStringType,
		"malloc calloc realloc": pointerTo(voidType), "arc4random arc4random_uniform": scalarType(model.Uint32),
		"sqrt fabs floor ceil round trunc pow fmod fmin fmax": doubleType,
		"sqrtf fabsf floorf ceilf roundf":                     scalarType(model.Float32),
		"NSClassFromString":                                   classType, "NSSelectorFromString": selectorType,
	})
	for _, f := range model.RuntimeFunctions() {
		results[f.Name] = spelledType(f.Result)
	}
	return results
}()

func spelledType(t model.CType) cType {
	name, isList := strings.CutSuffix(t.Spelling, " *")
	switch s := systemSymbols[name]; {
	case t.Encoding.Scalar() != model.AnyScalar:
		return scalarType(t.Encoding.Scalar())
	case t.Kind == model.CStringType:
		return cStringType
	case s != nil && isList:
		return pointerTo(s.typ)
	case s != nil:
		return s.typ
	}
	return cType{kind: t.Kind}
}
