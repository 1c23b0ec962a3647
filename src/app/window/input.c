// Keys and the mouse. One table drives both the keys and their list on screen.
#include "app/window/window.h"

#include <string.h>

#define RADIANS_PER_POINT 0.005f

typedef struct binding {
    // A key goes by its position, so that it is there on every layout. The second, if any, does the
    // opposite; otherwise Shift does.
    SDL_Scancode keys[2];
    void (*act)(window *self, int direction);
    bool repeats;
    const char *label; // For keys that `keys` does not name.
    const char *action;
} binding;

static bool shift_held(void) {
    return SDL_GetModState() & KMOD_SHIFT;
}

static void step_scene(window *self, int direction) {
    const int count = self->scenes.count;
    const int current = path_is_builtin(self->playing.stage->path)
                            ? catalog_find(&self->scenes, self->playing.stage->name)
                            : -1;
    window_switch_scene(self, current < 0 && direction < 0 ? count - 1
                                                           : (current + direction + count) % count);
}

static void change_selected(window *self, int direction) {
    panel_change(self, direction, shift_held());
}

static void toggle_pause(window *self, int direction) {
    (void)direction;
    self->paused = !self->paused;
}

static void single_step(window *self, int direction) {
    (void)direction;
    self->paused = true;
    soot_step(self->playing.stage->world);
}

static void restart(window *self, int direction) {
    (void)direction;
    scene_restart(self->playing.stage);
}

static void reset_camera(window *self, int direction) {
    (void)direction;
    self->camera = *self->playing.stage->camera;
}

static void toggle_panel(window *self, int direction) {
    (void)direction;
    self->shows_panel = !self->shows_panel;
}

static void toggle_help(window *self, int direction) {
    (void)direction;
    self->shows_help = !self->shows_help;
}

static void next_quality(window *self, int direction) {
    const int choices = QUALITY_AUTO + 1;
    const int current = self->quality.adapts ? QUALITY_AUTO : (int)self->quality.level;
    self->quality =
        auto_quality_start((current + direction + choices) % choices, renderer_is_software());
}

static void next_view(window *self, int direction) {
    tweak_choice(self, "stage.view", direction);
}

