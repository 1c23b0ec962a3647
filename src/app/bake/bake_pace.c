// Spends a sheet's cells where things happen.
#include "app/bake/bake.h"

#define QUIET_SHARE 0.2f // Of the fastest change. Once it stays slower, the action is over.
#define SMOOTH_RATE 20.0 // Frames a second. What fits at this rate is never cut short.
#define EVEN_SHARE 0.15  // Of the cells, that are spread by time, so that no pause is left out.

static double time_of_look(const bake_action *seen, double look) {
    return seen->first + (seen->last - seen->first) * look / maxi(seen->looks - 1, 1);
}

double bake_action_ends(const bake_action *seen, const bake_plan *plan) {
    // Uneven cells go twice as far.
    const double fitting = plan->frames / SMOOTH_RATE * (plan->asked.times == TIMES_UNEVEN ? 2 : 1);
    float fastest = 0;
    for (int i = 1; i < seen->looks; i++) {
        fastest = maxf(fastest, seen->change[i]);
    }
    int last = seen->looks - 1;
    while (last > 0 && seen->change[last] < QUIET_SHARE * fastest) {
        last--;
    }
    return fmin(fmax(time_of_look(seen, last + 1), seen->first + fitting), seen->last);
}

void bake_pace_evenly(bake_plan *plan, double start, double interval) {
    plan->interval = interval;
    for (int frame = 0; frame <= plan->frames; frame++) {
        plan->moments[frame] = start + frame * interval;
    }
}

void bake_pace_by_action(bake_plan *plan, const bake_action *seen) {
    double total = 0, so_far[MOST_LOOKS] = {0};
    for (int i = 1; i < seen->looks; i++) {
        total += seen->change[i];
    }
    for (int i = 1; i < seen->looks; i++) {
        so_far[i] = so_far[i - 1] + (total > 0 ? seen->change[i] / total : 0) +
                    EVEN_SHARE / (1 - EVEN_SHARE) / (seen->looks - 1);
    }

    int look = 1;
    for (int frame = 1; frame < plan->frames - 1; frame++) {
        const double wanted = so_far[seen->looks - 1] * frame / (plan->frames - 1);
        while (look < seen->looks - 1 && so_far[look] < wanted) {
            look++;
        }
        plan->moments[frame] =
            time_of_look(seen, look - (so_far[look] - wanted) / (so_far[look] - so_far[look - 1]));
    }
}
