// Finds when a scene's particles are alive and where they go, before anything is drawn.
#include "app/bake/bake.h"

#include "app/job.h"

#define LONGEST_WATCH 20.0  // Seconds after its start, by which an effect must end or settle.
#define LONGEST_PAUSE 5.0   // With nothing alive for longer, it is over.
#define SHORTEST_WARMUP 2.0 // Air and hair take about this long to get going.
#define DEFAULT_FPS 30.0

enum {
    STEPS_BETWEEN_LOOKS = 4
};

typedef struct census {
    transform axes;
    bounds reach;
    float longest_life;
} census;

static void count_particle(void *context, const soot_particle *particle) {
    census *taken = context;
    const v3 place = transform_to_local(&taken->axes, particle->position);
    if (v3_is_finite(place)) {
        taken->reach = bounds_union(taken->reach,
                                    bounds_grown((bounds){place, place}, 0.75f * particle->size));
    }
    taken->longest_life = maxf(taken->longest_life, particle->life);
}

static census take_census(const bake_studio *studio) {
    const scene *from = studio->present.scene;
    census taken = {bake_studio_axes(studio, from), bounds_empty(), 0};
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        for (int copy = 0; copy < each->copy_count; copy++) {
            int layer = 0;
            while (soot_each_particle(from->world, each->copies[copy], layer, count_particle,
                                      &taken) == SOOT_OK) {
                layer++;
            }
        }
    }
    return taken;
}

// Watches from `from` to `to`, or until nothing has been alive for longer than `pause`.
static bool watch(bake_studio *studio, double from, double to, double pause, bake_span *span,
                  error *problem) {
    const scene *current = studio->present.scene;
    const double step = scene_info(current).step_length;
    *span = (bake_span){.first = UNSET, .reach = bounds_empty()};
    bool was_alive = false;

    const int steps = (int)fmin(round((to - from) / step) + 1, 2e9);
    job_start_part("Watching, step", steps);
    for (int i = 0; i < steps; i++) {
        // Just short of the step's end, so that rounding never starts the next one.
        const double time = fmax(from + i * step - 1e-6, from);
        if (!job_run_until(current, time, problem) || !job_count_step(problem)) {
            return false;
        }

        const bool alive = scene_info(current).particles > 0;
        if (alive && (!was_alive || i % STEPS_BETWEEN_LOOKS == 0)) {
            span->reach = bounds_union(span->reach, take_census(studio).reach);
        }
        if (alive) {
            span->first = span->first == UNSET ? time : span->first;
            span->last = time;
        } else if (span->first != UNSET && time - span->last > pause) {
            break;
        }
        was_alive = alive;
    }

    span->endless = was_alive && span->last > to - step;
    return span->reach.low.x <= span->reach.high.x ||
           fail(problem, SOOT_NOT_FOUND,
                "%s has no particles from %g to %g s, so there is nothing to bake; "
                "--from and --to choose another time",
                current->name, from, to);
}

// An effect has settled once its first particles have had time to die.
static bool warm_up(bake_studio *studio, double *settled, error *problem) {
    const scene *current = studio->present.scene;
    double started = UNSET, needed = fmax(SHORTEST_WARMUP, current->stage->prewarm);
    for (int quarters = 0; quarters <= 4 * LONGEST_WATCH; quarters++) {
        *settled = quarters / 4.0;
        if (!job_run_until(current, *settled, problem)) {
            return false;
        }
        started = started == UNSET && scene_info(current).particles > 0 ? *settled : started;
        needed = fmax(needed, take_census(studio).longest_life);
        if (started != UNSET && *settled >= started + needed) {
            break;
        }
    }
    return true;
}

bool bake_watch(bake_studio *studio, const options *given, const bake_plan *plan, bake_span *span,
                error *problem) {
    const bake_options *asked = &plan->asked;
    const double usual_length = plan->frames / (asked->fps == UNSET ? DEFAULT_FPS : asked->fps);
    double from = asked->from == UNSET ? 0 : asked->from;

    if (asked->loop) {
        if (asked->from == UNSET && asked->to == UNSET && !warm_up(studio, &from, problem)) {
            return false;
        }
        const double to = from + 2 * (asked->to == UNSET ? usual_length : asked->to - from);
        const bool ok = watch(studio, from, to, INFINITY, span, problem);
        *span = (bake_span){.first = from, .last = to, .reach = span->reach};
        return ok;
    }

    if (asked->to != UNSET || (asked->from != UNSET && asked->fps != UNSET)) {
        const double to = asked->to != UNSET ? asked->to : from + usual_length;
        const bool ok = watch(studio, from, to, INFINITY, span, problem);
        *span = (bake_span){.first = from, .last = to, .reach = span->reach};
        return ok;
    }

    // Left to itself it is one shot, so it is kept from repeating, unless it never ends anyway.
    const bool repeats = asked->from != UNSET;
    if (!bake_studio_reopen(studio, given, repeats, problem) ||
        !watch(studio, from, from + LONGEST_WATCH, repeats ? 0 : LONGEST_PAUSE, span, problem)) {
        return false;
    }
    if (span->endless || asked->fps != UNSET) {
        const bake_span whole = *span;
        const bool ok =
            bake_studio_reopen(studio, given, repeats || whole.endless, problem) &&
            watch(studio, whole.first, whole.first + usual_length, INFINITY, span, problem);
        span->outlasts = span->endless;
        span->endless = whole.endless;
        return ok;
    }
    return true;
}
