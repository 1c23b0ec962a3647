// One table drives both the keys and their list on screen.
#include "app/window/input.h"

#include <string.h>

enum {
    WITH_CTRL = 1 << 0,
    REPEATS = 1 << 1,
    FIXED = 1 << 2,   // The action is given `argument`, and no direction.
    PROMPTS = 1 << 3, // Typing may follow it at once.
    FOR_ROW = 1 << 4  // A digit after it is still meant for the selected row.
};

typedef struct binding {
    // A key goes by its position, so that it is there on every layout. The second, if any, does the
    // opposite; otherwise Shift does.
    SDL_Scancode keys[2];
    unsigned flags;
    int argument;
    window_action *act;
    const char *action; // Null leaves a second way to do something out of the list.
    const char *label;  // For keys that `keys` does not name.
} binding;

// clang-format off
#define KEY(name) SDL_SCANCODE_##name
#define ONE(key, how, does, about) {{KEY(key)}, (how), 0, (does), (about), NULL}
#define PAIR(key, opposite, how, does, about) {{KEY(key), KEY(opposite)}, (how), 0, (does), (about), NULL}
#define GIVING(key, how, does, value, about) {{KEY(key)}, (how) | FIXED, (value), (does), (about), NULL}
#define NOTE(text, about) {{0}, 0, 0, NULL, (about), (text)}
#define HEADING(title) NOTE("", title)

