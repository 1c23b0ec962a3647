// Draws each frame larger than its cell, and averages it down into the sheets.
#include "app/bake/bake.h"

#include "app/job.h"

#include <stdlib.h>

typedef struct cell_writer {
    bake_studio *studio;
    const bake_plan *plan;
    bake_sheets *sheets;
    shot settings;
    float *drawn;
    int frame;
} cell_writer;

// 0 in the gutter, rising to 1 a little way in, so that what is cut off shows no straight edge.
static float edge_fade(const bake_plan *plan, int axis, int from_low_side) {
    const int side = plan->cell[axis];
    float share = 1;
    for (int is_high = 0; is_high < 2; is_high++) {
        const float inside =
            (float)((is_high ? side - 1 - from_low_side : from_low_side) - plan->asked.gutter) +
            0.5f;
        share *= smoothstep(
            0,
            maxf((plan->soft.at[axis][is_high] ? BAKE_SOFT_FEATHER : BAKE_FEATHER) * (float)side,
                 0.5f),
            inside);
    }
    return share;
}

// `x` and `y` count the cell's pixels from its top left.
static void average_pixel(const cell_writer *writer, int x, int y, float mean[4]) {
    const bake_plan *plan = writer->plan;
    const int samples = plan->asked.supersample;
    const float weight = edge_fade(plan, 0, x) * edge_fade(plan, 1, plan->cell[1] - 1 - y) *
                         faded_share(plan, plan->moments[writer->frame]) /
                         (float)(samples * samples);

    mean[0] = mean[1] = mean[2] = mean[3] = 0;
    for (int i = 0; weight > 0 && i < samples * samples; i++) {
        const int row = writer->settings.height - 1 - (y * samples + i / samples);
        const float *sample = writer->drawn + 4 * ((size_t)row * (size_t)writer->settings.width +
                                                   (size_t)(x * samples + i % samples));
        for (int c = 0; c < 4; c++) {
            mean[c] += isfinite(sample[c]) ? weight * sample[c] : 0;
        }
    }
}

// With a `channel` of -1 all the channels are stored; otherwise that one, and alpha. `drift` is
// taken off the values.
static bool draw_cell(const cell_writer *writer, render_pass pass, sheet_kind kind, int channel,
                      v3 drift, error *problem) {
    const bake_plan *plan = writer->plan;
    if (!writer->sheets->values[kind]) {
        return true;
    }
    if (!bake_studio_draw(writer->studio, pass, writer->drawn, problem)) {
        return false;
    }

    // Motion is stored as so far a frame, and frames may differ in length.
    const float gain =
        kind == SHEET_MOTION ? (float)(cell_duration(plan, writer->frame) / plan->interval) : 1;
    const int left = writer->frame % plan->asked.grid[0] * plan->cell[0];
    const int top = writer->frame / plan->asked.grid[0] * plan->cell[1];
    for (int y = 0; y < plan->cell[1]; y++) {
        float *to = writer->sheets->values[kind] +
                    4 * ((size_t)(top + y) * (size_t)plan->asked.size[0] + (size_t)left);
        for (int x = 0; x < plan->cell[0]; x++, to += 4) {
            float mean[4];
            average_pixel(writer, x, y, mean);
            for (int c = 0; c < 3; c++) {
                to[c] = channel < 0 || channel == c ? gain * (mean[c] - v3_axis(drift, c) * mean[3])
                                                    : to[c];
            }
            to[3] = mean[3];
        }
    }
    return true;
}

// The velocity, along the view's axes, of what the camera rides on.
static v3 camera_velocity(const bake_studio *studio) {
    const scene *current = studio->present.scene;
    const node *carrier = current->camera_carrier;
    const v3 moved =
        carrier ? v3_sub(carrier->pose.position, carrier->previous.position) : v3_all(0);
    const v3 seen = {v3_dot(moved, studio->axes.x), v3_dot(moved, studio->axes.y), 0};
    return v3_scale(seen, (float)(1 / scene_info(current).step_length));
}

static bool draw_six_ways(const cell_writer *writer, error *problem) {
    const transform *axes = &writer->studio->axes;
    const v3 toward_light[3] = {axes->x, axes->y, v3_scale(axes->z, -1)};
    for (int way = 0; way < 6 && writer->sheets->values[SHEET_LIT_POSITIVE]; way++) {
        const v3 sun = v3_scale(toward_light[way % 3], way < 3 ? 1 : -1);
        const sheet_kind kind = way < 3 ? SHEET_LIT_POSITIVE : SHEET_LIT_NEGATIVE;
        if (!bake_studio_aim(writer->studio, writer->settings, writer->plan->window, sun,
                             problem) ||
            !draw_cell(writer, PASS_SUNLIGHT, kind, way % 3, v3_all(0), problem)) {
            return false;
        }
    }
    return true;
}

static bool draw_frame(const cell_writer *writer, error *problem) {
    const bake_plan *plan = writer->plan;
    bake_studio *studio = writer->studio;
    const v3 none = v3_all(0), sun = studio->present.scene->stage->sun;
    return bake_studio_run_until(studio, plan->moments[writer->frame], problem) &&
           bake_studio_aim(studio, writer->settings, plan->window, sun, problem) &&
           draw_cell(writer, PASS_COLOR, SHEET_COLOR, -1, none, problem) &&
           draw_cell(writer, PASS_EMISSION, SHEET_EMISSION, -1, none, problem) &&
           draw_cell(writer, PASS_NORMAL, SHEET_NORMAL, -1, none, problem) &&
           draw_cell(writer, PASS_MOTION, SHEET_MOTION, -1, camera_velocity(studio), problem) &&
           draw_six_ways(writer, problem) && job_count_step(problem);
}

bool bake_draw_cells(bake_studio *studio, const bake_plan *plan, bake_sheets *sheets,
                     error *problem) {
    const bake_options *asked = &plan->asked;
    cell_writer writer = {.studio = studio, .plan = plan, .sheets = sheets};
    writer.settings = (shot){.width = plan->cell[0] * asked->supersample,
                             .height = plan->cell[1] * asked->supersample,
                             .level = (quality)asked->quality};
    writer.drawn =
        calloc((size_t)writer.settings.width * (size_t)writer.settings.height, sizeof(float[4]));

    // The six-way sheets hold a mask of the emission.
    bool ok = writer.drawn != NULL;
    for (int kind = 0; ok && kind < SHEET_KIND_COUNT; kind++) {
        if (asked->wanted[kind] || (kind == SHEET_EMISSION && asked->wanted[SHEET_LIT_NEGATIVE])) {
            sheets->values[kind] =
                calloc((size_t)asked->size[0] * (size_t)asked->size[1], sizeof(float[4]));
            ok = sheets->values[kind] != NULL;
        }
    }
    if (!ok) {
        fail_plainly(problem, SOOT_NO_MEMORY);
    }

    scene_restart(studio->present.scene);
    job_start_part("Baking, frame", plan->frames);
    for (; ok && writer.frame < plan->frames; writer.frame++) {
        ok = draw_frame(&writer, problem);
    }
    free(writer.drawn);
    return ok;
}
