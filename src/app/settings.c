#include "app/settings.h"

#include <stdlib.h>
#include <string.h>

setting setting_from(const char *assignment) {
    const char *equals = strchr(assignment, '=');
    int length = (int)(equals - assignment);
    while (length > 0 && assignment[length - 1] == ' ') {
        length--;
    }

    setting found = {.value = equals + 1 + strspn(equals + 1, " ")};
    snprintf(found.path, sizeof found.path, "%.*s", length, assignment);
    return found;
}

// Returns how many are refused. Those after one that is taken are set again, so that the last wins.
static int try_each(scene *target, setting *all, int count, error *problem) {
    int refused = 0;
    bool any_taken = false;
    for (setting *each = all; each < all + count; each++) {
        if (!each->taken || any_taken) {
            error ignored;
            each->taken = scene_set(target, each->path, each->value, refused ? &ignored : problem);
            any_taken = any_taken || each->taken;
        }
        refused += !each->taken;
    }
    return refused;
}

int settings_apply(scene *target, setting *all, int count, error *problem) {
    error first = {0};
    for (int refused = count, before = count + 1; refused > 0 && refused < before;) {
        before = refused;
        refused = try_each(target, all, count, &first);
    }

    for (int i = 0; i < count; i++) {
        if (!all[i].taken) {
            *problem = first;
            return i;
        }
    }
    return -1;
}

bool settings_apply_words(scene *target, const char *flag_name, const word_list *words,
                          error *problem) {
    setting *all = calloc((size_t)words->count + 1, sizeof *all);
    if (!all) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < words->count; i++) {
        all[i] = setting_from(words->words[i]);
    }

    const int refused = settings_apply(target, all, words->count, problem);
    free(all);
    return refused < 0 || fail_within(problem, "%s %.200s: ", flag_name, words->words[refused]);
}