// F, I, M, O, P, U, X, Y and Z, without Ctrl, are reserved for scenes: see scene/triggers.c.
static const binding bindings[] = {
    HEADING("Parameters"),
    PAIR(DOWN, UP, REPEATS, edit_move, "choose one"),
    PAIR(RIGHT, LEFT, REPEATS | FOR_ROW, edit_nudge, "change it (Shift: finely); fold"),
    ONE(RETURN, PROMPTS | FOR_ROW, ask_value, "type its value (Shift: pick it)"),
    ONE(KP_ENTER, PROMPTS | FOR_ROW, ask_value, NULL),
    ONE(BACKSPACE, FOR_ROW, edit_reset, "reset it (Shift: to the default)"),
    ONE(F, WITH_CTRL | PROMPTS, ask_search, "search"),
    ONE(SLASH, PROMPTS, ask_search, NULL),
    PAIR(UP, DOWN, WITH_CTRL | REPEATS, edit_turn_hue, "turn a colour's hue"),
    PAIR(RIGHT, LEFT, WITH_CTRL | REPEATS, edit_choose_key, "choose a key (Shift: move it)"),
    ONE(N, WITH_CTRL, edit_add_key, "add a key to a curve"),
    ONE(D, WITH_CTRL, edit_remove_key, "delete the key"),
    PAIR(Y, Z, WITH_CTRL | REPEATS | FOR_ROW, edit_retrace, "redo, undo"),

    HEADING("Layers and other things"),
    ONE(E, WITH_CTRL, act_edit, "edit, or only watch"),
    PAIR(END, HOME, REPEATS, edit_move_section, "choose the next or previous"),
    ONE(INSERT, 0, edit_add_layer, "add a layer of particles"),
    ONE(A, WITH_CTRL | PROMPTS, menu_add, "add anything"),
    ONE(DELETE, 0, edit_delete, "delete it"),
    ONE(U, WITH_CTRL, edit_duplicate, "duplicate it"),
    ONE(F2, WITH_CTRL | PROMPTS, ask_new_name, "rename it"),
    ONE(P, WITH_CTRL | PROMPTS, menu_parent, "move it under another"),
    ONE(F10, 0, menu_selection, "its menu"),
    ONE(APPLICATION, 0, menu_selection, NULL),
    ONE(T, WITH_CTRL, act_next_tool, "handles: move, turn, size"),
    GIVING(M, WITH_CTRL, edit_mute, -1, "mute the layer"),
    GIVING(L, WITH_CTRL, edit_solo, -1, "solo the layer"),

    HEADING("Scenes and files"),
    ONE(F8, PROMPTS, browse_scenes, "all scenes, and recent files"),
    NOTE("1 - 9, 0", "switch scene"),
    PAIR(PAGEDOWN, PAGEUP, 0, act_step_scene, "next or previous scene"),
    ONE(B, WITH_CTRL, window_go_back, "back to the scene that you left"),
    ONE(O, WITH_CTRL | PROMPTS, browse_to_open, "open a file, as if dropped"),
    ONE(S, WITH_CTRL | PROMPTS, act_save, "save (Shift: as a copy)"),
    ONE(X, WITH_CTRL, export_open, "export a sheet, picture or video"),
    ONE(R, WITH_CTRL, unsaved_answer, "restore a draft (Shift: discard)"),
    ONE(F9, 0, capture_toggle_clip, "start or end a clip"),
    ONE(F12, 0, act_screenshot, "save a screenshot"),
    ONE(ESCAPE, 0, act_escape, "close what is open, or quit"),

    HEADING("Time"),
    ONE(SPACE, 0, act_pause, "pause, or stop a seek"),
    PAIR(PERIOD, COMMA, REPEATS, act_step, "one step on or back"),
    PAIR(RIGHTBRACKET, LEFTBRACKET, REPEATS, act_skip, "a second (Shift: a tenth)"),
    ONE(G, WITH_CTRL | PROMPTS, ask_time, "go to a time"),
    ONE(K, WITH_CTRL, menu_loop, "loop"),
    PAIR(EQUALS, MINUS, 0, act_change_speed, "faster, slower"),
    ONE(R, 0, act_restart, "restart (Shift: replay to now)"),
    ONE(H, WITH_CTRL, act_show_hash, "show the state's hash"),

    HEADING("Quick changes (Shift: the reverse)"),
    ONE(V, REPEATS, tweak_wind_speed, "stronger wind"),
    ONE(B, REPEATS, tweak_wind_bearing, "turn the wind"),
    ONE(G, REPEATS, tweak_gravity_strength, "more gravity"),
    ONE(H, REPEATS, tweak_gravity_tilt, "tilt gravity"),
    ONE(T, REPEATS, tweak_temperature, "hotter"),
    ONE(N, 0, tweak_sprite, "next sprite"),
    ONE(J, REPEATS, tweak_red, "more red"),
    ONE(K, REPEATS, tweak_green, "more green"),
    ONE(L, REPEATS, tweak_blue, "more blue"),
    ONE(F3, 0, tweak_view, "visible, white-hot, black-hot"),
    ONE(F4, 0, tweak_cutaway, "cut the gas open"),
    ONE(F5, 0, tweak_hair_technique, "next way to draw hair"),
    ONE(F6, 0, tweak_hair_style, "next hair style"),

    HEADING("Seeing the physics"),
    ONE(F7, 0, act_split, "split view (Shift: from here)"),
    GIVING(1, WITH_CTRL, act_show, SHOW_AIR, "wind and air"),
    GIVING(2, WITH_CTRL, act_show, SHOW_EMITTERS, "emitters"),
    GIVING(3, WITH_CTRL, act_show, SHOW_COLLIDERS, "colliders"),
    GIVING(4, WITH_CTRL, act_show, SHOW_OVERDRAW, "overdraw"),
    GIVING(5, WITH_CTRL, act_show, SHOW_COST, "plots of frame time and count"),
    GIVING(6, WITH_CTRL, act_show, SHOW_FORCES, "plots of wind and forces"),

    HEADING("Camera and window"),
    NOTE("Drag, wheel", "orbit or move an object, zoom"),
    PAIR(W, S, 0, NULL, "walk forward or back"),
    PAIR(D, A, 0, NULL, "walk right or left"),
    PAIR(E, Q, 0, NULL, "rise or crouch"),
    ONE(C, 0, act_camera, "camera back (Shift: keep it here)"),
    ONE(TAB, 0, act_panel, "hide or show the panel"),
    PAIR(EQUALS, MINUS, WITH_CTRL | REPEATS, act_zoom_panel, "larger or smaller panel"),
    ONE(F1, 0, act_help, "this list"),
    ONE(F2, 0, act_quality, "quality: low, medium, high, auto"),
    ONE(F11, 0, act_full_screen, "full screen"),
};
// clang-format on

