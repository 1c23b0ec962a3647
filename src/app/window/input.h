// Keys and the mouse, and the actions that they stand for.
#ifndef APP_WINDOW_INPUT_H
#define APP_WINDOW_INPUT_H

#include "app/window/window.h"

// Handles the events that are waiting, and the keys that are held.
void input_begin(void);
bool input_may_open_prompt(const SDL_Keysym *key);
void input_handle(window *self, float elapsed);
void input_press_key(window *self, const SDL_KeyboardEvent *event);
void input_use_mouse(window *self, const SDL_Event *event);

// The key that is pressed together with Ctrl, or 0. A letter goes by what is printed on it, as in
// other programs.
SDL_Scancode input_shortcut(const SDL_Keysym *key);

// What the key types of a number, or 0.
char input_number_letter(SDL_Scancode key);

// The list of keys, for help. A heading has no keys. False after the last.
bool input_describe(const scene *current, int index, char *keys, size_t capacity,
                    const char **action);

// The keys that do this, or "".
void input_name_keys(window_action *act, int argument, char *keys, size_t capacity);

// The scene's triggers that have a key, counted from 0. False after the last.
bool input_describe_trigger(const scene *current, int index, char *text, size_t capacity);
window_action input_fire_trigger;

// The actions take 1, or -1 for their opposite, unless it says otherwise.
window_action edit_move, edit_nudge, edit_turn_hue, edit_reset, edit_retrace;
window_action edit_choose_key, edit_add_key, edit_remove_key;
window_action edit_mute, edit_solo; // A parameter of the layer, or -1 for the selected one.

window_action edit_choose_word; // With this index.
void edit_pick_color(window *self, color picked);

// Of the selected thing. A negative direction offers a list of what to add.
window_action edit_move_section, edit_add_layer, edit_duplicate, edit_delete;
window_action edit_select, edit_fold, edit_reparent; // An item of the outline.
bool edit_add(window *self, specimen from, error *problem);
bool edit_can_reparent(const outline *tree, int item, int parent);

// Gives the selected parameter; false if there is none.
bool edit_selected(const window *self, soot_param *param);
void edit_write_keys(window *self, const soot_param *param, const curve *keys);
bool edit_is_soloed(const scene *current, int visible);

window_action act_step_scene, act_save, act_pause, act_step, act_skip, act_change_speed,
    act_restart;
window_action act_camera, act_split, act_panel, act_edit, act_next_tool, act_zoom_panel, act_help,
    act_quality;
window_action act_full_screen, act_screenshot, act_show_hash, act_escape;
window_action act_show; // One of the SHOW_ bits.

window_action tweak_wind_speed, tweak_wind_bearing, tweak_gravity_strength, tweak_gravity_tilt;
window_action tweak_temperature, tweak_sprite, tweak_red, tweak_green, tweak_blue;
window_action tweak_view, tweak_cutaway, tweak_hair_technique, tweak_hair_style;

#endif
