// When something in a scene happens, as a bar on the timeline.
#ifndef APP_EDITOR_VIEWS_LANE_H
#define APP_EDITOR_VIEWS_LANE_H

#include "app/editor/views/outline.h"

// A key is null where the value cannot be changed, as a child's birth at its parent's death cannot.
typedef struct lane {
    double origin;                 // The scene's time at which its own is 0,
    double scale;                  // and the scene's seconds in one of its own.
    float start, duration, repeat; // In its own seconds. The last two may be UNSET.
    float life;                    // Of its particles, which linger after the bar.
    const char *start_key, *duration_key, *repeat_key;
    bool has_bar, has_burst;
    bool waits; // For a key or the host, so that its origin is not known.
} lane;

bool lane_exists(const outline_item *item);

// A child's origin is that of its parent's first particle.
lane lane_of(const outline *tree, const scene *current, int item);

#endif
