#include "app/window/auto_quality.h"

#define SLOW_SECONDS (1.0 / 50)

// The next level costs up to about three times as much, and must still not be slow.
#define NEXT_LEVEL_COST 3
#define LATE_SHARE 1.2 // Of the screen's period.

// Work that fills this share of a frame that came on time may be all waiting. Only trying tells.
#define UNCLEAR_SHARE 0.8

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

void auto_quality_observe(auto_quality *state, frame_timing frame) {
    if (!state->adapts) {
        return;
    }
    const double allowed = fmax(SLOW_SECONDS, LATE_SHARE * frame.refresh);
    const bool is_late = frame.interval > allowed;
    const bool is_slow = is_late && frame.work > fmax(SLOW_SECONDS, frame.refresh);
    const bool is_fast = frame.work < allowed / NEXT_LEVEL_COST ||
                         (!is_late && frame.work > UNCLEAR_SHARE * frame.interval);
    state->slow_frames = is_slow ? mini(state->slow_frames + 1, SLOW_FRAMES) : 0;
    state->fast_frames = is_fast ? mini(state->fast_frames + 1, MAX_PATIENCE) : 0;
    if (state->slow_frames == SLOW_FRAMES && state->level > QUALITY_LOW) {
        state->level--;
        state->slow_frames = 0;
        state->patience = mini(2 * state->patience, MAX_PATIENCE);
    } else if (state->fast_frames >= state->patience && state->level < QUALITY_HIGH) {
        state->level++;
        state->fast_frames = 0;
    }
}
