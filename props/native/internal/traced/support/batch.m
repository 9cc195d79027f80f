// Runs one program out of a batch. All code is in one library. What that would
// give to the runtime is held back, with the constructors, until the dynamic loader
// starts the image that it belongs to. The runtime then gets only that image's part.
//
// batch_modules.m or batch_images.m follows, for the compiler's way to give it.
#import "batch.h"

char *getenv(const char *);
int atoi(const char *);

static const struct batch_program *chosen;

// In the order in which the compiler would have them run.
static struct held {
    int file;
    void *module;
    void (*constructor)(void);
} *held;
static int held_count;

static void hold(struct held h) {
    held = realloc(held, (held_count + 1) * sizeof *held);
    held[held_count++] = h;
}

void batch_constructor(int program, int file, void (*constructor)(void)) {
    if (batch_programs[program] == chosen) hold((struct held){file, 0, constructor});
}

static void give_image(int image);
static void give_module(void *module);

void batch_start(int image) {
    give_image(image);
    for (int file = 0; file < chosen->file_count; file++) {
        for (struct held *h = held; h < held + held_count && chosen->files[file].image == image; h++) {
            if (h->file == file) h->constructor ? h->constructor() : give_module(h->module);
        }
    }
}

int batch_main(void) { return chosen->main(0L, 0L); }

// This file is linked after trace.m and before the programs.
__attribute__((constructor)) static void choose(void) {
    chosen = batch_programs[atoi(getenv("OBJCSPEC_PROGRAM"))];
    trace_begin(chosen->trace);
}
