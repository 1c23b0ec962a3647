// Keys that change the wind, gravity, heat and looks of the whole scene at once.
#include "app/editor/views/nudge.h"
#include "app/window/input.h"

#include <string.h>

#define WIND_STEP 0.5f          // m/s
#define GRAVITY_STEP 0.981f     // m/s2
#define TURN_STEP (15.0f / 360) // Turns
#define TEMPERATURE_STEP 50.0f
#define ROOM_TEMPERATURE 293.0f
#define COLOR_STEP 0.1f

static v3 read_vector(const window *self, const char *path, soot_param *param) {
    const scene *current = window_scene(self);
    scene_describe_param(current, scene_find_param(current, path, &(error){0}), param);
    const color numbers = param_keys(param).value[0];
    return (v3){numbers.channel[0], numbers.channel[1], numbers.channel[2]};
}

static void write_keys(window *self, const char *path, const soot_param *param, const curve *keys) {
    char value[SOOT_VALUE_MAX];
    param_write_keys(param, keys, value);
    if (window_set(self, path, value)) {
        window_say(self, "%s = %s %s", path, value, param->unit);
    }
}

static void write_vector(window *self, const char *path, const soot_param *param, v3 vector) {
    curve keys = {.count = 1};
    for (int axis = 0; axis < 3; axis++) {
        keys_set(&keys, param, (value_part){axis, 0}, roundf(v3_axis(vector, axis) * 1000) / 1000);
    }
    write_keys(self, path, param, &keys);
}

static void lengthen(window *self, const char *path, float amount, v3 from_zero) {
    soot_param param;
    const v3 vector = read_vector(self, path, &param);
    write_vector(self, path, &param,
                 v3_scale(v3_is_zero(vector) ? from_zero : v3_unit(vector),
                          maxf(v3_length(vector) + amount, 0)));
}

static void turn(window *self, const char *path, v3 axis, int direction, v3 from_zero) {
    soot_param param;
    const v3 vector = read_vector(self, path, &param);
    const transform turned = transform_from_pose((soot_pose){
        .rotation = quat_from_turn(v3_scale(axis, (float)direction * TURN_STEP * 2 * PI))});
    write_vector(self, path, &param,
                 transform_direction(&turned, v3_is_zero(vector) ? from_zero : vector));
}

void tweak_wind_speed(window *self, int direction) {
    lengthen(self, "world.wind", (float)direction * WIND_STEP, (v3){1, 0, 0});
}

void tweak_wind_bearing(window *self, int direction) {
    turn(self, "world.wind", (v3){0, 1, 0}, direction, (v3){WIND_STEP, 0, 0});
}

void tweak_gravity_strength(window *self, int direction) {
    lengthen(self, "world.gravity", (float)direction * GRAVITY_STEP, (v3){0, -1, 0});
}

void tweak_gravity_tilt(window *self, int direction) {
    turn(self, "world.gravity", (v3){0, 0, 1}, direction, (v3){0, -GRAVITY_STEP, 0});
}

static void tweak_choice(window *self, const char *path, int direction) {
    const scene *current = window_scene(self);
    soot_param param;
    char value[SOOT_VALUE_MAX];
    scene_describe_param(current, scene_find_param(current, path, &(error){0}), &param);
    if (param_nudge(&param, (nudge){.direction = direction}, value) &&
        window_set(self, path, value)) {
        window_say(self, "%s = %s", path, value);
    }
}

void tweak_view(window *self, int direction) {
    tweak_choice(self, "stage.view", direction);
}

void tweak_cutaway(window *self, int direction) {
    tweak_choice(self, "stage.cutaway", direction);
}

// Finds the next layer's parameter with this key, after *index.
static bool next_with_key(const window *self, const char *key, int *index, soot_param *param) {
    const scene *current = window_scene(self);
    while (++*index < current->param_count && current->params[*index].place) {
        if (strcmp(strrchr(current->params[*index].path, '.') + 1, key) == 0) {
            scene_describe_param(current, *index, param);
            return true;
        }
    }
    return false;
}

// Returns how many layers had the key set in their file, or have it changed since.
static int warm_layers(window *self, const char *key, float amount, bool all) {
    soot_param param;
    int count = 0;
    for (int index = -1; next_with_key(self, key, &index, &param);) {
        if (param.line == 0 && !all) {
            continue;
        }
        curve keys = param_keys(&param);
        for (int end = 0; end < keys.count; end++) {
            const float now = param_is_word(&param) ? ROOM_TEMPERATURE : keys.value[end].channel[0];
            keys_set(&keys, &param, (value_part){0, end}, now + amount);
        }
        write_keys(self, window_scene(self)->params[index].path, &param, &keys);
        count++;
    }
    return count;
}

void tweak_temperature(window *self, int direction) {
    const float amount = (float)direction * TEMPERATURE_STEP;
    if (warm_layers(self, "temperature", amount, false) +
            warm_layers(self, "burn_temperature", amount, false) ==
        0) {
        warm_layers(self, "temperature", amount, true);
    }
}

void tweak_sprite(window *self, int direction) {
    static const char *const sprites[] = {NULL,
                                          BUILTIN "sprites/puff.png",
                                          BUILTIN "sprites/gaussian.png",
                                          BUILTIN "sprites/star.png",
                                          BUILTIN "sprites/ring.png",
                                          BUILTIN "sprites/square.png"};
    const scene *current = window_scene(self);
    self->sprite_choice = (self->sprite_choice + direction + COUNT_OF(sprites)) % COUNT_OF(sprites);
    const char *chosen = sprites[self->sprite_choice];
    window_say(self, "texture = %s", chosen ? chosen : "each layer's own");

    soot_param param;
    for (int index = -1; next_with_key(self, "texture", &index, &param);) {
        const scene_param *entry = &current->params[index];
        if (chosen || entry->original) {
            window_set(self, entry->path, chosen ? chosen : entry->original);
        }
    }
}

static void tweak_color(window *self, int channel, int direction) {
    soot_param param;
    for (int index = -1; next_with_key(self, "color", &index, &param);) {
        curve keys = param_keys(&param);

        // A channel that is already full can only gain by the others losing.
        const bool full = direction > 0 && keys.value[0].channel[channel] >= 1;
        for (int c = 0; c < 4; c++) {
            const float amount = c == channel ? (float)direction : full && c < 3 ? -1 : 0;
            keys_set(&keys, &param, (value_part){c, 0},
                     keys.value[0].channel[c] + amount * COLOR_STEP);
        }
        write_keys(self, window_scene(self)->params[index].path, &param, &keys);
    }
}

void tweak_red(window *self, int direction) {
    tweak_color(self, 0, direction);
}

void tweak_green(window *self, int direction) {
    tweak_color(self, 1, direction);
}

void tweak_blue(window *self, int direction) {
    tweak_color(self, 2, direction);
}

static void tweak_hair(window *self, const char *key, int direction) {
    soot_param param;
    window_say(self, "This scene has no hair");
    for (int index = -1; next_with_key(self, key, &index, &param);) {
        if (strcmp(param.kind, "hair") == 0) {
            tweak_choice(self, window_scene(self)->params[index].path, direction);
        }
    }
}

void tweak_hair_technique(window *self, int direction) {
    tweak_hair(self, "technique", direction);
}

void tweak_hair_style(window *self, int direction) {
    tweak_hair(self, "style", direction);
}
