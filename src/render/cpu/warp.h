// Moves the host's picture about.
#ifndef RENDER_CPU_WARP_H
#define RENDER_CPU_WARP_H

#include "render/cpu/canvas.h"

// Where to look for what some pixels show, and how much brighter to make it.
typedef struct warped {
    w2 at; // In pixels.
    wfloat gain;
    wint moves;
} warped;

typedef struct warp {
    pixel_box box; // Nothing outside it moves.

    // For the pixels whose middles are at `pixel`, which lie in one row.
    warped (*find)(const easel *self, const void *job, w2 pixel);
    const void *job;
} warp;

// False if out of memory.
bool KERNEL(warp_picture)(easel *self, const warp *how);

#endif
