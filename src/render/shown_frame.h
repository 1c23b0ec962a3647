// A frame, and how it is to be seen.
#ifndef RENDER_SHOWN_FRAME_H
#define RENDER_SHOWN_FRAME_H

#include "render/lens.h"

typedef struct shown_frame {
    soot_frame frame;
    soot_draw_def def; // With its `height` and `economy` filled in.
    lens camera;
    soot_world_info world;
    bool has_casters; // The def has a callback for them that the back end can use.
    void *host;
} shown_frame;

#endif
