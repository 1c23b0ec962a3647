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
#define TIMES_NAMES "even|uneven"
#define GODOT_NAMES "2d|3d"

enum {
    ALPHA_PREMULTIPLIED,
    ALPHA_STRAIGHT
};
enum {
    BLEND_IN_LINEAR,
    BLEND_IN_SRGB
};

enum {
    TIMES_EVEN,
    TIMES_UNEVEN
};
enum {
    GODOT_2D,
    GODOT_3D
};

enum {
    LARGEST_GRID = 64,
    MOST_CELLS = LARGEST_GRID * LARGEST_GRID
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
    int gutter, supersample, quality, alpha, blend, times, godot;
    double from, to, fps, width, pitch, fade;
    bool loop, pack, atlas;
    bool wanted[SHEET_KIND_COUNT];
} bake_options;

// The share of a cell, on each side, over which the picture fades out before the gutter.
#define BAKE_FEATHER 0.03f

// The same at a soft side: one that smoke or dust goes on beyond.
#define BAKE_SOFT_FEATHER 0.18f

typedef struct cell_sides {
    bool at[2][2]; // Left and right; bottom and top.
} cell_sides;

// What is drawn into the cells.
typedef struct bake_plan {
    bake_options asked;
    int frames, cell[2];
    double moments[MOST_CELLS + 1]; // Of each cell, and then of the end.
    double interval;                // The mean of the seconds from one cell to the next.
    double fade;                    // The seconds over which it fades, to nothing in the last cell.
    cell_sides soft;
    bounds window; // What a cell shows, in metres from the pivot along the view's axes.
    float clipped; // The most that a frame loses, as a share of the fullest frame.
    bool endless;  // It was cut short, because it never ends.
} bake_plan;

static inline double cell_duration(const bake_plan *plan, int frame) {
    return plan->moments[frame + 1] - plan->moments[frame];
}

// How much of the effect is left at a time.
static inline float faded_share(const bake_plan *plan, double time) {
    return plan->fade > 0
               ? smoothstep(0, (float)plan->fade, (float)(plan->moments[plan->frames - 1] - time))
               : 1;
}

// The smallest mipmap in which the texels along each cell's border are still empty.
static inline int clean_mip_level(const bake_plan *plan) {
    int level = 0;
    while (2 << level <= plan->asked.gutter &&
           (plan->cell[0] | plan->cell[1]) % (2 << level) == 0) {
        level++;
    }
    return level;
}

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

// ---- bake_watch.c, bake_fit.c and bake_pace.c ----

// When the particles are alive, and where they go.
typedef struct bake_span {
    double first, last;
    bounds reach;
    cell_sides soft;
    bool endless;
    bool outlasts; // It goes on after `last`, though it may end.
} bake_span;

// Simulates without drawing. For a loop, the span is two loops long.
bool bake_watch(bake_studio *studio, const options *given, const bake_plan *plan, bake_span *span,
                error *problem);

enum {
    MOST_LOOKS = 48
};

// How much happens between some evenly spaced looks at an effect.
typedef struct bake_action {
    double first, last;
    int looks;
    float change[MOST_LOOKS]; // What is new since the look before, as a share of the most seen so
                              // far.
} bake_action;

// When so little still happens that the cells are better spent before it.
double bake_action_ends(const bake_action *seen, const bake_plan *plan);

// Each sets the plan's moments. The second keeps their span, and gives each cell as much action.
void bake_pace_evenly(bake_plan *plan, double start, double interval);
void bake_pace_by_action(bake_plan *plan, const bake_action *seen);

// Draws small pictures of the span, and fills in the plan's times and its window.
bool bake_fit(bake_studio *studio, bake_span span, bake_plan *plan, error *problem);

// ---- bake_cells.c, bake_develop.c and bake_pack.c ----

// The part of a cell that is kept, in pixels from the top left.
typedef struct bake_frame {
    int corner[2], size[2]; // In the sheet.
    int offset[2];          // In the cell.
} bake_frame;

typedef struct bake_sheets {
    float *values[SHEET_KIND_COUNT]; // Four a pixel, premultiplied, the top row first; or null.
    image images[SHEET_KIND_COUNT];
    bake_frame frames[MOST_CELLS];
    double
        seam; // The step from a loop's last frame to its first, as a multiple of the others' mean.
    float white;        // The light that a colour's highest level stands for.
    bool blend_in_srgb; // As asked, or because the scene itself does.
    float motion_scale; // The cells a frame that the motion's highest level stands for.
    float overexposed;  // The share of the visible pixels that are brighter than `white`.
} bake_sheets;

bool bake_draw_cells(bake_studio *studio, const bake_plan *plan, bake_sheets *sheets,
                     error *problem);
bool bake_develop(const bake_plan *plan, const stage_params *stage, bake_sheets *sheets,
                  error *problem);

// Fills in the frames. If they are to be packed, it trims them and replaces the images.
bool bake_arrange(const bake_plan *plan, bake_sheets *sheets, error *problem);

// ---- bake_report.c ----

double bake_measure_seam(const bake_plan *plan, const image *sheet);
void bake_print_report(const bake_plan *plan, const bake_sheets *sheets);

#endif
