// The parameters that an effect's [panel] section names as its most telling.
#include "param/words.h"
#include "scene/internal.h"

#include <stdio.h>
#include <string.h>

// An effect can name its own parameters, and the world's, which every scene has.
static int find_for(const scene *from, const node *place, const char *path, error *problem) {
    suggestion search = suggestion_for(path);
    for (int i = 0; i < from->param_count; i++) {
        const scene_param *entry = &from->params[i];
        if ((entry->place == place || entry->in_world) &&
            words_equal(scene_short_path(entry), path)) {
            return i;
        }
    }
    for (int i = 0; i < from->param_count; i++) {
        if (from->params[i].place == place || from->params[i].in_world) {
            suggestion_consider(&search, scene_short_path(&from->params[i]));
        }
    }
    suggestion_fail(&search, "parameter", problem);
    return -1;
}

int scene_featured_params(const scene *from, int *indices, int capacity, error *problem) {
    int count = 0;
    for (int i = 0; i < from->param_count; i++) {
        const scene_param *entry = &from->params[i];
        if (!entry->place || !words_equal(scene_short_path(entry), "panel.first")) {
            continue;
        }
        soot_param list;
        scene_describe_param(from, i, &list);

        const char *rest = words_equal(list.value, "none") ? "" : list.value;
        for (rest += strspn(rest, ", "); *rest; rest += strspn(rest, ", ")) {
            char path[PARAM_PATH_MAX];
            const int length = (int)strcspn(rest, ", ");
            snprintf(path, sizeof path, "%.*s", length, rest);
            rest += length;

            const int found = find_for(from, entry->place, path, problem);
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
