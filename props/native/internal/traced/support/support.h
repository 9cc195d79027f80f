// How a program is described to the support library.
#import "trace.h"

// A name in the source, and the name that the program wrote.
struct trace_name {
    const char *source, *written;
};

// A function of the runtime's. Its address is null if the runtime lacks it.
struct trace_need {
    const char *name;
    void *address;
};

#ifdef __APPLE__
#define NEEDS(function)
#else
#define NEEDS(function) {#function, (void *)function},
#endif

// Each list ends in a null.
struct trace_program {
    int max_depth;
    const struct trace_name *classes, *selectors, *images;
    // The methods of NSObject that the program mentions, such as "+hash".
    const char *const *root_methods;
    const struct trace_need *needs;
    // Whether objects die, and whether to print notes among the lines of the trace.
    BOOL frees, takes_notes;
};

// This runs before the program's first image starts.
void trace_begin(const struct trace_program *);

// Each call and each logged line of the trace sets this.
extern volatile int trace_made_progress;

void *realloc(void *, __SIZE_TYPE__);
void *dlsym(void *, const char *);
#define RTLD_NEXT ((void *)-1)
