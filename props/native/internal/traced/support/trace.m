// Prints the trace. Lines are not buffered, so a program that crashes keeps what it printed.
#define TRACE_SUPPORT
#import "support.h"

int dprintf(int, const char *, ...);
int asprintf(char **, const char *, ...);
void _exit(int);
void abort(void);
int raise(int);
void (*signal(int, void (*)(int)))(int);
char *dlerror(void);
// The parentheses name the function, and not the macro of trace.h.
void *(dlopen)(const char *, int);

enum { OUT = 1, ERR = 2, SIGSEGV = 11 };
#ifdef __APPLE__
enum { SIGBUS = 10 };
#define HAS(function) 1
#else
enum { SIGBUS = 7 };
#define HAS(function) (&(function) != 0)
#endif

// Any implementation can be called as this, if it takes at most four words and gives one.
typedef id (*any_imp)(id, SEL, id, id, id, id);

static const struct trace_program *program;
static int depth;
// There is one of these for each open level.
static struct level {
    id receiver;
    BOOL awaits_super;
} *levels;
// While this is set, an implementation gives its name and does nothing else.
static const char **asking;

static void start_system(void);
static BOOL is_systems(IMP);

// A note is for objcspec, and is no line of the trace.
#define NOTE(...) (program->takes_notes ? dprintf(OUT, "#\t" __VA_ARGS__) : 0)
#define STANDS_IN_FOR(name)                        \
    do {                                           \
        static BOOL noted;                         \
        if (!noted) NOTE("stand-in\t%s\n", name);  \
        noted = YES;                               \
    } while (0)

static void lacks(const char *what) {
    NOTE("lacks\t%s\n", what);
    dprintf(ERR, "the runtime has no %s\n", what);
    _exit(1);
}

// ---- Names

// These are the classes that were made at run time.
static struct trace_name *made_classes;

static const char *written_as(const struct trace_name *names, const char *source) {
    for (; source && names && names->source; names++) {
        if (strcmp(names->source, source) == 0) return names->written;
    }
    return 0;
}

static const char *source_of(const struct trace_name *names, const char *written) {
    for (; written && names && names->source; names++) {
        if (strcmp(names->written, written) == 0) return names->source;
    }
    return 0;
}

// This takes a name as it was written or as it is spelled.
// A class that the program defines nowhere is nil, even if the runtime has one of that name.
Class trace_class(const char *name) {
    const char *source = source_of(program->classes, name) ?: source_of(made_classes, name);
    if (!source && name && (written_as(program->classes, name) || __builtin_strncmp(name, "NS", 2) == 0)) source = name;
    return source ? (objc_lookUpClass)(source) : Nil;
}

const char *trace_class_name(Class cls) {
    const char *source = cls ? (class_getName)(cls) : "nil";
    return written_as(program->classes, source) ?: written_as(made_classes, source) ?: source;
}

// A name that is new gets a spelling that can clash with none of the runtime's classes.
const char *trace_source_name(const char *name) {
    static int count;
    char *source = (char *)(source_of(program->classes, name) ?: source_of(made_classes, name));
    if (!source && __builtin_strcmp(name, "NSObject") == 0) return name;
    if (!source) {
        asprintf(&source, "Made%s", name);
        made_classes = realloc(made_classes, (count + 2) * sizeof *made_classes);
        made_classes[count++] = (struct trace_name){source, source + sizeof "Made" - 1};
        made_classes[count].source = 0;
    }
    return source;
}

// A class cannot be found by its name until it is registered, so this keeps the last one.
static Class newest_pair;

Class trace_allocate_class(Class superclass, const char *name, long extra) {
    return newest_pair = (objc_allocateClassPair)(superclass, trace_source_name(name), extra);
}

void trace_dispose_class(Class cls) {
    if (cls == newest_pair) newest_pair = Nil;
    (objc_disposeClassPair)(cls);
}

SEL trace_selector(const char *name) { return name ? (sel_registerName)(source_of(program->selectors, name) ?: name) : 0; }

const char *trace_selector_name(SEL sel) {
    const char *source = (sel_getName)(sel);
    return written_as(program->selectors, source) ?: source ?: "unnamed";
}

void *trace_dlopen(const char *image) {
    const char *path = source_of(program->images, image);
    void *handle = path ? (dlopen)(path, RTLD_NOW) : 0;
    if (path && !handle) {
        dprintf(ERR, "%s\n", dlerror());
        abort();
    }
    return handle;
}

static BOOL is_class(id object) { return object && class_isMetaClass(object_getClass(object)); }

static const char *receiver_name(id object) { return class_getName(object_getClass(object)); }

// ---- Lines

static void print_line(const char *line) { dprintf(OUT, "%*s%s\n", 2 * depth, "", line); }

// The last line tells how the program ended, so the exit status is 0.
static void end_with(const char *line) {
    print_line(line);
    _exit(0);
}

volatile int trace_made_progress;

static long open_level(id receiver) {
    static int room;
    trace_made_progress = YES;
    if (++depth >= room) levels = realloc(levels, (room = 2 * depth) * sizeof *levels);
    levels[depth] = (struct level){receiver, NO};
    return depth;
}

