#include "app/window/split.h"

#include "app/editor/value_keys.h"

#include <string.h>

// The renderer tells shapes apart by their serials, so the two sides must not hand out the same.
#define LEFT_SERIALS 0x40000000U

static bool open_left(split *self, const editor *right, error *problem) {
    scene_close(self->left.scene);
    scene *left = self->left.scene = editor_open_twin(right, problem);
    if (!left) {
        split_close(self);
        return false;
    }
    left->last_serial += LEFT_SERIALS;

    change_list kept = {0};
    for (const change *each = self->kept.items; each < self->kept.items + self->kept.count;
         each++) {
        changes_add(&kept, each->path, each->before, each->after);
    }
    changes_apply(&kept, left);
    changes_free(&kept);

    scene_restart(left);
    split_describe(self, right->playing.scene);
    return true;
}

bool split_open(split *self, const editor *right, bool keeps_changes, error *problem) {
    changes_cut(&self->kept, 0);
    if (!changes_collect(&self->kept, right->playing.scene)) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = self->kept.count - 1; i >= 0 && !keeps_changes; i--) {
        if (strcmp(self->kept.items[i].path, "world.seed") != 0) {
            changes_remove(&self->kept, i);
        }
    }
    return open_left(self, right, problem);
}

void split_close(split *self) {
    player_close(&self->left);
    changes_free(&self->kept);
}

bool split_reopen(split *self, const editor *right, error *problem) {
    return !self->left.scene || open_left(self, right, problem);
}

static void write_difference(char *text, const char *path, const soot_param *param) {
    snprintf(text, DIFFERENCE_MAX_BYTES, "%.60s = %.80s %.12s", path, param->value,
             param_is_word(param) ? "" : param->unit);
}

void split_describe(split *self, const scene *right) {
    scene *left = self->left.scene;
    self->difference_count = 0;
    if (!left) {
        return;
    }
    changes_copy_muting(right, left);

    for (int i = 0; i < mini(left->param_count, right->param_count); i++) {
        const char *path = right->params[i].path;
        if (strcmp(left->params[i].path, path) != 0 ||
            !(left->params[i].original || right->params[i].original)) {
            continue;
        }
        soot_param before, after;
        scene_describe_param(left, i, &before);
        scene_describe_param(right, i, &after);
        if (strcmp(before.value, after.value) != 0 && self->difference_count++ < MAX_DIFFERENCES) {
            write_difference(self->differences[self->difference_count - 1][0], path, &before);
            write_difference(self->differences[self->difference_count - 1][1], path, &after);
        }
    }
}
