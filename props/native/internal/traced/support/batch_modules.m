// For GCC's ABI, in which each translation unit gives its module to __objc_exec_class.
// The runtime gets a module for each file of the program, with that file's part of its unit.

struct symbols {
    unsigned long selector_count;
    void *selectors;
    unsigned short classes, categories;
    // The classes, the categories, and a pointer to the static instances.
    const char **definitions[];
};

struct module {
    unsigned long version, size;
    const char *name;
    struct symbols *symbols;
};

static void give_to_runtime(struct module *module) {
    ((void (*)(struct module *))dlsym(0, "__objc_exec_class"))(module);
}

__attribute__((visibility("hidden"))) void batch_module(struct module *) __asm__("__objc_exec_class");
void batch_module(struct module *module) {
    static int unit;
    if (!chosen) {
        give_to_runtime(module);
        return;
    }
    for (int file = 0; file < chosen->file_count; file++) {
        if (chosen->files[file].unit == unit && chosen->files[file].has_module) hold((struct held){file, module, 0});
    }
    unit++;
}

static void give_image(int image) {}

static BOOL defines(int file, const char *class_name, const char *category) {
    for (const struct batch_definition *d = chosen->definitions; d < chosen->definitions + chosen->definition_count; d++) {
        if (d->file == file && strcmp(d->class_name, class_name) == 0 && strcmp(d->category ?: "", category) == 0) return YES;
    }
    return NO;
}

// The first of a unit's files to load brings what they share: selectors, protocols and static instances.
static void give_module(void *unit, int file) {
    enum { CATEGORY_NAME = 0, CATEGORY_CLASS = 1, CLASS_NAME = 2 };
    struct symbols *all = ((struct module *)unit)->symbols;
    int total = all->classes + all->categories;
    struct symbols *part = realloc(0, sizeof *part + (total + 1) * sizeof *part->definitions);
    *part = (struct symbols){all->selector_count, all->selectors};
    for (int i = 0; i < all->classes; i++) {
        if (defines(file, all->definitions[i][CLASS_NAME], "")) part->definitions[part->classes++] = all->definitions[i];
    }
    for (int i = all->classes; i < total; i++) {
        const char **category = all->definitions[i];
        // clang puts the protocols into a category of its own.
        BOOL has_protocols = all->selectors && strcmp(category[CATEGORY_NAME], "AnotherHack") == 0;
        if (has_protocols || defines(file, category[CATEGORY_CLASS], category[CATEGORY_NAME])) {
            part->definitions[part->classes + part->categories++] = category;
        }
    }
    part->definitions[part->classes + part->categories] = all->definitions[total];
    all->selector_count = 0, all->selectors = 0, all->definitions[total] = 0;

    struct module *module = realloc(0, ((struct module *)unit)->size);
    __builtin_memcpy(module, unit, ((struct module *)unit)->size);
    module->symbols = part;
    give_to_runtime(module);
}
