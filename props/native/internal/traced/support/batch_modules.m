// For GCC's ABI, in which each translation unit gives its module to __objc_exec_class.
// A unit has at most one file of each program.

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

static void give_module(void *module) {
    enum { CATEGORY_NAME = 0, CLASS_NAME = 2 };
    struct symbols *s = ((struct module *)module)->symbols;
    int total = s->classes + s->categories, classes = 0, kept = 0;
    for (int i = 0; i < total; i++) {
        const char *name = s->definitions[i][i < s->classes ? CLASS_NAME : CATEGORY_NAME];
        if (__builtin_strncmp(name, chosen->prefix, __builtin_strlen(chosen->prefix)) != 0) continue;
        s->definitions[kept++] = s->definitions[i];
        classes += i < s->classes;
    }
    s->definitions[kept] = s->definitions[total];
    s->classes = classes;
    s->categories = kept - classes;
    give_to_runtime(module);
}
