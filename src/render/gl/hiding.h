// Most of a thick cloud is hidden by the rest. So its sprites are drawn from the front, and a few
// times on the way, the pixels that can show no more are closed in a depth buffer.
#ifndef RENDER_GL_HIDING_H
#define RENDER_GL_HIDING_H

#include "render/backend.h"

enum {
    MOST_CLOSINGS = 8
};

typedef struct hiding_plan {
    size_t
        reversed; // So many of the first sprites are drawn from the front; 0 if it would not pay.
    size_t closings[MOST_CLOSINGS]; // How many sprites are left at each.
    int closing_count;
    float low[2], high[2]; // About where they are, from 0 to 1 across the view.
} hiding_plan;

hiding_plan hiding_plan_of(const draw_list *list);

#endif
