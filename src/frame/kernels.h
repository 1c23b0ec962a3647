// The vector loops that make a frame. The simulation's table points to this one.
#ifndef FRAME_KERNELS_H
#define FRAME_KERNELS_H

#include "frame/grid_kernels.h"
#include "frame/pack.h"
#include "frame/sort_kernels.h"
#include "frame/wisp_line.h"
#include "sim/kernels.h"

// name, result, arguments
#define FRAME_KERNELS(X)                                                               \
    GRID_KERNELS(X)                                                                    \
    SORT_KERNELS(X)                                                                    \
    X(blend_wisp, void, (const wisp_blending *job, wisp_line *line))                   \
    X(find_depths, range, (const pack_job *job, const soot_view *view, float *depths)) \
    X(pack_sprites, void, (const pack_job *job))                                       \
    X(gather_sprites, void,                                                            \
      (soot_sprite * to, const soot_sprite *from, const uint32_t *slots, size_t count, \
       bool past_cache))

typedef struct frame_kernels {
    FRAME_KERNELS(KERNEL_FIELD)
} frame_kernels;

FRAME_KERNELS(KERNEL_PROTOTYPE)

#endif
