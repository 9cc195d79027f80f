// What printed code takes from the real <objc/runtime.h>, and the recordings' header lacks.
typedef struct { const char *name, *value; } objc_property_attribute_t;
struct objc_method_description { SEL name; char *types; };
_Bool class_addProperty(Class, const char *, const objc_property_attribute_t *, unsigned);
struct objc_method_description protocol_getMethodDescription(id, SEL, _Bool, _Bool);