static long enter(const char *name, id self, const char *sent) {
    if (asking) {
        *asking = *asking ?: name;
        return 0;
    }
    if (depth >= program->max_depth) end_with("runaway");
    dprintf(OUT, "%*s%s %s%s%s\n", 2 * depth, "", name, receiver_name(self), sent ? " as " : "", sent ?: "");
    return open_level(self);
}

long trace_method(const char *name, id self, SEL cmd) {
    const char *own = __builtin_strchr(name, ' '), *sent = sel_getName(cmd);
    __SIZE_TYPE__ length = __builtin_strlen(sent);
    BOOL same = own && __builtin_strncmp(own + 1, sent, length) == 0 && own[1 + length] == ']';
    return enter(name, self, same ? 0 : sent);
}

// These are set just before a block begins as an implementation. Any other call of a block prints nothing.
static BOOL block_is_implementation;
static id block_receiver;
enum { NO_LEVEL = -1 };

long trace_block(const char *name) {
    if (!block_is_implementation) return NO_LEVEL;
    block_is_implementation = NO;
    return enter(name, block_receiver, 0);
}

long trace_function(const char *line) {
    print_line(line);
    return open_level(nil);
}

// Once a superclass's -dealloc has returned, so have those that ended by calling it.
static void close_deallocs_of(id object) {
    while (depth > 0 && levels[depth].awaits_super && levels[depth].receiver == object) depth--;
}

void trace_return(long level) {
    if (level <= 0) return;
    depth = level - 1;
    close_deallocs_of(levels[level].receiver);
}

void trace_leave(long *level) { trace_return(*level); }

void trace_leave_after_super(long *level) {
    if (*level > 0) levels[depth = *level].awaits_super = YES;
}

long trace_depth(void) { return depth; }
void trace_resume(long earlier) { depth = earlier; }

static void unrecognized(id self, SEL cmd) {
    dprintf(OUT, "%*sunrecognized %c[%s %s]\n", 2 * depth, "", is_class(self) ? '+' : '-', receiver_name(self), cmd ? sel_getName(cmd) : "nil");
    _exit(0);
}

static void crashed(int number) {
    print_line("crash");
    signal(number, 0);
    raise(number);
}

// ---- Statements

enum { ONCE_RUNNING = 1, ONCE_DONE = 2 };

BOOL trace_once(void *token) {
    STANDS_IN_FOR("dispatch_once");
    long *state = token;
    if (*state == ONCE_RUNNING) end_with("deadlock");
    if (*state == ONCE_DONE) return NO;
    *state = ONCE_RUNNING;
    return YES;
}

void trace_once_done(void *token) { *(long *)token = ONCE_DONE; }

void objcspec_opaque(const char *code) {}
void *objcspec_unknown(void) { return 0; }

// name_of is null for code that prints no line.
static const char *name_of(IMP imp, Class owner, SEL sel) {
    // A property's accessor cannot be asked, and runs. This has room for what it reads or writes.
    static id instance;
    if (!imp || is_systems(imp)) return 0;
    instance = instance ?: class_createInstance(trace_class("NSObject"), 1 << 16);
    const char *name = 0;
    asking = &name;
    ((any_imp)imp)(class_isMetaClass(owner) ? (id)trace_class("NSObject") : instance, sel, 0, 0, 0, 0);
    asking = 0;
    return name;
}

void trace_list(id object, const char *selector) {
    if (!object) return;
    id cls = is_class(object) ? object : (id)object_getClass(object);
    unsigned count = 0;
    Class owner = selector[0] == '+' ? object_getClass(cls) : (Class)cls;
    Method *methods = class_copyMethodList(owner, &count);
    dprintf(OUT, "%*slist %s %s:", 2 * depth, "", receiver_name(cls), selector);
    for (unsigned i = 0; i < count; i++) {
        SEL sel = method_getName(methods[i]);
        const char *name = strcmp(sel_getName(sel), selector + 1) == 0 ? name_of(method_getImplementation(methods[i]), owner, sel) : 0;
        if (name) dprintf(OUT, " %s", name);
    }
    dprintf(OUT, "\n");
    free(methods);
}

#ifdef __BLOCKS__
void *_Block_copy(const void *);
void _Block_release(const void *);
extern void *_NSConcreteStackBlock[];

// The runtime gets a block that is on the stack only if the program's is.
IMP trace_implementation_with_block(id block) {
    id (^body)(id, id, id, id, id) = block;
    id traced = ^id(id self, id a, id b, id c, id d) {
        block_is_implementation = YES;
        block_receiver = self;
        return body(self, a, b, c, d);
    };
    if (*(void **)block == _NSConcreteStackBlock) return (imp_implementationWithBlock)(traced);
    IMP imp = (imp_implementationWithBlock)(traced = _Block_copy(traced));
    _Block_release(traced);
    return imp;
}

void trace_dispatch_once(void *token, id block) {
    if (!trace_once(token)) return;
    ((void (^)(void))block)();
    trace_once_done(token);
}
#endif

void trace_begin(const struct trace_program *p) {
    program = p;
    for (const struct trace_need *need = p->needs; need->name; need++) {
        if (!need->address) lacks(need->name);
    }
    signal(SIGSEGV, crashed);
    signal(SIGBUS, crashed);
    start_system();
}
