// Each program beside this file exits with 0 on objc4, and not on the runtime in its name.
// One with "#if PART" is compiled once for each part, and linked in that order.
// With "#if LIBRARY", that part is a shared library.

#define nil ((id)0)
#define Nil ((Class)0)
typedef id (*IMP)(id, SEL, ...);
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;

Class objc_getClass(const char *), object_getClass(id), object_setClass(id, Class), *objc_copyClassList(unsigned *);
Class class_getSuperclass(Class), class_setSuperclass(Class, Class), objc_allocateClassPair(Class, const char *, unsigned long);
void objc_registerClassPair(Class), objc_disposeClassPair(Class), method_exchangeImplementations(Method, Method);
const char *class_getName(Class), *method_getTypeEncoding(Method);
SEL sel_registerName(const char *);
Method class_getInstanceMethod(Class, SEL), *class_copyMethodList(Class, unsigned *);
IMP class_getMethodImplementation(Class, SEL), class_replaceMethod(Class, SEL, IMP, const char *), imp_implementationWithBlock(id);
signed char class_addMethod(Class, SEL, IMP, const char *), class_respondsToSelector(Class, SEL);
signed char class_addIvar(Class, const char *, unsigned long, unsigned char, const char *);
id class_createInstance(Class, unsigned long), object_dispose(id), imp_getBlock(IMP), objc_getAssociatedObject(id, const void *);
void objc_setAssociatedObject(id, const void *, id, unsigned long);
id objc_retain(id), objc_autorelease(id), objc_retainAutoreleasedReturnValue(id);
void objc_release(id);
int strcmp(const char *, const char *);
char *strcpy(char *, const char *), *strcat(char *, const char *);

// ran has a letter for each method that has noted itself.
__attribute__((weak)) char ran[4096];
#define note(letter) strcat(ran, letter)
#define expect(letters) (strcmp(ran, letters) != 0)

#ifdef __APPLE__
#define Root NSObject
#endif
__attribute__((objc_root_class)) @interface Root { Class isa; }
+ (id)new;
+ (Class)class;
- (void)dealloc;
@end

#if !defined(__APPLE__) && PART < 2 && (!defined(LIBRARY) || LIBRARY)
@implementation Root
+ (id)new { return class_createInstance(self, 0); }
+ (Class)class { return self; }
- (void)dealloc { object_dispose(self); }
// These let libobjc2 and ObjFW count references themselves.
- (void)_ARCCompliantRetainRelease {}
- (void)_usesRuntimeRR {}
@end
#endif