static bool is_letter(SDL_Scancode key) {
    return key >= KEY(A) && key <= KEY(Z);
}

SDL_Scancode input_shortcut(const SDL_Keysym *key) {
    if (!(key->mod & (KMOD_CTRL | KMOD_GUI)) || (key->mod & KMOD_ALT)) {
        return KEY(UNKNOWN);
    }
    if (key->sym >= 'a' && key->sym <= 'z') {
        return (SDL_Scancode)(KEY(A) + key->sym - 'a');
    }

    // A letter's position stands in only where the layout lacks that letter, as a Russian one does.
    const bool is_elsewhere =
        is_letter(key->scancode) &&
        SDL_GetScancodeFromKey('a' + (int)key->scancode - KEY(A)) != KEY(UNKNOWN);
    return is_elsewhere ? KEY(UNKNOWN) : key->scancode;
}

// What is printed on the key in the user's layout, if the font can show it.
static const char *key_name(SDL_Scancode key, unsigned flags) {
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    const bool goes_by_name = (flags & WITH_CTRL) && is_letter(key);
    return !goes_by_name && name[0] && (unsigned char)name[0] < 0xc4 ? name
                                                                     : SDL_GetScancodeName(key);
}

// The scene's triggers that have a key, counted from 0; null after the last.
static const section *keyed_trigger(const scene *current, int index, SDL_Scancode *key) {
    for (const section *each = current->doc.sections;
         each < current->doc.sections + current->doc.count; each++) {
        const trigger_params *params = each->values;
        if (each->table == &trigger_table && params->key[0] && index-- == 0) {
            *key = SDL_GetScancodeFromName(params->key);
            return each;
        }
    }
    return NULL;
}

bool input_describe(const scene *current, int index, char *keys, size_t capacity,
                    const char **action) {
    for (const binding *each = bindings; each < bindings + COUNT_OF(bindings); each++) {
        if (!each->action || index-- > 0) {
            continue;
        }
        snprintf(keys, capacity, "%s%s", each->flags & WITH_CTRL ? "Ctrl+" : "",
                 each->label ? each->label : key_name(each->keys[0], each->flags));
        if (each->keys[1]) {
            const size_t used = strlen(keys);
            snprintf(keys + used, capacity - used, "%s%s", each->flags & WITH_CTRL ? "/" : "  ",
                     key_name(each->keys[1], each->flags));
        }
        *action = each->action;
        return true;
    }

    SDL_Scancode key;
    const section *trigger = keyed_trigger(current, maxi(index - 1, 0), &key);
    if (trigger) {
        snprintf(keys, capacity, "%s", index == 0 ? "" : key_name(key, 0));
        *action = index == 0 ? "This scene's own" : trigger->name;
    }
    return trigger != NULL;
}

void input_name_keys(window_action *act, int argument, char *keys, size_t capacity) {
    keys[0] = '\0';
    for (const binding *each = bindings; each < bindings + COUNT_OF(bindings); each++) {
        const bool is_fixed = each->flags & FIXED;
        if (each->act == act && each->action && (!is_fixed || each->argument == argument)) {
            snprintf(keys, capacity, "%s%s%s", each->flags & WITH_CTRL ? "Ctrl+" : "",
                     !is_fixed && argument < 0 ? "Shift+" : "",
                     key_name(each->keys[0], each->flags));
        }
    }
}

