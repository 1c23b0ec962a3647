// The state of the interactive window, and what its parts ask of it.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/editor/drafts.h"
#include "app/editor/timeline.h"
#include "app/editor/views/gizmo.h"
#include "app/editor/views/param_list.h"
#include "app/platform/clock.h"
#include "app/platform/display.h"
#include "app/ui/color_picker.h"
#include "app/video.h"
#include "app/window/auto_quality.h"
#include "app/window/camera.h"
#include "app/window/dialogs/prompt.h"
#include "app/window/export/export.h"
#include "app/window/guides/plots.h"
#include "app/window/split.h"
#include "scene/catalog.h"
#include "stage/gpu_timer.h"

#define CLIP_FPS 30.0
#define BLANK_SCENE "blank"

enum {
    MAX_SHELVED = 8
};

// What can be drawn over the scene.
enum {
    SHOW_AIR = 1 << 0,
    SHOW_EMITTERS = 1 << 1,
    SHOW_COLLIDERS = 1 << 2,
    SHOW_OVERDRAW = 1 << 3,
    SHOW_COST = 1 << 4,
    SHOW_FORCES = 1 << 5
};

// How things stood when a handle was taken.
typedef struct handle_grip {
    gizmo at;
    shot picture;
    curve start;
    float length; // Of the handle, in metres.
    float mouse[2];
} handle_grip;

// What the mouse has held since its button went down.
typedef struct grip {
    enum {
        GRIP_NOTHING,
        GRIP_SPOT,
        GRIP_OBJECT,
        GRIP_CAMERA
    } kind;
    hot_spot spot;
    float x, y;
    bool has_moved, is_double, is_left;
    float metres_per_pixel; // At the object.
    bool has_scale;
    slider_scale scale;
    double time_offset; // From the start of a lane's bar.
    handle_grip handle;
} grip;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it goes by subject.
struct window {
    const options *given;
    display screen;
    catalog scenes;
    auto_quality quality;
    gpu_clock gpu;
    double gpu_seconds; // Of the latest frame that it has finished.

    editor work;
    editor shelved[MAX_SHELVED]; // Scenes that were left with changes, the latest last.
    int shelved_count;
    unsigned seen_edits, seen_openings;
    int unsaved;
    bool draft_is_due, draft_failed;
    bool is_rehearsed; // The scene's shaders have been compiled.
    double drafted_at;
    draft offered;        // What an earlier window left of this scene.
    error fault;          // Why the files on disk are not the ones that run.
    char overruling[512]; // Says what a file has replaced of the user's changes; or "".
    int overruling_step;  // In the history, at which an undo would bring that back.
    bool is_noted;        // Among the recent files.
    double poll_at, retry_at;

    timeline clock;
    bool replay_is_due; // An edit was made while it was paused.
    unsigned replayed_edits;
    split comparison;
    camera_params camera, scene_camera; // The user's, and the scene's as it was last seen.
    shot picture;                       // The latest of the edited scene.

    ui paint;
    float zoom;      // Of the panel.
    float density;   // Pixels for each point of the mouse.
    bool is_editing; // The outline, the lanes and the handles are shown.
    outline tree;
    int outline_top, lanes_top;
    bool outline_follows, lanes_follow; // The selection must be scrolled to.
    int drop_target;                    // The item that another is being dragged over, or -1.
    rect lanes_track;
    param_list list;
    bool takes_digits; // The user has just chosen a row, so a digit is typed there.
    color_picker colors;
    handle_tool tool;
    float picked_at[2];
    prompt typing;
    export_form exporting;
    rect clicked; // What the mouse pressed, while that is being acted on.
    grip held;
    plots graphs;
    unsigned shown;
    float fastest_air;        // That the arrows have shown in this scene.
    int help_from, help_next; // The first key on this page and on the next; -1 for no page.
    bool shows_panel, shift, may_walk, walking, quitting;
    bool needs_redraw, wants_screenshot, wants_hash;
    int sprite_choice;

    probe_reading *readings;
    int reading_count, reading_capacity;
    double read_at; // Simulated time.
    double frame_seconds;

    video *clip;
    char clip_path[2 * NAME_MAX_BYTES];
    bool records;

    error message; // It has a code if it is bad news.
    double message_until;
};

static inline scene *window_scene(const window *self) {
    return self->work.playing.scene;
}

// With `auto`, a picture in which nothing moves is worth the best quality, however long that takes.
static inline bool window_is_sharpened(const window *self) {
    const bool is_dragged = self->held.kind != GRIP_NOTHING && self->held.has_moved;
    return self->quality.adapts && self->clock.paused && !self->clock.seeking && !self->walking &&
           !is_dragged;
}

static inline bool window_shows_handles(const window *self) {
    return self->is_editing && self->shows_panel && !self->exporting.is_open && !self->records;
}

// Shows a line for a few seconds. A report is also printed, since it may matter later.
void window_say(window *self, const char *format, ...) PRINTF_LIKE(2);
void window_report(window *self, const char *format, ...) PRINTF_LIKE(2);
void window_complain(window *self, const error *problem);

// Brings the camera, the clock and the panel in line with the editor. Call it after any use of
// that.
void window_catch_up(window *self);

// Runs the scene, which stands at time 0, up to where the user was or to its `prewarm`.
void window_resume(window *self, bool in_place);

// Each sets a parameter. The second shows the reason if it is refused.
bool window_try_set(window *self, const char *path, const char *value, error *problem);
bool window_set(window *self, const char *path, const char *value);
void window_seek(window *self, double time);

// Runs again to this moment, with the present values and the triggers that the user has fired.
void window_replay(window *self);
void window_replay_if_due(window *self);

// What the inspector shows or, if that is a mixed list, the owner of its selected row.
thing window_selected_thing(const window *self);
void window_select(window *self, thing which);
void window_show_param(window *self, int index);

// Scenes and their files.
void window_begin_scene(window *self);
bool window_open_scene(window *self, const char *name, error *problem);
void window_switch_scene(window *self, const char *name);
void window_go_back(window *self, int unused);
void window_leave_scene(window *self);
bool window_take_file(window *self, const char *path, error *problem);
bool window_save(window *self, const char *name, bool overwrite, error *problem);
void window_watch_files(window *self);

// Unsaved changes. A negative `direction` discards those that are offered.
void unsaved_keep(window *self);
void unsaved_keep_if_due(window *self);
void unsaved_offer(window *self);
void unsaved_describe_offer(const window *self, char *text, size_t capacity);
void unsaved_answer(window *self, int direction);

// Prints what the scene sets to no purpose, and shows the first of it.
void window_show_warnings(window *self);

// Draws a frame, and gives it to the screenshot and the clip that want it.
bool window_draw(window *self, error *problem);
void capture_screenshot(window *self);
void capture_clip_frame(window *self);
void capture_toggle_clip(window *self, int unused);

#endif