static void toggle_full_screen(window *self, int direction) {
    (void)direction;
    const bool full = SDL_GetWindowFlags(self->screen.window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->screen.window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void take_screenshot(window *self, int direction) {
    (void)direction;
    self->wants_screenshot = true;
}

static void quit(window *self, int direction) {
    (void)direction;
    self->quitting = true;
}

static void tweak_red(window *self, int direction) {
    tweak_color(self, 0, direction);
}

static void tweak_green(window *self, int direction) {
    tweak_color(self, 1, direction);
}

static void tweak_blue(window *self, int direction) {
    tweak_color(self, 2, direction);
}

#define KEY(name) SDL_SCANCODE_##name

static const binding bindings[] = {
    {{0}, NULL, false, "1 - 9, 0", "switch scene"},
    {{KEY(PAGEDOWN), KEY(PAGEUP)}, step_scene, false, NULL, "next or previous scene"},
    {{KEY(DOWN), KEY(UP)}, panel_move, true, NULL, "choose a parameter"},
    {{KEY(RIGHT), KEY(LEFT)}, change_selected, true, NULL, "change it (Shift: finely)"},
    {{KEY(END), KEY(HOME)}, panel_move_section, true, NULL, "next or previous section"},
    {{KEY(SPACE)}, toggle_pause, false, NULL, "pause"},
    {{KEY(PERIOD)}, single_step, true, NULL, "one step"},
    {{KEY(R)}, restart, false, NULL, "restart"},
    {{KEY(V)}, tweak_wind_speed, true, NULL, "stronger wind (Shift: weaker)"},
    {{KEY(B)}, tweak_wind_bearing, true, NULL, "turn the wind (Shift: back)"},
    {{KEY(G)}, tweak_gravity_strength, true, NULL, "more gravity (Shift: less)"},
    {{KEY(H)}, tweak_gravity_tilt, true, NULL, "tilt gravity (Shift: back)"},
    {{KEY(T)}, tweak_temperature, true, NULL, "hotter (Shift: cooler)"},
    {{KEY(N)}, tweak_sprite, false, NULL, "next sprite (Shift: previous)"},
    {{KEY(J)}, tweak_red, true, NULL, "more red (Shift: less)"},
    {{KEY(K)}, tweak_green, true, NULL, "more green (Shift: less)"},
    {{KEY(L)}, tweak_blue, true, NULL, "more blue (Shift: less)"},
    {{0}, NULL, false, "Drag, wheel", "orbit, zoom"},
    {{KEY(W), KEY(S)}, NULL, false, NULL, "walk forward or back"},
    {{KEY(D), KEY(A)}, NULL, false, NULL, "walk right or left"},
    {{KEY(E), KEY(Q)}, NULL, false, NULL, "rise or crouch"},
    {{KEY(C)}, reset_camera, false, NULL, "put the camera back"},
    {{KEY(TAB)}, toggle_panel, false, NULL, "hide or show the panel"},
    {{KEY(F1)}, toggle_help, false, NULL, "this list"},
    {{KEY(F2)}, next_quality, false, NULL, "quality: low, medium, high, auto"},
    {{KEY(F3)}, next_view, false, NULL, "view: visible, white-hot, black-hot"},
    {{KEY(F11)}, toggle_full_screen, false, NULL, "full screen"},
    {{KEY(F12)}, take_screenshot, false, NULL, "save a screenshot"},
    {{KEY(ESCAPE)}, quit, false, NULL, "quit, and print the changes"},
};

// What is printed on the key in the user's layout, if the font can show it.
static const char *key_name(SDL_Scancode key) {
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return name[0] && (unsigned char)name[0] < 0xc4 ? name : SDL_GetScancodeName(key);
}

// The scene's triggers that have a key, counted from 0; null after the last.
static const section *keyed_trigger(const scene *stage, int index, SDL_Scancode *key) {
    for (const section *each = stage->doc.sections; each < stage->doc.sections + stage->doc.count;
         each++) {
        const trigger_params *params = each->values;
        if (each->table == &trigger_table && params->key[0] && index-- == 0) {
            *key = SDL_GetScancodeFromName(params->key);
            return each;
        }
    }
    return NULL;
}

bool input_describe(const scene *stage, int index, char *keys, size_t capacity,
                    const char **action) {
    if (index >= COUNT_OF(bindings)) {
        SDL_Scancode key;
        const section *trigger = keyed_trigger(stage, index - COUNT_OF(bindings), &key);
        if (trigger) {
            snprintf(keys, capacity, "%s", key_name(key));
            *action = trigger->name;
        }
        return trigger != NULL;
    }
    const binding *each = &bindings[index];
    snprintf(keys, capacity, "%s", each->label ? each->label : key_name(each->keys[0]));
    if (each->keys[1]) {
        const size_t used = strlen(keys);
        snprintf(keys + used, capacity - used, ", %s", key_name(each->keys[1]));
    }
    *action = each->action;
    return true;
}

static void press_digit(window *self, char digit) {
    for (int i = 0; i < self->scenes.count; i++) {
        if (self->scenes.entries[i].digit == digit) {
            window_switch_scene(self, i);
        }
    }
}

static void fire_triggers(window *self, SDL_Scancode pressed) {
    SDL_Scancode key;
    const section *trigger;
    for (int i = 0; (trigger = keyed_trigger(self->playing.stage, i, &key)) != NULL; i++) {
        if (key == pressed) {
            scene_trigger(self->playing.stage, trigger->name);
            window_say(self, "%s", trigger->name);
        }
    }
}

static void press_key(window *self, const SDL_KeyboardEvent *event) {
    const SDL_Scancode key = event->keysym.scancode;
    if (event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) {
        return;
    }

    // Other keys' actions ask for Shift as it was at this press, not as it is now.
    const SDL_Keymod now = SDL_GetModState();
    SDL_SetModState((SDL_Keymod)event->keysym.mod);
    if (!event->repeat && key >= KEY(1) && key <= KEY(0)) {
        press_digit(self, "1234567890"[key - KEY(1)]);
    } else if (!event->repeat && key >= KEY(KP_1) && key <= KEY(KP_0)) {
        press_digit(self, "1234567890"[key - KEY(KP_1)]);
    } else if (!event->repeat) {
        fire_triggers(self, key);
    }
    for (const binding *each = bindings; key && each < bindings + COUNT_OF(bindings); each++) {
        if (each->act && (key == each->keys[0] || key == each->keys[1]) &&
            (each->repeats || !event->repeat)) {
            const bool opposite = each->keys[1] ? key == each->keys[1] : shift_held();
            each->act(self, opposite ? -1 : 1);
        }
    }
    SDL_SetModState(now);
}

static void handle_event(window *self, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        self->quitting = true;
    } else if (event->type == SDL_KEYDOWN) {
        press_key(self, &event->key);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&self->camera, (float)event->wheel.y);
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state) {
        camera_turn(&self->camera, RADIANS_PER_POINT * (float)event->motion.xrel,
                    -RADIANS_PER_POINT * (float)event->motion.yrel);
    }
    self->needs_redraw =
        self->needs_redraw || event->type != SDL_MOUSEMOTION || event->motion.state;
}

void input_handle(window *self, float elapsed) {
    SDL_Event event;
    while (!self->wants_screenshot && SDL_PollEvent(&event)) {
        handle_event(self, &event);
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const v3 steps = {(float)(held[KEY(D)] - held[KEY(A)]), (float)(held[KEY(E)] - held[KEY(Q)]),
                      (float)(held[KEY(W)] - held[KEY(S)])};
    self->walking = !v3_is_zero(steps) && !(SDL_GetModState() & KMOD_CTRL);
    if (self->walking) {
        camera_walk(&self->camera, v3_scale(steps, elapsed));
    }
}
