// For libobjc2's own ABI, in which each image gives its sections to __objc_load
// before any of its constructors runs.

struct class_head {
    void *metaclass, *superclass;
    const char *name;
};

struct category {
    const char *name, *class_name;
    void *lists[5];
};

struct sections {
    unsigned long long version;
    void *selectors[2];
    struct class_head **classes, **classes_end;
    void *class_references[2];
    struct category *categories, *categories_end;
    void *protocols_aliases_and_strings[8];
};

static struct sections whole;

static void give_to_runtime(struct sections *part) {
    ((void (*)(struct sections *))dlsym(0, "__objc_load"))(part);
}

// with_room leaves out every class and category, and has room for all of them.
static struct sections with_room(struct sections part) {
    part.classes = part.classes_end = realloc(0, (char *)whole.classes_end - (char *)whole.classes + 1);
    part.categories = part.categories_end = realloc(0, (char *)whole.categories_end - (char *)whole.categories + 1);
    return part;
}

// At first the runtime gets the selectors, and the classes of the support library. No program's name starts as theirs do.
__attribute__((visibility("hidden"))) void batch_sections(struct sections *) __asm__("__objc_load");
void batch_sections(struct sections *all) {
    whole = *all;
    struct sections part = with_room(whole);
    for (struct class_head **c = whole.classes; c < whole.classes_end; c++) {
        if (*c && __builtin_strncmp((*c)->name, "NS", 2) == 0) *part.classes_end++ = *c;
    }
    give_to_runtime(&part);
}

static void give_image(int image) {
    struct sections part = with_room((struct sections){whole.version});
    for (const struct batch_definition *d = chosen->definitions; d < chosen->definitions + chosen->definition_count; d++) {
        if (chosen->files[d->file].image != image) continue;
        for (struct class_head **c = whole.classes; !d->category && c < whole.classes_end; c++) {
            if (*c && strcmp((*c)->name, d->class_name) == 0) *part.classes_end++ = *c;
        }
        for (struct category *c = whole.categories; d->category && c < whole.categories_end; c++) {
            if (c->name && strcmp(c->name, d->category) == 0 && strcmp(c->class_name, d->class_name) == 0) *part.categories_end++ = *c;
        }
    }
    give_to_runtime(&part);
}

static void give_module(void *module, int file) {}
