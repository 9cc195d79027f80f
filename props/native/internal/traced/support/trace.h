// What a program calls: the little of the runtime and of Foundation that it needs, and
// the functions that print its trace. No system header is included, here or in the
// support library, so the same source compiles for every runtime, without an SDK.

#ifdef __clang__
// Each selector has one type here, and no category has an interface.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#pragma clang diagnostic ignored "-Wunused-value"
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#else
#define __bridge
#define __strong
#define __unsafe_unretained
#endif

#define NULL ((void *)0)
#define nil ((id)0)
#define Nil ((Class)0)
#define YES 1
#define NO 0
#define RTLD_NOW 2
typedef signed char BOOL;
typedef void (*IMP)(void);
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;
typedef struct { const char *name, *value; } objc_property_attribute_t;
struct objc_method_description { SEL name; char *types; };
@class Protocol;
typedef long dispatch_once_t;

// ---- The trace

// Each of these three prints a line, and gives a level for trace_return to close. An
// implementation that gets 0 was only asked for its name, and returns at once.
long trace_method(const char *name, id self, SEL cmd);
long trace_block(const char *name);
long trace_function(const char *line);
void trace_return(long level);
// As a variable's cleanup, this closes the level after ARC has released the locals.
void trace_leave(long *level);
// Under ARC, the level of a -dealloc stays open until the superclass's has returned.
void trace_leave_after_super(long *level);
// An exception passes by the calls that close levels, so a handler goes back to that of its @try.
long trace_depth(void);
void trace_resume(long depth);

// dispatch_once without a block: if (trace_once(&token)) { ...; trace_once_done(&token); }
BOOL trace_once(void *token);
void trace_once_done(void *token);

// Prints the entries that an object's class has for a selector, such as "+load".
void trace_list(id object, const char *selector);

// Code that the model does not know does nothing.
void objcspec_opaque(const char *code);
void *objcspec_unknown(void);

// ---- The runtime

// A runtime that lacks an OPTIONAL function can still run programs that do not call it.
#ifdef __APPLE__
#define OPTIONAL
#else
#define OPTIONAL __attribute__((weak))
#endif

#if __has_attribute(ns_returns_retained)
#define RETAINED __attribute__((ns_returns_retained))
#else
#define RETAINED
#endif

// The prototypes of the runtime's functions follow here.
int strcmp(const char *, const char *);
int strncmp(const char *, const char *, __SIZE_TYPE__);
__SIZE_TYPE__ strlen(const char *);
int snprintf(char *, __SIZE_TYPE__, const char *, ...);
void free(void *);

// These take and give names as the program wrote them, which the source may spell otherwise.
Class trace_class(const char *name);
const char *trace_source_name(const char *class_name);
const char *trace_class_name(Class);
Class trace_allocate_class(Class superclass, const char *name, long extra);
void trace_dispose_class(Class);
SEL trace_selector(const char *name);
const char *trace_selector_name(SEL);
void *trace_dlopen(const char *image);
#define objc_getClass(name) trace_class(name)
#define objc_lookUpClass(name) trace_class(name)
#define objc_getMetaClass(name) object_getClass((id)trace_class(name))
#define objc_getRequiredClass(name) (objc_getRequiredClass)(trace_source_name(name))
#define class_getName(cls) trace_class_name(cls)
#define object_getClassName(object) trace_class_name(object_getClass(object))
#define objc_duplicateClass(cls, name, extra) (objc_duplicateClass)(cls, trace_source_name(name), extra)
#define objc_allocateClassPair(superclass, name, extra) trace_allocate_class(superclass, name, extra)
#define objc_disposeClassPair(cls) trace_dispose_class(cls)
#define sel_registerName(name) trace_selector(name)
#define sel_getUid(name) trace_selector(name)
#define sel_getName(sel) trace_selector_name(sel)
#define dlopen(image, mode) trace_dlopen(image)

