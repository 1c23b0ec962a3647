#include "app/bake/bake_survey.h"

#include "app/job.h"

#define SPARE_SHARE 0.002f // Of the fullest frame's weight, that may lie beyond each side.
#define FAINTEST 0.004f    // A frame in which no pixel weighs more than this is not seen.
#define FADED_SHARE 0.002f // Nor, at the end, is one with less than this of the fullest's weight.
#define STRONG_SHARE 0.4f  // Of the heaviest pixel. One with less stands out less.

// A skirt of dust or a wisp would leave the rest small. So the window reaches only this much
// further, as a share of its size, than the box that holds all but the outskirts of what stands
// out.
#define ROOM_AROUND_CORE 0.22f
#define OUTSKIRTS 0.03f // Of each frame, beyond each side.

// Smoke streams from a looping fire without end, and would leave its flame a speck. So if this
// share of a loop glows, only that stands out.
#define GLOWING_SHARE 0.03f

bounds window_around(bounds box, float aspect, const float spare[2]) {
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
            frame->pixels[y][x] = (uint8_t)lroundf(255 * sqrtf(weight));
            frame->weight += weight;
            frame->peak = maxf(frame->peak, weight);
        }
    }
}

static float weight_at(const survey_frame *frame, int x, int y) {
    return (float)(frame->pixels[y][x] * frame->pixels[y][x]) / (255 * 255);
}

// The survey's values are now the emission.
static void find_glow(const survey *taken, float exposure, survey_frame *frame) {
    for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
        const int x = i % SURVEY_SIDE, y = i / SURVEY_SIDE;
        const float *pixel = taken->values[y][x], weight = weight_at(frame, x, y);
        const float share = smoothstep(
            0.2f, 0.6f, exposure * maxf(maxf(pixel[0], pixel[1]), pixel[2]) / (weight + 1e-9f));
        frame->glows[y][x] = (uint8_t)lroundf(255 * share);
        frame->glowing_weight += weight * share;
    }
}

static bool is_fitted_to_glow(const survey *taken) {
    float all = 0, glowing = 0;
    for (int i = 0; i < taken->count; i++) {
        all += taken->frames[i].weight;
        glowing += taken->frames[i].glowing_weight;
    }
    return glowing > GLOWING_SHARE * all;
}

static float change_between(const survey_frame *before, const survey_frame *now) {
    float sum = 0;
    for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
        const int x = i % SURVEY_SIDE, y = i / SURVEY_SIDE;
        sum += maxf(weight_at(now, x, y) - weight_at(before, x, y), 0);
    }
    return sum;
}

static void sum_lines(survey *taken, const bake_plan *plan) {
    const bool only_glow = is_fitted_to_glow(taken);
    taken->strongest = 0;
    for (survey_frame *frame = taken->frames; frame < taken->frames + taken->count; frame++) {
        const float left = faded_share(plan, frame->time);
        for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++) {
            const int place[2] = {i % SURVEY_SIDE, i / SURVEY_SIDE};
            const float weight = left * weight_at(frame, place[0], place[1]);
            const float glow = only_glow ? (float)frame->glows[place[1]][place[0]] / 255 : 1;
            const float strong =
                weight * glow * smoothstep(0.25f, 1, weight / (STRONG_SHARE * taken->peak + 1e-9f));
            for (int axis = 0; axis < 2; axis++) {
                frame->lines[axis][place[axis]] += weight;
                frame->strong_lines[axis][place[axis]] += strong;
            }
            frame->strong_weight += strong;
        }
        taken->strongest = maxf(taken->strongest, frame->strong_weight);
    }
}

