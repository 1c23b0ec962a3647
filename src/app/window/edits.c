// What can be done to the selected parameter and its layer.
#include "app/editor/views/nudge.h"
#include "app/ui/axis.h"
#include "app/window/input.h"
#include "param/words.h"

#define HUE_STEP (15.0f / 360)
#define KEY_TIME_STEP 0.02f
#define KEYFRAME_TIME_STEP 0.1f

bool edit_selected(const window *self, soot_param *param) {
    const int index = param_list_selected(&self->list);
    if (index >= 0) {
        scene_describe_param(window_scene(self), index, param);
    }
    return index >= 0;
}

void edit_move(window *self, int direction) {
    param_list_move(&self->list, window_scene(self), direction);
    self->takes_digits = true;
}

static void set_selected(window *self, const char *value) {
    soot_param param;
    if (window_set(self, self->list.path, value) && !self->shows_panel &&
        edit_selected(self, &param)) {
        window_say(self, "%s = %s %s", self->list.path, param.value, param.unit);
    }
}

void edit_write_keys(window *self, const soot_param *param, const curve *keys) {
    char value[SOOT_VALUE_MAX];
    param_write_keys(param, keys, value);
    set_selected(self, value);
}

// An undo or a reload may have taken the chosen key away.
static bool selected_keys(window *self, soot_param *param, curve *keys) {
    if (!edit_selected(self, param)) {
        return false;
    }
    *keys = param_keys(param);
    self->list.part.key = mini(self->list.part.key, keys->count - 1);
    return true;
}

// A length that is zero in the file goes by how much the camera sees.
static float usual_size(const window *self, const soot_param *param) {
    const char *loaded = window_scene(self)->params[param_list_selected(&self->list)].original;
    const float size = param_size_of(param, loaded ? loaded : param->value);
    const float distance =
        v3_length(v3_sub(self->scene_camera.position, self->scene_camera.target));
    return size == 0 && words_equal(param->unit, "m") && distance > 0
               ? 2 * (float)round_up_for_axis(distance / 10)
               : size;
}

// It goes to the chosen key of a gradient, or else to its first.
void edit_pick_color(window *self, color picked) {
    soot_param param;
    curve keys;
    if (!selected_keys(self, &param, &keys) || param_channel_count(&param) != 4) {
        return;
    }
    int *key = &self->list.part.key;
    *key = keys.count > 1 ? maxi(*key, 0) : *key;
    for (int channel = 0; channel < 3; channel++) {
        keys_set(&keys, &param, (value_part){channel, *key}, picked.channel[channel]);
    }
    edit_write_keys(self, &param, &keys);
}

void edit_turn_hue(window *self, int direction) {
    soot_param param;
    curve keys;
    if (!selected_keys(self, &param, &keys) || param_channel_count(&param) != 4) {
        window_say(self, "Only a colour has a hue");
        return;
    }
    for (int key = 0; key < keys.count; key++) {
        color_picker wheel = {0};
        color_picker_follow(&wheel, keys.value[key]);
        wheel.hue =
            fmodf(wheel.hue + 1 + (float)direction * HUE_STEP / (self->shift ? 5.0f : 1), 1);
        for (int channel = 0; channel < 3; channel++) {
            if (self->list.part.key == ALL_KEYS || self->list.part.key == key) {
                keys_set(&keys, &param, (value_part){channel, key},
                         color_picker_color(&wheel).channel[channel]);
            }
        }
    }
    edit_write_keys(self, &param, &keys);
}

void edit_nudge(window *self, int direction) {
    soot_param param;
    curve keys;
    char value[SOOT_VALUE_MAX];
    const param_list *list = &self->list;
    if (!selected_keys(self, &param, &keys)) {
        if (list->selected < list->count && list->rows[list->selected].is_open == (direction < 0)) {
            param_list_fold(&self->list, window_scene(self));
        }
        return;
    }
    self->list.follows = true;
    if (param_nudge(&param, (nudge){list->part, direction, self->shift, usual_size(self, &param)},
                    value)) {
        set_selected(self, value);
    } else {
        window_say(self, "Enter types %s, and Shift+Enter picks it", self->list.path);
    }
}

void edit_reset(window *self, int direction) {
    soot_param param;
    if (edit_selected(self, &param)) {
        const char *loaded = window_scene(self)->params[param_list_selected(&self->list)].original;
        set_selected(self, direction < 0 ? param.default_value : loaded ? loaded : param.value);
    }
}

void edit_retrace(window *self, int direction) {
    direction = self->shift ? 1 : direction;
    error problem = {0};
    const char *label = editor_retrace(&self->work, direction, &problem);
    const char *verb = direction < 0 ? "Undone" : "Redone";
    self->replay_is_due = label && self->clock.paused;
    window_catch_up(self);

    const int index = label ? scene_find_param(window_scene(self), label, &(error){0}) : -1;
    if (!label) {
        window_complain(self, &problem);
    } else if (index < 0) {
        window_say(self, "%s: %s", verb, label);
    } else {
        soot_param param;
        scene_describe_param(window_scene(self), index, &param);
        window_say(self, "%s: %s = %s", verb, label, param.value);
    }
}