// These call the runtime's function, and stand in for it only where there is none.
Class trace_object_getClass(id);
Method trace_class_getClassMethod(Class, SEL);
IMP trace_method_getImplementation(Method);
id trace_objc_getAssociatedObject(id, const void *key);
void trace_objc_setAssociatedObject(id, const void *key, id value, unsigned long policy);
#define object_getClass(object) trace_object_getClass(object)
#define class_getClassMethod(...) trace_class_getClassMethod(__VA_ARGS__)
#define method_getImplementation(method) trace_method_getImplementation(method)
#define objc_getAssociatedObject(...) trace_objc_getAssociatedObject(__VA_ARGS__)
#define objc_setAssociatedObject(...) trace_objc_setAssociatedObject(__VA_ARGS__)

#ifndef TRACE_SUPPORT
#ifdef __APPLE__
void objc_msgSend(void);
void _objc_msgForward(void);
#else
IMP trace_objc_msgSend(void);
IMP trace_objc_msgForward(void);
#define objc_msgSend (trace_objc_msgSend())
#define _objc_msgForward (trace_objc_msgForward())
#endif

// These four also note what they change.
BOOL trace_class_addMethod(Class, SEL, IMP, const char *);
IMP trace_class_replaceMethod(Class, SEL, IMP, const char *);
IMP trace_method_setImplementation(Method, IMP);
void trace_method_exchangeImplementations(Method, Method);
#define class_addMethod(...) trace_class_addMethod(__VA_ARGS__)
#define class_replaceMethod(...) trace_class_replaceMethod(__VA_ARGS__)
#define method_setImplementation(...) trace_method_setImplementation(__VA_ARGS__)
#define method_exchangeImplementations(...) trace_method_exchangeImplementations(__VA_ARGS__)
#endif

#ifdef __BLOCKS__
IMP trace_implementation_with_block(id block);
void trace_dispatch_once(void *token, id block);
#define imp_implementationWithBlock(...) trace_implementation_with_block(__VA_ARGS__)
#define dispatch_once(...) trace_dispatch_once(__VA_ARGS__)
#endif

// ---- Foundation

#if __has_attribute(objc_root_class)
__attribute__((objc_root_class))
#endif
@interface NSObject {
    Class isa;
}
+ (void)initialize;
+ (id)alloc;
+ (id)allocWithZone:(void *)zone;
+ (id)new;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)instancesRespondToSelector:(SEL)sel;
+ (IMP)instanceMethodForSelector:(SEL)sel;
+ (BOOL)resolveInstanceMethod:(SEL)sel;
+ (BOOL)resolveClassMethod:(SEL)sel;
- (id)init;
- (void)dealloc;
- (Class)class;
- (Class)superclass;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)sel;
- (IMP)methodForSelector:(SEL)sel;
- (id)performSelector:(SEL)sel;
- (id)forwardingTargetForSelector:(SEL)sel;
- (id)methodSignatureForSelector:(SEL)sel;
- (void)forwardInvocation:(id)invocation;
- (void)doesNotRecognizeSelector:(SEL)sel;
@end

@interface NSObject (Loading)
+ (void)load;
@end

@interface NSString : NSObject {
  @public
    const char *text;
}
+ (id)stringWithFormat:(id)format, ...;
- (id)stringByAppendingString:(id)other;
- (BOOL)hasPrefix:(id)prefix;
- (BOOL)isEqualToString:(id)other;
- (const char *)UTF8String;
@end

@interface NSMethodSignature : NSObject
+ (id)signatureWithObjCTypes:(const char *)types;
@end

@interface NSInvocation : NSObject {
  @public
    id target, result, arguments[4];
    SEL selector;
}
- (SEL)selector;
- (void)setSelector:(SEL)sel;
- (id)target;
- (void)setTarget:(id)object;
- (void)invoke;
- (void)invokeWithTarget:(id)object;
@end

id objcspec_string(const char *text);
void trace_log(id format, ...);
#define NSLog(...) trace_log(__VA_ARGS__)
Class NSClassFromString(id name);
SEL NSSelectorFromString(id name);
id NSStringFromClass(Class);
id NSStringFromSelector(SEL);
