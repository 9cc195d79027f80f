// Runs one program out of a batch. All code is in one library. What that would
// give to the runtime is held back, with the constructors, until the dynamic loader
// starts the image that it belongs to. The runtime then gets only that image's part.
//
// batch_modules.m or batch_images.m follows, for the compiler's way to give it.
#import "batch.h"

char *getenv(const char *);
int atoi(const char *);
void _exit(int);
void (*signal(int, void (*)(int)))(int);
int setitimer(int, const void *, void *);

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
static void give_module(void *module, int file);

void batch_start(int image) {
    give_image(image);
    for (int file = 0; file < chosen->file_count; file++) {
        for (struct held *h = held; h < held + held_count && chosen->files[file].image == image; h++) {
            if (h->file == file) h->constructor ? h->constructor() : give_module(h->module, file);
        }
    }
}

int batch_main(void) { return chosen->main(0L, 0L); }

enum { ITIMER_VIRTUAL = 1, SIGVTALRM = 26, TICKS = 4, SPIN_STATUS = 124 };

static void tick(int number) {
    static int idle;
    idle = trace_made_progress ? 0 : idle + 1;
    trace_made_progress = NO;
    if (idle == TICKS) _exit(SPIN_STATUS);
}

// An endless loop shows long before the time limit, and CPU time does not pass faster on a busy machine.
static void end_after_spinning(long milliseconds) {
    long each = milliseconds * 1000 / TICKS;
    struct { long seconds, microseconds; } period = {each / 1000000, each % 1000000}, timer[] = {period, period};
    signal(SIGVTALRM, tick);
    setitimer(ITIMER_VIRTUAL, timer, 0);
}

// This file is linked after trace.m and before the programs.
__attribute__((constructor)) static void choose(void) {
    chosen = batch_programs[atoi(getenv("OBJCSPEC_PROGRAM"))];
    trace_begin(chosen->trace);
    const char *limit = getenv("OBJCSPEC_SPIN_LIMIT");
    if (limit) end_after_spinning(atoi(limit));
}
