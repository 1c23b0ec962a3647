// Fits a sheet's times and its window to what can be seen. Particles alone do not tell: one stray
// spark would leave the fireball a speck. So small pictures are drawn, and weighed.
#include "app/bake/bake.h"

#include "app/job.h"

#include <stdlib.h>

#define SPARE_SHARE 0.002f // Of the fullest frame's weight, that may lie beyond each side.
#define FAINTEST 0.004f    // A frame in which no pixel weighs more than this is not seen.
#define FADED_SHARE 0.002f // Nor, at the end, is one with less than this of the fullest's weight.

enum {
    SURVEY_SIDE = 160,
    MAX_FRAMES = 48,
    MAX_ROUNDS = 3
};

typedef struct survey_frame {
    double time;
    float weight, peak;
    float lines[2][SURVEY_SIDE]; // The weights of the columns and of the rows.
} survey_frame;

typedef struct survey {
    bounds window;
    float fullest;
    int count;
    survey_frame frames[MAX_FRAMES];
    float values[SURVEY_SIDE][SURVEY_SIDE][4];
} survey;

// The smallest window of this shape, with this share of it to spare on each side.
static bounds window_around(bounds box, float aspect, const float spare[2]) {
    const v3 centre = v3_lerp(box.low, box.high, 0.5f);
    v3 half = v3_sub(box.high, centre);
    half.x = maxf(maxf(half.x / (1 - 2 * spare[0]), aspect * half.y / (1 - 2 * spare[1])), 1e-4f);
    half.y = half.x / aspect;
    return (bounds){v3_sub(centre, half), v3_add(centre, half)};
}

static void weigh(const survey *taken, float exposure, survey_frame *frame) {
    for (int y = 0; y < SURVEY_SIDE; y++) {
        for (int x = 0; x < SURVEY_SIDE; x++) {
            const float *pixel = taken->values[y][x];
            const float light = exposure * maxf(maxf(pixel[0], pixel[1]), pixel[2]);
            const float weight = clampf(maxf(light, pixel[3]), 0, 1);
            frame->lines[0][x] += weight;
            frame->lines[1][y] += weight;
            frame->weight += weight;
            frame->peak = maxf(frame->peak, weight);
        }
    }
}

static bool take_survey(bake_studio *studio, bake_span span, survey *taken, error *problem) {
    const stage_params *stage = studio->present.scene->stage;
    shot settings = {.width = SURVEY_SIDE, .height = SURVEY_SIDE, .level = QUALITY_HIGH};
    taken->window = window_around(span.reach, 1, (float[]){0.08f, 0.08f});
    taken->fullest = 0;

    scene_restart(studio->present.scene);
    job_start_part("Fitting, picture", taken->count);
    for (int i = 0; i < taken->count; i++) {
        survey_frame *frame = &taken->frames[i];
        *frame = (survey_frame){.time = span.first +
                                        (span.last - span.first) * i / maxi(taken->count - 1, 1)};
        if (!bake_studio_run_until(studio, frame->time, problem) ||
            !bake_studio_aim(studio, settings, taken->window, stage->sun, problem) ||
            !bake_studio_draw(studio, PASS_COLOR, taken->values[0][0], problem) ||
            !job_count_step(problem)) {
            return false;
        }
        weigh(taken, stage->exposure, frame);

        // Hair costs as much in a small picture as in a large one, and a few hairs show its
        // outline.
        settings.view.economy = studio->aimed.frame.hair_count > 0 ? 1 : 0;
        taken->fullest = maxf(taken->fullest, frame->weight);
    }
    return taken->fullest > 0 ||
           fail(problem, SOOT_NOT_FOUND,
                "nothing of %s can be seen from %g to %g s, so there is nothing to bake",
                studio->present.scene->name, span.first, span.last);
}

// How many lines, from one side, weigh no more than `allowed` together.
static int spare_lines(const float *lines, bool from_end, float allowed) {
    int count = 0;
    for (; count < SURVEY_SIDE; count++) {
        allowed -= lines[from_end ? SURVEY_SIDE - 1 - count : count];
        if (allowed < 0) {
            break;
        }
    }
    return count;
}

static bounds seen_box(const survey *taken) {
    int spare[2][2] = {{SURVEY_SIDE, SURVEY_SIDE}, {SURVEY_SIDE, SURVEY_SIDE}};
    for (const survey_frame *each = taken->frames; each < taken->frames + taken->count; each++) {
        for (int side = 0; side < 4; side++) {
            int *least = &spare[side / 2][side % 2];
            *least = mini(
                *least, spare_lines(each->lines[side / 2], side % 2, SPARE_SHARE * taken->fullest));
        }
    }
    const float pixel = (taken->window.high.x - taken->window.low.x) / SURVEY_SIDE;
    return (bounds){
        v3_add_scaled(taken->window.low, (v3){(float)spare[0][0], (float)spare[1][0], 0}, pixel),
        v3_add_scaled(taken->window.high, (v3){(float)spare[0][1], (float)spare[1][1], 0}, -pixel)};
}

