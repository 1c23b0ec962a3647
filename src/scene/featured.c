// An effect's most telling parameters: its inputs, and those that its [panel] section names.
#include "param/words.h"
#include "scene/param_paths.h"

#include <stdio.h>
#include <string.h>

// Parameters from `first` up to `end`.
typedef struct span {
    int first, end;
} span;

static bool has_same_owner(const scene_param *a, const scene_param *b) {
    return a->place == b->place && a->in_world == b->in_world;
}

// One owner's parameters lie together in the list.
static span span_around(const scene *from, int index) {
    const scene_param *entry = &from->params[index];
    span found = {index - entry->index, index};
    while (found.end < from->param_count && has_same_owner(&from->params[found.end], entry)) {
        found.end++;
    }
    return found;
}

static span world_span(const scene *from) {
    int first = 0;
    while (!from->params[first].in_world) {
        first++;
    }
    return span_around(from, first);
}

// An effect can name its own parameters, and the world's, which every scene has.
static int find_in(const scene *from, const span spans[2], const char *path, error *problem) {
    for (const span *each = spans; each < spans + 2; each++) {
        for (int i = each->first; i < each->end; i++) {
            if (words_equal(scene_short_path(&from->params[i]), path)) {
                return i;
            }
        }
    }

    suggestion search = suggestion_for(path);
    for (const span *each = spans; each < spans + 2; each++) {
        for (int i = each->first; i < each->end; i++) {
            suggestion_consider(&search, scene_short_path(&from->params[i]));
        }
    }
    suggestion_fail(&search, "parameter", problem);
    return -1;
}

static int find_inputs(const scene *from, int *indices, int capacity) {
    int count = 0;
    for (int i = 0; i < from->param_count && count < capacity; i++) {
        if (from->params[i].place && strcmp(strrchr(from->params[i].path, '.'), ".value") == 0) {
            indices[count++] = i;
        }
    }
    return count;
}

int scene_featured_params(const scene *from, int *indices, int capacity, error *problem) {
    const span world = world_span(from);
    int count = find_inputs(from, indices, capacity);
    for (int i = 0; i < from->param_count; i++) {
        const scene_param *entry = &from->params[i];
        if (!entry->place || !words_equal(scene_short_path(entry), "panel.first")) {
            continue;
        }
        const span spans[2] = {span_around(from, i), world};
        soot_param list;
        scene_describe_param(from, i, &list);

        const char *rest = words_equal(list.value, "none") ? "" : list.value;
        for (char path[PARAM_PATH_MAX]; words_next(&rest, path, sizeof path);) {
            const int found = find_in(from, spans, path, problem);
            if (found < 0) {
                fail_at(problem, entry->place->effect_path, list.line);
                return -1;
            }
            if (count < capacity) {
                indices[count++] = found;
            }
        }
    }
    return count;
}
