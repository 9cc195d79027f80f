package system

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// privateClass is a class that no header declares.
type privateClass struct{ super, methods string }

// privateClasses are the concrete classes of Foundation's class clusters. Each has the primitive
// methods of its cluster, as Apple's documents require; the names and the other methods are
// those that public crash logs show. It may override more.
var privateClasses = map[string]privateClass{
	"__NSArray0":             {"NSArray", "count objectAtIndex:"},
	"__NSSingleObjectArrayI": {"NSArray", "count objectAtIndex:"},
	"__NSArrayI":             {"NSArray", "count objectAtIndex: objectAtIndexedSubscript:"},
	"__NSArrayM": {"NSMutableArray", `count objectAtIndex: objectAtIndexedSubscript: addObject: insertObject:atIndex: removeLastObject
		removeObjectAtIndex: removeAllObjects removeObjectsInRange: replaceObjectAtIndex:withObject: setObject:atIndexedSubscript:`},
	"__NSPlaceholderArray": {"NSMutableArray", "init initWithCapacity: initWithObjects:count:"},

	"__NSDictionary0":            {"NSDictionary", "count objectForKey: keyEnumerator"},
	"__NSSingleEntryDictionaryI": {"NSDictionary", "count objectForKey: keyEnumerator"},
	"__NSDictionaryI":            {"NSDictionary", "count objectForKey: keyEnumerator"},
	"__NSDictionaryM": {"NSMutableDictionary", `count objectForKey: objectForKeyedSubscript: keyEnumerator setObject:forKey:
		setObject:forKeyedSubscript: removeObjectForKey: removeAllObjects`},
	"__NSPlaceholderDictionary": {"NSMutableDictionary", "init initWithCapacity: initWithObjects:forKeys:count:"},

	"__NSSingleObjectSetI": {"NSSet", "count member: objectEnumerator"},
	"__NSSetI":             {"NSSet", "count member: objectEnumerator"},
	"__NSSetM":             {"NSMutableSet", "count member: objectEnumerator addObject: removeObject: removeAllObjects"},
	"__NSPlaceholderSet":   {"NSMutableSet", "init initWithCapacity: initWithObjects:count:"},

	"__NSCFString":          {"NSMutableString", "length characterAtIndex: appendString: insertString:atIndex: replaceCharactersInRange:withString: substringWithRange:"},
	"__NSCFConstantString":  {"__NSCFString", ""},
	"NSTaggedPointerString": {"NSString", "length characterAtIndex: substringWithRange:"},

	"NSPlaceholderString":        {"NSString", "init initWithString:"},
	"NSPlaceholderMutableString": {"NSMutableString", "init initWithString: initWithCapacity:"},

	"__NSCFNumber":  {"NSNumber", ""},
	"__NSCFBoolean": {"NSNumber", ""},

	"NSBlock":           {model.Root, "copy copyWithZone: invoke"},
	"__NSGlobalBlock__": {"NSBlock", ""},
	"__NSStackBlock__":  {"NSBlock", ""},
	"__NSMallocBlock__": {"NSBlock", ""},

	"NSConcreteAttributedString":        {"NSAttributedString", "string initWithString: initWithString:attributes: initWithAttributedString:"},
	"NSConcreteMutableAttributedString": {"NSMutableAttributedString", "string initWithString: initWithString:attributes: initWithAttributedString:"},
}

func privatelyDeclares(class string, sel model.Selector) bool {
	c, private := privateClasses[class]
	return private && sel.Side == model.InstanceSide && slices.Contains(strings.Fields(c.methods), sel.Name)
}

// overriddenUndeclared are methods of NSObject that classes override as a matter of course, and that their headers do not repeat.
var overriddenUndeclared = map[string]bool{"dealloc": true, "init": true, "description": true, "debugDescription": true, "isEqual:": true, "hash": true}
