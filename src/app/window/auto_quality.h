// Holds the frame rate by making the picture a little cheaper or dearer from frame to frame.
#ifndef APP_WINDOW_AUTO_QUALITY_H
#define APP_WINDOW_AUTO_QUALITY_H

#include "app/options.h"

typedef struct auto_quality {
    quality level; // With `thrift`, as a shot has them.
    float thrift;
    bool adapts, is_software;
    double saving;                // From 0, the best picture. Each 0.25 about halves its cost.
    int slow_frames, fast_frames; // In a row.
    int patience; // Fast frames needed before spending more. It doubles when that proves a mistake.
    int since_spending; // Frames.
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
