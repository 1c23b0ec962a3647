#include "app/window/split.h"

#include "app/editor/text/rewrite.h"
#include "app/editor/value_keys.h"
#include "app/editor/views/siblings.h"

#include <string.h>

// The renderer tells shapes apart by their serials, so the two sides must not hand out the same.
#define LEFT_SERIALS 0x40000000U

// It follows edits to the files, as the right side does.
static bool open_left(split *self, const editor *right, error *problem) {
    merging how = {0};
    manuscript_settle(&self->texts, true, &how, &(error){0});
    changes_free(&how.waiting);

    scene *left = editor_open_twin(right, &self->texts, problem);
    scene_close(self->left.scene);
    self->left.scene = left;
    if (!left) {
        split_close(self);
        return false;
    }
    left->last_serial += LEFT_SERIALS;
    split_describe(self, right->playing.scene);
    return true;
}

bool split_open(split *self, const editor *right, bool keeps_changes, error *problem) {
    const scene *current = right->playing.scene;
    soot_param seed;
    scene_describe_param(current, scene_find_param(current, "world.seed", problem), &seed);

    manuscript_free(&self->texts);
    bool ok = manuscript_copy(&self->texts, &right->files, problem);
    if (ok && !keeps_changes) {
        manuscript_revert(&self->texts);
        ok = rewrite_set(&self->texts.pages[0].text, "world", "world", "seed", seed.value, problem);
    }
    if (!ok) {
        split_close(self);
    }
    return ok && open_left(self, right, problem);
}

void split_close(split *self) {
    player_close(&self->left);
    manuscript_free(&self->texts);
}

bool split_reopen(split *self, const editor *right, error *problem) {
    return !self->left.scene || open_left(self, right, problem);
}

static void write_difference(char *text, const char *path, const soot_param *param) {
    snprintf(text, DIFFERENCE_MAX_BYTES, "%.60s = %.80s %.12s", path, param->value,
             param_is_word(param) ? "" : param->unit);
}

// Null once there is no room for more.
static char (*next_difference(split *self))[DIFFERENCE_MAX_BYTES] {
    return self->difference_count++ < MAX_DIFFERENCES
               ? self->differences[self->difference_count - 1]
               : NULL;
}

// The first parameter of the section in `other` that matches the one at `index`; or -1.
static int find_match(const scene *own, int index, const scene *other) {
    char path[PARAM_PATH_MAX];
    scene_full_path(own, index, path);
    return index < other->param_count &&
                   strcmp(own->params[index].path, other->params[index].path) == 0
               ? index
               : scene_find_param(other, path, &(error){0});
}

static void compare_values(split *self, const scene *right, int index, int match) {
    soot_param before, after;
    scene_describe_param(self->left.scene, match, &before);
    scene_describe_param(right, index, &after);
    char(*texts)[DIFFERENCE_MAX_BYTES] =
        strcmp(before.value, after.value) != 0 ? next_difference(self) : NULL;
    if (texts) {
        write_difference(texts[0], right->params[index].path, &before);
        write_difference(texts[1], right->params[index].path, &after);
    }
}

void split_describe(split *self, const scene *right) {
    const scene *sides[2] = {self->left.scene, right};
    self->difference_count = 0;
    if (!sides[0]) {
        return;
    }
    changes_copy_muting(right, self->left.scene);

    for (int side = 1; side >= 0; side--) {
        const scene *own = sides[side];
        for (int i = 0, match = 0; i < own->param_count; i++) {
            const bool is_first = param_starts_section(own, i);
            match = is_first ? find_match(own, i, sides[!side]) : match < 0 ? -1 : match + 1;
            char(*texts)[DIFFERENCE_MAX_BYTES] =
                is_first && match < 0 ? next_difference(self) : NULL;
            if (texts) {
                const thing owner = param_owner(own, i);
                snprintf(texts[side], DIFFERENCE_MAX_BYTES, "with %s", owner.name);
                snprintf(texts[!side], DIFFERENCE_MAX_BYTES, "without %s", owner.name);
            } else if (side == 1 && match >= 0 && match < sides[0]->param_count) {
                compare_values(self, right, i, match);
            }
        }
    }
}
