#include "app/window/auto_quality.h"

// The longest that a frame should take.
#define GPU_SECONDS (1.0 / 50)
#define SOFTWARE_SECONDS (1.0 / 31)
#define LATE_SHARE 1.2 // Of the screen's period.

// Shares of the time that drawing may have.
#define ROOM_TO_SPARE 0.8
#define PLENTY_TO_SPARE 0.4

// Work that fills this share of a frame that came on time may be all waiting. Only trying tells.
#define UNCLEAR_SHARE 0.8

// Once the stage has half its size, `low` takes over, and the stage shrinks no more for a while.
#define LOW_FROM 0.5
#define LOW_SPAN 0.2
#define MOST_SAVING (1 + LOW_SPAN)

#define LARGEST_STEP 0.06
#define SPENDING_STEP 0.004
#define THRIFT_STEPS 32 // A GPU's targets are made anew at each.

enum {
    SLOW_FRAMES = 3, // Fewer are a hiccup.
    FIRST_PATIENCE = 15,
    MAX_PATIENCE = 1 << 12,
    TRIAL_FRAMES = 30
};

auto_quality auto_quality_start(int wanted, bool software_renderer) {
    return (auto_quality){.level = wanted == QUALITY_AUTO ? QUALITY_HIGH : (quality)wanted,
                          .adapts = wanted == QUALITY_AUTO,
                          .is_software = software_renderer,
                          .patience = FIRST_PATIENCE,
                          .since_spending = TRIAL_FRAMES};
}

static void save_more(auto_quality *state, double excess) {
    if (state->since_spending < TRIAL_FRAMES) {
        state->patience = mini(2 * state->patience, MAX_PATIENCE);
    }
    state->since_spending = TRIAL_FRAMES;
    state->saving += fmin(0.1 * log2(excess) + 0.5 / THRIFT_STEPS, LARGEST_STEP);
}

void auto_quality_observe(auto_quality *state, frame_timing frame) {
    if (!state->adapts) {
        return;
    }
    const double allowed =
        state->is_software ? SOFTWARE_SECONDS : fmax(GPU_SECONDS, LATE_SHARE * frame.refresh);

    // The simulation may take its part of a shared processor, but a blur cannot make up for more.
    const double share = state->is_software
                             ? fmax(allowed - (frame.interval - frame.work), allowed / 2)
                             : fmax(GPU_SECONDS, frame.refresh);
    const bool is_late = frame.interval > allowed,
               has_plenty = frame.work < PLENTY_TO_SPARE * share;
    const bool is_fast =
        frame.work < ROOM_TO_SPARE * share ||
        (!state->is_software && !is_late && frame.work > UNCLEAR_SHARE * frame.interval);
    state->slow_frames =
        is_late && frame.work > share ? mini(state->slow_frames + 1, SLOW_FRAMES) : 0;
    state->fast_frames = is_fast ? mini(state->fast_frames + 1, MAX_PATIENCE) : 0;
    state->since_spending = mini(state->since_spending + 1, TRIAL_FRAMES);

    if (state->slow_frames == SLOW_FRAMES) {
        save_more(state, frame.work / share);
    } else if (state->saving == 0) {
        state->patience = FIRST_PATIENCE;
    } else if (state->fast_frames >=
               (has_plenty && state->level == QUALITY_HIGH ? FIRST_PATIENCE : state->patience)) {
        state->saving -= (has_plenty ? 4 : 1) * SPENDING_STEP;
        state->since_spending = 0;
    }
    state->saving = fmin(fmax(state->saving, 0), MOST_SAVING);
    state->level = state->saving > LOW_FROM ? QUALITY_LOW : QUALITY_HIGH;
    const double thrift = fmax(fmin(state->saving, LOW_FROM), state->saving - LOW_SPAN);
    state->thrift = (float)(round(thrift * THRIFT_STEPS) / THRIFT_STEPS);
}
