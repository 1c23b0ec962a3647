// Lowers the quality when frames are slow, and tries a higher one when there is time to spare.
#ifndef APP_WINDOW_AUTO_QUALITY_H
#define APP_WINDOW_AUTO_QUALITY_H

#include "app/options.h"

typedef struct auto_quality {
    quality level;
    bool adapts;
    int slow_frames, fast_frames; // In a row.
    int patience;                 // Fast frames needed before going up. It doubles at each fall.
} auto_quality;

// `wanted` is a quality or QUALITY_AUTO.
auto_quality auto_quality_start(int wanted, bool software_renderer);

// In seconds.
typedef struct frame_timing {
    double work;     // Preparing and drawing. Some drivers count their wait for the screen in it.
    double interval; // Since the frame before.
    double refresh;  // The screen's period; 0 if that is unknown.
} frame_timing;

void auto_quality_observe(auto_quality *state, frame_timing frame);

#endif