bool survey_take(bake_studio *studio, const bake_plan *plan, bake_span span, survey *taken,
                 error *problem) {
    const stage_params *stage = studio->present.scene->stage;
    shot settings = {.width = SURVEY_SIDE, .height = SURVEY_SIDE, .level = QUALITY_HIGH};
    taken->window = window_around(span.reach, 1, (float[]){0.08f, 0.08f});
    taken->fullest = taken->peak = 0;
    taken->action = (bake_action){.first = span.first, .last = span.last, .looks = taken->count};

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
        if (plan->asked.loop && !taken->keeps_outskirts) {
            if (!bake_studio_draw(studio, PASS_EMISSION, taken->values[0][0], problem)) {
                return false;
            }
            find_glow(taken, stage->exposure, frame);
        }

        // Hair costs as much in a small picture as in a large one, and a few hairs show its
        // outline.
        settings.view.economy = studio->aimed.frame.hair_count > 0 ? 1 : 0;
        taken->fullest = maxf(taken->fullest, frame->weight);
        taken->peak = maxf(taken->peak, frame->peak);
        taken->action.change[i] =
            i > 0 ? change_between(frame - 1, frame) / (taken->fullest + 1e-9f) : 0;
    }
    sum_lines(taken, plan);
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

static void count_spare_lines(const survey *taken, bool of_core, int spare[2][2]) {
    for (int side = 0; side < 4; side++) {
        int least = SURVEY_SIDE;
        for (const survey_frame *each = taken->frames; each < taken->frames + taken->count;
             each++) {
            const float allowed =
                of_core ? maxf(SPARE_SHARE * taken->strongest, OUTSKIRTS * each->strong_weight)
                        : SPARE_SHARE * taken->fullest;
            least = mini(least, spare_lines((of_core ? each->strong_lines : each->lines)[side / 2],
                                            side % 2, allowed));
        }
        spare[side / 2][side % 2] = least;
    }
}

static void find_reach(const survey *taken, bake_span *span) {
    int whole[2][2], core[2][2];
    count_spare_lines(taken, false, whole);
    count_spare_lines(taken, !taken->keeps_outskirts, core);

    float spare[2][2];
    const float room = ROOM_AROUND_CORE * (float)(SURVEY_SIDE - mini(core[0][0] + core[0][1],
                                                                     core[1][0] + core[1][1]));
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2, end = side % 2;
        spare[axis][end] = maxf((float)whole[axis][end], (float)core[axis][end] - room);
        span->soft.at[axis][end] = spare[axis][end] > (float)whole[axis][end];
    }
    const float pixel = (taken->window.high.x - taken->window.low.x) / SURVEY_SIDE;
    span->reach =
        (bounds){v3_add_scaled(taken->window.low, (v3){spare[0][0], spare[1][0], 0}, pixel),
                 v3_add_scaled(taken->window.high, (v3){spare[0][1], spare[1][1], 0}, -pixel)};
}

float survey_clipped_share(const survey *taken, bounds kept, cell_sides soft) {
    const float pixel = (taken->window.high.x - taken->window.low.x) / SURVEY_SIDE;
    float worst = 0;
    for (const survey_frame *each = taken->frames; each < taken->frames + taken->count; each++) {
        float all = 0, inside[2] = {0};
        for (int axis = 0; axis < 2; axis++) {
            for (int line = 0; line < SURVEY_SIDE; line++) {
                const float middle =
                    v3_axis(taken->window.low, axis) + ((float)line + 0.5f) * pixel;
                const bool is_kept = (soft.at[axis][0] || middle > v3_axis(kept.low, axis)) &&
                                     (soft.at[axis][1] || middle < v3_axis(kept.high, axis));
                inside[axis] += is_kept ? each->lines[axis][line] : 0;
                all += each->lines[axis][line] / 2;
            }
        }
        worst = maxf(worst, all - inside[0] * inside[1] / (all + 1e-20f));
    }
    return worst / taken->fullest;
}

bake_span survey_seen_span(const survey *taken, bool trims_time) {
    const float brightest = taken->peak;
    const survey_frame *first = taken->frames, *last = first + taken->count - 1;
    while (trims_time && first < last && first->peak < FAINTEST * brightest) {
        first++;
    }
    while (trims_time && last > first &&
           (last->peak < FAINTEST * brightest ||
            (last->peak < 0.1f * brightest && last->weight < FADED_SHARE * taken->fullest))) {
        last--;
    }
    bake_span seen = {.first = first->time, .last = last->time};
    find_reach(taken, &seen);
    return seen;
}
