// The parts of `bake`, in the order in which they run: fit the times and the view to the effects,
// draw every cell as floating-point values, develop those into images, and write them with a
// report.
#ifndef APP_BAKE_BAKE_H
#define APP_BAKE_BAKE_H

#include "app/bake/bake_loop.h"
#include "app/platform/display.h"
#include "app/player.h"

#define ALPHA_NAMES "premultiplied|straight"
#define BLEND_NAMES "linear|srgb"

enum {
    ALPHA_PREMULTIPLIED,
    ALPHA_STRAIGHT
};
enum {
    BLEND_IN_LINEAR,
    BLEND_IN_SRGB
};

typedef enum sheet_kind {
    SHEET_COLOR,
    SHEET_EMISSION,
    SHEET_NORMAL,
    SHEET_MOTION,
    SHEET_LIT_POSITIVE, // From the right, from above and from behind.
    SHEET_LIT_NEGATIVE, // From the left, from below and from the front.
    SHEET_KIND_COUNT
} sheet_kind;

// A number that was not given is UNSET.
typedef struct bake_options {
    const char *output;
    int grid[2], size[2];
    int gutter, supersample, quality, alpha, blend;
    double from, to, fps, width, pitch;
    bool loop;
    bool wanted[SHEET_KIND_COUNT];
} bake_options;

// The share of a cell, on each side, over which the picture fades out before the gutter.
#define BAKE_FEATHER 0.03f

// What is drawn into the cells.
typedef struct bake_plan {
    bake_options asked;
    int frames, cell[2];
    double start, interval; // The first cell's moment, and the seconds from one cell to the next.
    bounds window;          // What a cell shows, in metres from the pivot along the view's axes.
    float clipped;          // The most that a frame loses, as a share of the fullest frame.
    bool endless;           // It was cut short, because it never ends.
} bake_plan;

// ---- bake_studio.c: a camera with parallel projection, on the effects alone ----

typedef struct bake_studio {
    player present, future; // The second runs one loop ahead, if there is a loop.
    double loop_start, loop_length;
    loop_merger merger;
    display screen;
    transform axes; // Right, up and toward the eye, at the pivot as the camera's carrier sees it.
    shot aimed;
} bake_studio;

// Close it even if this fails.
bool bake_studio_open(bake_studio *opened, const options *given, const bake_options *asked,
                      error *problem);
void bake_studio_close(bake_studio *old);

// Opens the scene anew, at time 0. Unless `repeats`, its bursts and triggers fire only once.
bool bake_studio_reopen(bake_studio *studio, const options *given, bool repeats, error *problem);

// From here on, pictures from `start` on go round in `length` seconds.
bool bake_studio_start_loop(bake_studio *studio, const options *given, double start, double length,
                            error *problem);

// The view's axes at the pivot, in the world as it is now.
transform bake_studio_axes(const bake_studio *studio, const scene *world);

bool bake_studio_run_until(bake_studio *studio, double time, error *problem);

// Prepares the present moment for drawing, at the size, quality and economy in `settings`.
bool bake_studio_aim(bake_studio *studio, shot settings, bounds window, v3 sun, error *problem);

// Four floats a pixel, as renderer_read_values() gives them.
bool bake_studio_draw(bake_studio *studio, render_pass pass, float *values, error *problem);

// ---- bake_watch.c and bake_fit.c ----

// When the particles are alive, and where they go.
typedef struct bake_span {
    double first, last;
    bounds reach;
    bool endless;
} bake_span;

// Simulates without drawing. For a loop, the span is two loops long.
bool bake_watch(bake_studio *studio, const options *given, const bake_plan *plan, bake_span *span,
                error *problem);

// Draws small pictures of the span, and fills in the plan's times and its window.
bool bake_fit(bake_studio *studio, bake_span span, bake_plan *plan, error *problem);

// ---- bake_cells.c and bake_develop.c ----

typedef struct bake_sheets {
    float *values[SHEET_KIND_COUNT]; // Four a pixel, premultiplied, the top row first; or null.
    image images[SHEET_KIND_COUNT];
    float white;        // The light that a colour's highest level stands for.
    bool blend_in_srgb; // As asked, or because the scene itself does.
    float motion_scale; // The cells a frame that the motion's highest level stands for.
    float overexposed;  // The share of the visible pixels that are brighter than `white`.
} bake_sheets;

bool bake_draw_cells(bake_studio *studio, const bake_plan *plan, bake_sheets *sheets,
                     error *problem);
bool bake_develop(const bake_plan *plan, const stage_params *stage, bake_sheets *sheets,
                  error *problem);

// ---- bake_report.c ----

// Tries every path that will be written.
bool bake_check_paths(const bake_options *asked, const scene *inputs, error *problem);

// Writes the sheets and their description, all or none, and prints how good they are.
bool bake_write(const bake_plan *plan, const bake_sheets *sheets, error *problem);

#endif
