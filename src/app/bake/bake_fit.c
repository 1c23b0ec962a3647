// Fits a sheet's times and its window to what can be seen.
#include "app/bake/bake_survey.h"

#include <stdlib.h>

#define USUAL_FADE (1 / 3.0) // Of a shot that is cut short.

enum {
    MAX_ROUNDS = 3
};

// Looks again more closely, while what is seen is only a small part of what was looked at.
static bool narrow_down(bake_studio *studio, const bake_plan *plan, bool trims_time, survey *taken,
                        bake_span *span, float *lost, error *problem) {
    const bake_span whole = *span;
    for (int round = 1;; round++) {
        const bake_span wide = *span;
        if (!survey_take(studio, plan, wide, taken, problem)) {
            return false;
        }
        *span = survey_seen_span(taken, trims_time);

        const v3 size = v3_sub(span->reach.high, span->reach.low);
        const bool is_small = 3 * maxf(size.x, size.y) < taken->window.high.x - taken->window.low.x;
        const bool is_brief = 2 * (span->last - span->first) < wide.last - wide.first;
        if (round == MAX_ROUNDS || !(is_small || is_brief)) {
            return true;
        }

        const double gap = (wide.last - wide.first) / maxi(taken->count - 1, 1);
        span->first = fmax(span->first - gap, whole.first);
        span->last = fmin(span->last + gap, whole.last);
        *lost += survey_clipped_share(taken, window_around(span->reach, 1, (float[]){0.08f, 0.08f}),
                                      span->soft);
    }
}

static int cells_in_span(const bake_plan *plan) {
    return plan->asked.loop ? 2 * plan->frames : plan->frames;
}

static void choose_fade(bake_plan *plan, bool is_cut_short) {
    const double length = plan->moments[plan->frames - 1] - plan->moments[0];
    plan->fade = fmin(plan->asked.fade != UNSET ? plan->asked.fade
                      : is_cut_short            ? USUAL_FADE * length
                                                : 0,
                      length);
}

// From the first moment that is seen to the last, or to where the action ends.
static bool fit_one_shot(bake_studio *studio, survey *taken, bake_span *span, bake_plan *plan,
                         error *problem) {
    const double rate = plan->asked.fps;
    const bool outlasts = span->outlasts;
    if (!narrow_down(studio, plan, true, taken, span, &plan->clipped, problem)) {
        return false;
    }
    const double seen_until = span->last;
    if (rate == UNSET && !plan->endless) {
        span->last = fmax(fmin(bake_action_ends(&taken->action, plan), seen_until), span->first);
    }
    const double length = fmax(span->last - span->first, 1e-3);
    bake_pace_evenly(plan, plan->frames > 1 ? span->first : span->first + length / 2,
                     rate != UNSET ? 1 / rate : length / maxi(plan->frames - 1, 1));
    choose_fade(plan, outlasts || span->last < seen_until);
    if (plan->fade == 0 && plan->asked.times == TIMES_EVEN) {
        return true;
    }
    return narrow_down(studio, plan, false, taken, span, &plan->clipped, problem);
}

// The cells' moments are known already, so it is those that are looked at.
static bool fit_given_times(bake_studio *studio, survey *taken, bake_span *span, bake_plan *plan,
                            error *problem) {
    bake_pace_evenly(plan, span->first, (span->last - span->first) / cells_in_span(plan));
    choose_fade(plan, false);
    span->last -= plan->interval;
    taken->count =
        plan->asked.times == TIMES_UNEVEN ? MOST_LOOKS : mini(cells_in_span(plan), MOST_LOOKS);
    return narrow_down(studio, plan, false, taken, span, &plan->clipped, problem);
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
    const bool finds_times =
        !asked->loop && asked->to == UNSET && (asked->from == UNSET || asked->fps == UNSET);
    plan->endless = span.endless;

    survey *taken = malloc(sizeof *taken);
    if (!taken) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    taken->count = MOST_LOOKS;
    taken->keeps_outskirts = asked->width != UNSET;
    const bool ok =
        (finds_times ? fit_one_shot : fit_given_times)(studio, taken, &span, plan, problem);
    if (ok) {
        if (asked->times == TIMES_UNEVEN) {
            bake_pace_by_action(plan, &taken->action);
        }
        plan->window = choose_window(plan, span.reach);
        plan->soft = span.soft;

        const float pixel = (plan->window.high.x - plan->window.low.x) / (float)plan->cell[0];
        const float margin = pixel * ((float)asked->gutter +
                                      BAKE_FEATHER / 2 * (float)mini(plan->cell[0], plan->cell[1]));
        plan->clipped =
            minf(plan->clipped +
                     survey_clipped_share(taken, bounds_grown(plan->window, -margin), plan->soft),
                 1);
    }
    free(taken);
    return ok;
}
