// See batch.m.
#import "support.h"

struct batch_file {
    // unit is the translation unit that has its code.
    int image, unit;
    // Compiled alone, a file of plain C gives the runtime nothing.
    int has_module;
};

// The category's name is null for a class.
struct batch_definition {
    int file;
    const char *class_name, *category;
};

// Its files and definitions are in compile order.
struct batch_program {
    const char *prefix;
    const struct trace_program *trace;
    long (*main)();
    int file_count;
    const struct batch_file *files;
    int definition_count;
    const struct batch_definition *definitions;
};

extern const struct batch_program *const batch_programs[];

// Notes a constructor of a program's file, to be called when the file's image starts.
void batch_constructor(int program, int file, void (*constructor)(void));
void batch_start(int image);
int batch_main(void);
