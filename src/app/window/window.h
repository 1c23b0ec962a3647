// The state of the interactive window, and its parts.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/display.h"
#include "app/player.h"
#include "app/window/auto_quality.h"
#include "render/overlay.h"
#include "scene/catalog.h"

// A row of the panel: a parameter or, for a vector or a colour, one of its numbers.
typedef struct selection {
    int param, part;
} selection;

enum {
    MAX_READINGS = 3
};

typedef struct window {
    const options *given;
    display screen;
    overlay *text;
    catalog scenes;
    player playing;
    camera_params camera;
    auto_quality quality;

    selection selected;
    selection first_shown;
    bool shows_panel, shows_help, paused, walking, quitting;
    bool needs_redraw, wants_screenshot;
    int sprite_choice;
    probe_reading readings[MAX_READINGS];
    int reading_count;
    double read_at; // Simulated time.
    double frame_seconds;
    char message[256];
    double message_until;
} window;

// Sets up the camera, the title and the panel for the scene that has just been opened.
void window_begin_scene(window *self);
void window_switch_scene(window *self, int catalog_index);

// Shows a line for a few seconds.
void window_say(window *self, const char *format, ...) PRINTF_LIKE(2);

// Sets a parameter, and shows the reason if it is refused.
bool window_set(window *self, const char *path, const char *value);

// Prints the scene's changed parameters as --set flags.
void window_print_changes(const window *self);

// Handles the events that are waiting, and the keys that are held.
void input_handle(window *self, float elapsed);

// The list of keys, for help. False after the last.
bool input_describe(const scene *stage, int index, char *keys, size_t capacity,
                    const char **action);

void panel_draw(window *self, int width, int height);
void panel_select_first(window *self);
void panel_move(window *self, int rows);
void panel_move_section(window *self, int direction);
void panel_change(window *self, int direction, bool fine);

// The direct keys. `direction` is 1, or -1 with Shift.
void tweak_wind_speed(window *self, int direction);
void tweak_wind_bearing(window *self, int direction);
void tweak_gravity_strength(window *self, int direction);
void tweak_gravity_tilt(window *self, int direction);
void tweak_temperature(window *self, int direction);
void tweak_choice(window *self, const char *path, int direction);
void tweak_sprite(window *self, int direction);
void tweak_color(window *self, int channel, int direction);

// Angles are in radians. `steps` is right, up and forward, in seconds of walking.
void camera_turn(camera_params *camera, float sideways, float upward);
void camera_zoom(camera_params *camera, float notches);
void camera_walk(camera_params *camera, v3 steps);

#endif
