// A block of particles on its way to being sprites.
#ifndef FRAME_PACKER_H
#define FRAME_PACKER_H

#include "frame/kernels.h"
#include "sim/particles/attributes.h"

enum {
    PACK_BLOCK = 256,
    WIDEST_GAP = 40 // Between pieces that are worked out together, with the empty places between.
};

typedef float block_array[PACK_BLOCK + 2 * MAX_LANES];

typedef struct packer {
    _Alignas(CACHE_LINE) block_array life_share, size, growth, color[2], turn;
    block_array age, thickness, erosion, fuel, share, path[3], pace;

    const pack_job *job;
    const particle_params *params;
    float *column[ATTRIBUTE_COUNT];
    const uint32_t *ids;
    const float *velocity[3];
    int first, count; // Of the block.
    pack_piece pieces[PACK_BLOCK / SPAN_ALIGNMENT + 1];
    int piece_count, sprite_count;
    float time_early; // How long before the step's end the moment is.
    float moment;
    bool uses_speeds;                      // Or inherited sizes.
    bool has_sizes, has_colors, has_turns; // Those arrays are filled.
    ramps size_curve, tint;
} packer;

// Runs `i` over the first particle of each vector.
#define EACH_VECTOR(block) for (int i = 0, end = (block)->count; i < end; i += LANES)

// Two values from 0 to 65535 in one word, the first at the lower address.
WIDE wfloat pack_pair(wint first, wint second) {
    return w_from_bits(first | second << 16);
}

// A flame's colour multiplies its glow, so the tint's hue is left for whoever draws that.
static inline v3 hue_for(const particle_params *params, color tint) {
    return params->shading == SOOT_FLAME ? v3_all(1)
                                         : (v3){tint.channel[0], tint.channel[1], tint.channel[2]};
}

// For layers whose particles differ in more than their age and a random size. Call them in turn.
void KERNEL(find_velocities)(packer *block);
void KERNEL(vary_sizes)(packer *block);
void KERNEL(vary_colors)(packer *block);

#endif
