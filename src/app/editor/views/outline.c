#include "app/editor/views/outline.h"

#include "param/words.h"

#include <stdio.h>
#include <stdlib.h>

// Among the children of one parent.
#define KIND_ORDER                                                                            \
    "particles|gas|hair|air|place|object|lamp|force|input|trigger|animate|probe|panel|world|" \
    "camera|stage"

enum {
    MOST_OPEN_EFFECTS = 3,
    KIND_COUNT = 16
};

// The sections in the scene's own order, before they are made a tree.
typedef struct entry {
    outline_item item;
    int first_child, next_sibling;
} entry;

typedef struct builder {
    const scene *current;
    entry *entries; // The first stands for the root.
    int count;
    int first_of_scene; // The entry of the scene document's first section.
} builder;

static int entry_of_node(const builder *self, const node *which) {
    return self->first_of_scene + (int)(which->source - self->current->doc.sections);
}

static int find_parent(const builder *self, int index) {
    const outline_item *item = &self->entries[index].item;
    const node *place = self->current->params[item->param].place;
    if (!place) {
        const node *own = scene_find_node(self->current, item->it.name);
        return own && own->carrier ? entry_of_node(self, own->carrier) : 0;
    }

    // An effect's sections lie together, so the search goes no further than those.
    const soot_param parent = sibling_read(self->current, item->param, "parent");
    for (int step = -1; step <= 1 && parent.value[0] && !words_equal(parent.value, "none");
         step += 2) {
        for (int i = index + step;
             i > 0 && self->current->params[self->entries[i].item.param].place == place;
             i += step) {
            if (words_equal(self->entries[i].item.it.name, parent.value)) {
                return i;
            }
        }
    }
    return entry_of_node(self, place);
}

static void link_entries(builder *self) {
    for (int i = 1; i < self->count; i++) {
        self->entries[i].item.parent = find_parent(self, i);
        self->entries[i].item.line = words_find(KIND_ORDER, self->entries[i].item.kind);
    }
    for (int kind = KIND_COUNT - 1; kind >= 0; kind--) {
        for (int i = self->count - 1; i > 0; i--) {
            entry *each = &self->entries[i], *parent = &self->entries[each->item.parent];
            if (each->item.line == kind) {
                each->next_sibling = parent->first_child;
                parent->first_child = i;
            }
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections are nested, which is limited.
static void add_children(outline *self, const builder *from, int of_entry, int parent, int depth) {
    for (int i = from->entries[of_entry].first_child; i > 0; i = from->entries[i].next_sibling) {
        outline_item *added = &self->items[self->count++];
        *added = from->entries[i].item;
        added->parent = parent;
        added->depth = depth;
        added->has_children = from->entries[i].first_child > 0;
        add_children(self, from, i, self->count - 1, depth + 1);
    }
}

static void fold_name(const outline_item *item, char name[PARAM_PATH_MAX]) {
    snprintf(name, PARAM_PATH_MAX, "%s.%s", item->it.place, item->it.name);
}

static void number_lines(outline *self) {
    int effects = 0;
    for (int i = 0; i < self->count; i++) {
        effects += words_equal(self->items[i].kind, "place");
    }
    self->lines = 0;
    for (outline_item *each = self->items; each < self->items + self->count; each++) {
        char name[PARAM_PATH_MAX];
        fold_name(each, name);
        each->is_open = folds_is_open(
            &self->folded, name, effects <= MOST_OPEN_EFFECTS || !words_equal(each->kind, "place"));
        const outline_item *parent = each->parent >= 0 ? &self->items[each->parent] : NULL;
        each->line = !parent || (parent->is_open && parent->line >= 0) ? self->lines++ : -1;
    }
}

void outline_fill(outline *self, const scene *current) {
    size_t count = 1;
    for (int i = 0; i < current->param_count; i++) {
        count += param_starts_section(current, i);
    }
    builder made = {.current = current, .entries = calloc(count, sizeof(entry)), .count = 1};
    free(self->items);
    self->items = calloc(count, sizeof *self->items);
    self->count = 0;
    for (int i = 0; made.entries && i < current->param_count; i++) {
        if (param_starts_section(current, i)) {
            soot_param param;
            scene_describe_param(current, i, &param);
            made.entries[made.count++].item =
                (outline_item){.it = param_owner(current, i), .kind = param.kind, .param = i};
        }
    }

    if (made.entries && self->items) {
        made.first_of_scene = made.count - current->doc.count;
        link_entries(&made);
        self->items[self->count++] = (outline_item){.kind = "", .param = -1, .parent = -1};
        add_children(self, &made, 0, -1, 0);
    }
    free(made.entries);
    number_lines(self);
}

void outline_free(outline *old) {
    free(old->items);
    *old = (outline){0};
}

int outline_find(const outline *self, thing which) {
    for (int i = 0; i < self->count; i++) {
        if (thing_is(&self->items[i].it, &which)) {
            return i;
        }
    }
    return -1;
}

int outline_at_line(const outline *self, int line) {
    for (int i = 0; line >= 0 && i < self->count; i++) {
        if (self->items[i].line == line) {
            return i;
        }
    }
    return -1;
}

bool outline_is_under(const outline *self, int item, int ancestor) {
    while (item > ancestor) {
        item = self->items[item].parent;
    }
    return item == ancestor;
}

void outline_fold(outline *self, int item, bool is_open) {
    char name[PARAM_PATH_MAX];
    fold_name(&self->items[item], name);
    folds_set(&self->folded, name, is_open);
    number_lines(self);
}

void outline_reveal(outline *self, int item) {
    for (item = self->items[item].parent; item >= 0; item = self->items[item].parent) {
        if (!self->items[item].is_open) {
            outline_fold(self, item, true);
        }
    }
}
