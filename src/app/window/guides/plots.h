// Live plots: what a frame costs, and the forces that the wind and heat put on a particle.
#ifndef APP_WINDOW_GUIDES_PLOTS_H
#define APP_WINDOW_GUIDES_PLOTS_H

#include "app/frame_phase.h"
#include "app/ui/chart.h"
#include "app/window/guides/wind_tunnel.h"

enum {
    TRACE_POINTS = 200
};

// The latest points of a chart.
typedef struct trace {
    chart_point points[TRACE_POINTS];
    int count;
} trace;

typedef struct plots {
    double seconds[PHASE_COUNT]; // Of the frame that is being made.
    trace frames, particles, wind, grain;
    wind_tunnel tunnel;
    int tunnel_param; // What the tunnel was loaded for.
    unsigned tunnel_edits;
} plots;

void plots_forget(plots *old);

// Call it once a frame, when its stages have been timed.
void plots_sample(window *self);
void plots_draw(window *self, rect room);

#endif