void edit_choose_key(window *self, int direction) {
    soot_param param;
    curve keys;
    int *key = &self->list.part.key;
    if (!selected_keys(self, &param, &keys) || keys.count == 1) {
        return;
    }

    if (!self->shift) {
        // Between the last key and the first comes all of them.
        *key = (*key + 1 + direction + keys.count + 1) % (keys.count + 1) - 1;
    } else if (*key != ALL_KEYS && param_has_times(&param)) {
        const float step = param.type == SOOT_KEYFRAMES ? KEYFRAME_TIME_STEP : KEY_TIME_STEP;
        keys_move(&keys, &param, *key, keys.time[*key] + (float)direction * step);
        edit_write_keys(self, &param, &keys);
    }
}

// Halfway to the next key or, after the last, at the end.
static float time_for_new_key(const soot_param *param, const curve *keys, int after) {
    if (after + 1 < keys->count) {
        return (keys->time[after] + keys->time[after + 1]) / 2;
    }
    if (param->type == SOOT_KEYFRAMES) {
        return keys->time[after] + 1;
    }
    return keys->time[after] < 1 ? 1 : ((after > 0 ? keys->time[after - 1] : 0) + 1) / 2;
}

void edit_add_key(window *self, int unused) {
    (void)unused;
    soot_param param;
    curve keys;
    if (!selected_keys(self, &param, &keys) || !param_has_times(&param)) {
        window_say(self, "Only a curve, a gradient or a path takes more keys");
        return;
    }
    const int added =
        keys_insert(&keys, &param, time_for_new_key(&param, &keys, maxi(self->list.part.key, 0)));
    if (added < 0) {
        window_say(self, "There is no room for another key");
        return;
    }
    self->list.part.key = added;
    edit_write_keys(self, &param, &keys);
}

void edit_remove_key(window *self, int unused) {
    (void)unused;
    soot_param param;
    curve keys;
    if (!selected_keys(self, &param, &keys) || !param_has_times(&param) ||
        self->list.part.key == ALL_KEYS) {
        window_say(self, "First choose a key of a curve, with Ctrl+Right");
        return;
    }
    keys_remove(&keys, self->list.part.key);
    self->list.part.key = mini(self->list.part.key, keys.count - 1);
    edit_write_keys(self, &param, &keys);
}

static bool is_layer_switch(const scene *current, int index) {
    const scene_param *entry = &current->params[index];
    return entry->place &&
           words_equal(entry->path + param_section_length(current, index), ".visible");
}

// The `visible` of the layer that holds this parameter, or -1.
static int find_layer_switch(window *self, int index) {
    const scene *current = window_scene(self);
    const int item = outline_find(&self->tree, window_selected_thing(self));
    index = index >= 0 ? index : item >= 0 ? self->tree.items[item].param : -1;
    index =
        index >= 0 && current->params[index].place ? param_sibling(current, index, "visible") : -1;
    if (index < 0) {
        window_say(self, "First choose a layer");
    }
    return index;
}

void edit_mute(window *self, int index) {
    scene *current = window_scene(self);
    const int visible = find_layer_switch(self, index);
    if (visible >= 0) {
        scene_mute(current, visible, !current->params[visible].muted);
        split_describe(&self->comparison, current);
        window_say(self, "%.*s is %s", param_section_length(current, visible),
                   current->params[visible].path,
                   current->params[visible].muted ? "muted" : "not muted");
    }
}

bool edit_is_soloed(const scene *current, int visible) {
    bool any_muted = false;
    for (int i = 0; current->params[i].place; i++) {
        soot_param param = {.value = "off"};
        if (i != visible && is_layer_switch(current, i) && !current->params[i].muted) {
            scene_describe_param(current, i, &param);
        }
        if (words_equal(param.value, "on")) {
            return false;
        }
        any_muted = any_muted || current->params[i].muted;
    }
    return any_muted && !current->params[visible].muted;
}

void edit_solo(window *self, int index) {
    scene *current = window_scene(self);
    const int visible = find_layer_switch(self, index);
    if (visible < 0) {
        return;
    }
    const bool solos = !edit_is_soloed(current, visible);
    for (int i = 0; current->params[i].place; i++) {
        if (is_layer_switch(current, i)) {
            scene_mute(current, i, solos && i != visible);
        }
    }
    split_describe(&self->comparison, current);
    window_say(self, "%.*s is %s", param_section_length(current, visible),
               current->params[visible].path, solos ? "shown alone" : "shown with the rest");
}
