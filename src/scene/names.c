#include "scene/names.h"

#include "param/words.h"

#include <stdlib.h>

static bool add_name(name_index *index, const char *name) {
    const char **names = memory_reserve(&(allocator){0}, index->names, sizeof name,
                                        &index->capacity, index->count + 1);
    if (names) {
        index->names = names;
        names[index->count++] = name;
    }
    return names != NULL;
}

static bool add_layers(name_index *index, const scene *from, const node *place) {
    soot_layer_info layer = {.size = sizeof layer};
    for (int i = 0; soot_get_layer(from->world, place->id, i, &layer) == SOOT_OK; i++) {
        if (!add_name(index, layer.name)) {
            return false;
        }
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return words_compare(*(const char *const *)a, *(const char *const *)b);
}

bool name_index_fill(name_index *index, const scene *from) {
    *index = (name_index){0};
    bool ok = add_name(index, "world");
    for (int i = 0; ok && i < from->doc.count; i++) {
        ok = add_name(index, from->doc.sections[i].name);
    }
    for (const node *each = from->nodes; ok && each < from->nodes + from->node_count; each++) {
        if (each->effect_path) {
            index->effect_count++;
            ok = add_layers(index, from, each);
        }
    }

    if (ok) {
        qsort(index->names, (size_t)index->count, sizeof *index->names, compare_names);
    }
    return ok;
}

void name_index_free(name_index *old) {
    memory_release(&(allocator){0}, old->names);
    *old = (name_index){0};
}

bool name_index_is_shared(const name_index *index, const soot_param *param) {
    const char *name = param->section;
    const char **found =
        bsearch(&name, index->names, (size_t)index->count, sizeof name, compare_names);

    // Only layers are in the index, so the rest count as shared whenever there is another effect.
    if (words_find("particles|gas|hair", param->kind) < 0) {
        return found || index->effect_count > 1;
    }

    // A layer finds itself, and any twin lies next to it.
    return found && ((found > index->names && words_equal(found[-1], name)) ||
                     (found + 1 < index->names + index->count && words_equal(found[1], name)));
}