static float clipped_share(const survey *taken, bounds kept) {
    const float pixel = (taken->window.high.x - taken->window.low.x) / SURVEY_SIDE;
    float worst = 0;
    for (const survey_frame *each = taken->frames; each < taken->frames + taken->count; each++) {
        float inside[2] = {0};
        for (int axis = 0; axis < 2; axis++) {
            for (int line = 0; line < SURVEY_SIDE; line++) {
                const float middle =
                    v3_axis(taken->window.low, axis) + ((float)line + 0.5f) * pixel;
                const bool is_kept =
                    middle > v3_axis(kept.low, axis) && middle < v3_axis(kept.high, axis);
                inside[axis] += is_kept ? each->lines[axis][line] : 0;
            }
        }
        worst = maxf(worst, each->weight - inside[0] * inside[1] / (each->weight + 1e-20f));
    }
    return worst / taken->fullest;
}

static bake_span seen_span(const survey *taken, bool trims_time) {
    float brightest = 0;
    for (int i = 0; i < taken->count; i++) {
        brightest = maxf(brightest, taken->frames[i].peak);
    }

    const survey_frame *first = taken->frames, *last = first + taken->count - 1;
    while (trims_time && first < last && first->peak < FAINTEST * brightest) {
        first++;
    }
    while (trims_time && last > first &&
           (last->peak < FAINTEST * brightest ||
            (last->peak < 0.1f * brightest && last->weight < FADED_SHARE * taken->fullest))) {
        last--;
    }
    return (bake_span){.first = first->time, .last = last->time, .reach = seen_box(taken)};
}

// Looks again more closely, while what is seen is only a small part of what was looked at.
static bool narrow_down(bake_studio *studio, bool trims_time, survey *taken, bake_span *span,
                        float *lost, error *problem) {
    const bake_span whole = *span;
    for (int round = 1;; round++) {
        const bake_span wide = *span;
        if (!take_survey(studio, wide, taken, problem)) {
            return false;
        }
        *span = seen_span(taken, trims_time);

        const v3 size = v3_sub(span->reach.high, span->reach.low);
        const bool is_small = 3 * maxf(size.x, size.y) < taken->window.high.x - taken->window.low.x;
        const bool is_brief = 2 * (span->last - span->first) < wide.last - wide.first;
        if (round == MAX_ROUNDS || !(is_small || is_brief)) {
            return true;
        }

        const double gap = (wide.last - wide.first) / maxi(taken->count - 1, 1);
        span->first = fmax(span->first - gap, whole.first);
        span->last = fmin(span->last + gap, whole.last);
        *lost += clipped_share(taken, window_around(span->reach, 1, (float[]){0.08f, 0.08f}));
    }
}

static int cells_in_span(const bake_plan *plan) {
    return plan->asked.loop ? 2 * plan->frames : plan->frames;
}

static void spread_over(bake_plan *plan, bake_span seen) {
    const double length = fmax(seen.last - seen.first, 1e-3);
    plan->start = plan->frames > 1 ? seen.first : seen.first + length / 2;
    plan->interval =
        plan->asked.fps != UNSET ? 1 / plan->asked.fps : length / maxi(plan->frames - 1, 1);
}

static bounds choose_window(const bake_plan *plan, bounds seen) {
    const float cell[2] = {(float)plan->cell[0], (float)plan->cell[1]},
                gutter = (float)plan->asked.gutter;
    if (plan->asked.width == UNSET) {
        return window_around(
            seen, cell[0] / cell[1],
            (float[]){gutter / cell[0] + BAKE_FEATHER, gutter / cell[1] + BAKE_FEATHER});
    }
    const v3 centre = v3_lerp(seen.low, seen.high, 0.5f);
    const float half_width = (float)plan->asked.width / 2;
    const v3 half = {half_width, half_width * cell[1] / cell[0], seen.high.z - centre.z};
    return (bounds){v3_sub(centre, half), v3_add(centre, half)};
}

bool bake_fit(bake_studio *studio, bake_span span, bake_plan *plan, error *problem) {
    const bake_options *asked = &plan->asked;
    const bool trims_time =
        !asked->loop && asked->to == UNSET && (asked->from == UNSET || asked->fps == UNSET);
    plan->endless = span.endless;

    survey *taken = malloc(sizeof *taken);
    if (!taken) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    // If the cells' moments are known already, it is those that are looked at.
    taken->count = trims_time ? MAX_FRAMES : mini(cells_in_span(plan), MAX_FRAMES);
    if (!trims_time) {
        plan->start = span.first;
        plan->interval = (span.last - span.first) / cells_in_span(plan);
        span.last -= plan->interval;
    }

    const bool ok = narrow_down(studio, trims_time, taken, &span, &plan->clipped, problem);
    if (ok) {
        if (trims_time) {
            spread_over(plan, span);
        }
        plan->window = choose_window(plan, span.reach);

        const float pixel = (plan->window.high.x - plan->window.low.x) / (float)plan->cell[0];
        const float margin = pixel * ((float)asked->gutter +
                                      BAKE_FEATHER / 2 * (float)mini(plan->cell[0], plan->cell[1]));
        plan->clipped =
            minf(plan->clipped + clipped_share(taken, bounds_grown(plan->window, -margin)), 1);
    }
    free(taken);
    return ok;
}
