// The panel's selection: which row it is on, and what the arrow keys do there.
#include "app/window/panel.h"
#include "app/window/nudge.h"

#include <string.h>

static int part_count(const scene *stage, int index) {
    soot_param param;
    scene_describe_param(stage, index, &param);
    return param_part_count(&param);
}

bool panel_step_row(const scene *stage, selection *row, int direction) {
    if (row->part + direction >= 0 && row->part + direction < part_count(stage, row->param)) {
        row->part += direction;
        return true;
    }
    if (row->param + direction < 0 || row->param + direction >= stage->param_count) {
        return false;
    }
    row->param += direction;
    row->part = direction > 0 ? 0 : part_count(stage, row->param) - 1;
    return true;
}

int panel_section_length(const scene *stage, int index) {
    const char *path = stage->params[index].path;
    return (int)(strrchr(path, '.') - path);
}

bool panel_starts_section(const scene *stage, int index) {
    const size_t length = (size_t)panel_section_length(stage, index) + 1;
    return index == 0 ||
           strncmp(stage->params[index].path, stage->params[index - 1].path, length) != 0;
}

void panel_select_first(window *self) {
    const scene *stage = self->playing.stage;
    self->selected = self->first_shown = (selection){0};
    for (int i = 0; i < stage->param_count; i++) {
        soot_param param;
        scene_describe_param(stage, i, &param);
        if (param.type <= SOOT_VECTOR) {
            self->selected.param = i;
            return;
        }
    }
}

void panel_move(window *self, int rows) {
    const scene *stage = self->playing.stage;
    if (!panel_step_row(stage, &self->selected, rows)) {
        const int last = stage->param_count - 1;
        self->selected = rows > 0 ? (selection){0} : (selection){last, part_count(stage, last) - 1};
    }
}

void panel_move_section(window *self, int direction) {
    const scene *stage = self->playing.stage;
    int index = self->selected.param;
    do {
        index = (index + direction + stage->param_count) % stage->param_count;
    } while (!panel_starts_section(stage, index));
    self->selected = self->first_shown = (selection){index, 0};
}

void panel_change(window *self, int direction, bool fine) {
    const scene *stage = self->playing.stage;
    soot_param param;
    char value[SOOT_VALUE_MAX];
    scene_describe_param(stage, self->selected.param, &param);
    const char *path = stage->params[self->selected.param].path;
    if (!param_nudge(&param, self->selected.part, direction, fine, value)) {
        window_say(self, "Change %s in the file, or with --set", path);
    } else if (window_set(self, path, value) && !self->shows_panel) {
        window_say(self, "%s = %s %s", path, value, param.unit);
    }
}
