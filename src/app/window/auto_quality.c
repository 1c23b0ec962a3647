#include "app/window/auto_quality.h"

#define SLOW_SECONDS (1.0 / 50)

// The next level costs up to about three times as much, and must still not be slow.
#define FAST_SECONDS (SLOW_SECONDS / 3)

enum {
    SLOW_FRAMES = 10,
    FIRST_PATIENCE = 120,
    MAX_PATIENCE = 1 << 16
};

auto_quality auto_quality_start(int wanted, bool software_renderer) {
    if (wanted != QUALITY_AUTO) {
        return (auto_quality){.level = (quality)wanted};
    }
    return (auto_quality){.level = software_renderer ? QUALITY_LOW : QUALITY_HIGH,
                          .adapts = true,
                          .patience = FIRST_PATIENCE};
}

void auto_quality_observe(auto_quality *state, double seconds) {
    if (!state->adapts) {
        return;
    }
    state->slow_frames = seconds > SLOW_SECONDS ? mini(state->slow_frames + 1, SLOW_FRAMES) : 0;
    state->fast_frames = seconds < FAST_SECONDS ? mini(state->fast_frames + 1, MAX_PATIENCE) : 0;
    if (state->slow_frames == SLOW_FRAMES && state->level > QUALITY_LOW) {
        state->level--;
        state->slow_frames = 0;
        state->patience = mini(2 * state->patience, MAX_PATIENCE);
    } else if (state->fast_frames >= state->patience && state->level < QUALITY_HIGH) {
        state->level++;
        state->fast_frames = 0;
    }
}
