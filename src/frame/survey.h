// Decides what a view needs of each instance, and which sprites must be sorted with which.
//
// It leaves its answers in the instances' and the emitters' scratch bytes, since the size of the
// host's buffer depends on them.
#ifndef FRAME_SURVEY_H
#define FRAME_SURVEY_H

#include "sim/world.h"

typedef enum showing {
    SHOW_NOTHING,
    SHOW_LIGHT,        // It is out of view, but lights what is in it,
    SHOW_SMALL_SHADOW, // or shades that too, from a blob
    SHOW_SHADOW,       // or from a grid.
    SHOW_SMALL,        // With no grids.
    SHOW_WHOLE
} showing;

// In the order of a frame's sprites. Those of different groups do not overlap, or are all additive.
typedef enum sprite_group {
    SORTED_DETAILED,
    UNSORTED_DETAILED,
    SORTED_PLAIN,
    UNSORTED_PLAIN,
    UNDRAWN, // They only give light or shade.
    GROUP_COUNT,
    LEFT_OUT = GROUP_COUNT
} sprite_group;

// With a null view, it answers for the view that would need the most memory.
void survey_world(const soot_world *world, const soot_view *view);

// How much of the view's height the instance's smoke and flames would fill, roughly. It goes by the
// parameters and not the particles, so that it does not flicker.
float survey_share_of_view(instance *of, const soot_world *world, const soot_view *view);

static inline bool layer_needs_details(const layer *of) {
    const particle_params *params = of->params;
    return params->shading != SOOT_UNLIT || params->stretch > 0 || params->light > 0 ||
           of->form != SOOT_BILLBOARD;
}

#endif