bool input_describe_trigger(const scene *current, int index, char *text, size_t capacity) {
    SDL_Scancode key;
    const section *trigger = keyed_trigger(current, index, &key);
    if (trigger) {
        snprintf(text, capacity, "%s: %s", key_name(key, 0), trigger->name);
    }
    return trigger != NULL;
}

void input_fire_trigger(window *self, int index) {
    SDL_Scancode key;
    const section *trigger = keyed_trigger(window_scene(self), index, &key);
    if (trigger) {
        timeline_trigger(&self->clock, trigger->name);
        window_say(self, "%s", trigger->name);
    }
}

char input_number_letter(SDL_Scancode key) {
    return (char)(key >= KEY(1) && key <= KEY(0)                ? "1234567890"[key - KEY(1)]
                  : key >= KEY(KP_1) && key <= KEY(KP_0)        ? "1234567890"[key - KEY(KP_1)]
                  : key == KEY(MINUS) || key == KEY(KP_MINUS)   ? '-'
                  : key == KEY(PERIOD) || key == KEY(KP_PERIOD) ? '.'
                                                                : '\0');
}

static void press_digit(window *self, char digit) {
    for (int i = 0; i < self->scenes.count; i++) {
        if (self->scenes.entries[i].digit == digit) {
            window_switch_scene(self, self->scenes.entries[i].name);
        }
    }
}

static void press_scene_key(window *self, SDL_Scancode pressed) {
    if (input_number_letter(pressed)) {
        press_digit(self, input_number_letter(pressed));
    }
    SDL_Scancode key;
    for (int i = 0; keyed_trigger(window_scene(self), i, &key); i++) {
        if (key == pressed) {
            input_fire_trigger(self, i);
        }
    }
}

static bool is_bound_to(const binding *each, const SDL_Keysym *pressed) {
    const bool with_ctrl = pressed->mod & (KMOD_CTRL | KMOD_GUI);
    const SDL_Scancode key = with_ctrl ? input_shortcut(pressed) : pressed->scancode;
    return key && each->act && (key == each->keys[0] || key == each->keys[1]) &&
           with_ctrl == ((each->flags & WITH_CTRL) != 0);
}

bool input_may_open_prompt(const SDL_Keysym *key) {
    for (const binding *each = bindings; each < bindings + COUNT_OF(bindings); each++) {
        if ((each->flags & PROMPTS) && is_bound_to(each, key)) {
            return true;
        }
    }
    return input_number_letter(key->scancode) != '\0';
}

void input_press_key(window *self, const SDL_KeyboardEvent *event) {
    const bool with_ctrl = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    const SDL_Scancode key = with_ctrl ? input_shortcut(&event->keysym) : event->keysym.scancode;
    if (!key || (event->keysym.mod & KMOD_ALT)) {
        return;
    }

    const bool takes_digits =
        self->takes_digits && self->shows_panel && param_list_selected(&self->list) >= 0;
    if (takes_digits && !with_ctrl && input_number_letter(key)) {
        ask_value(self, input_number_letter(key));
        return;
    }
    const bool is_modifier = key >= KEY(LCTRL) && key <= KEY(RGUI);
    self->takes_digits = self->takes_digits && is_modifier;

    // A key that is held makes one step to undo.
    if (!event->repeat) {
        editor_begin_step(&self->work);
    }
    if (!event->repeat && !with_ctrl) {
        press_scene_key(self, key);
    }

    self->shift = event->keysym.mod & KMOD_SHIFT;
    for (const binding *each = bindings; each < bindings + COUNT_OF(bindings); each++) {
        if (is_bound_to(each, &event->keysym) && ((each->flags & REPEATS) || !event->repeat)) {
            const bool opposite = each->keys[1] ? key == each->keys[1] : self->shift;
            self->takes_digits = takes_digits && (each->flags & FOR_ROW);
            each->act(self, each->flags & FIXED ? each->argument : opposite ? -1 : 1);
        }
    }
    self->shift = false;
}
