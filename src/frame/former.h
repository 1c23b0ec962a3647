// Turns the particles of a layer that are not billboards into ribs, and sprites between those.
// Quads, rings, ribbons and beams all come out alike, so a renderer has one thing more to draw.
#ifndef FRAME_FORMER_H
#define FRAME_FORMER_H

#include "frame/frame.h"
#include "sim/particles/forms.h"

typedef struct former {
    frame_plan *plan;
    const frame_layer *from; // Its sprites are one for each particle, in the pool's order.
    const particle_params *params;
    bool is_sorted;
    soot_pose pose;  // The effect's, at the moment that is shown.
    carriage rewind; // Turns a local particle's axes from the step's end to that moment.
} former;

// It takes its colour from a particle.
soot_rib *former_add_rib(const former *self, int particle, v3 position, v3 side, float along);

// A sprite between the last two ribs.
void former_join(const former *self, int particle);

// Fades a strip toward its ends, by the layer's `feather`.
void former_feather_end(const former *self, soot_rib *rib);

// The layer's `axis` for one particle, as z; x and y lie in a fixed quad.
transform former_fixed_axes(const former *self, int particle);

// A quad's or a ring's width is along x and its height along y. A cylinder and a mesh stand along
// y.
transform former_axes(const former *self, int particle);

void form_ribbons(const former *self);
void form_beam(const former *self, int particle);

static inline uint32_t former_key(const former *self, int particle) {
    const layer *source = self->from->source;
    return random_bits(source->keys[FOR_FORM], source->particles->id[self->from->first + particle]);
}

static inline v3 former_toward_eye(const former *self, v3 point) {
    return v3_unit(v3_sub(self->plan->view.eye, point));
}

// Even over the sphere. It uses two of the key's numbers.
static inline v3 random_direction(uint32_t key, uint32_t first) {
    const float height = 2 * random_unit(key, first) - 1, turns = random_unit(key, first + 1);
    const float across = sqrtf(1 - height * height);
    return (v3){across * cos_turns(turns), height, across * sin_turns(turns)};
}

#endif
