// The making of one frame, all within the host's buffer.
#ifndef FRAME_FRAME_H
#define FRAME_FRAME_H

#include "frame/hair.h"
#include "frame/sort.h"
#include "sim/kernels.h"
#include "sim/world.h"

// The sprites of one layer. Its index is also its material's.
typedef struct frame_layer {
    const layer *source;
    size_t first, count; // In the staged arrays.
    int volume;          // Or -1.
    uint32_t *links;     // Scratch for a ribbon; else null.
} frame_layer;

// What one task stages.
typedef struct frame_chunk {
    int layer, begin;
    range depths;
} frame_chunk;

// An effect that has smoke or flames, or gives light.
typedef struct frame_effect {
    const effect *source;
    int first_layer, layer_count;
    int light_budget, heat_budget; // Cells; 0 for no grid.
    size_t first_copy;             // Where its cross-fading copies are staged.
    size_t copy_count;

    cloud_grid light_grid, heat_grid;
    cloud_cell *light_cells, *heat_cells;
    float *light_scratch;
    uint8_t *light_bytes, *heat_bytes;
} frame_effect;

// What the channels of a frame_effect's cells hold.
enum {
    SMALL_SMOKE,
    LARGE_SMOKE,
    EMISSION,
    SMOKE_OVERLAP
};
enum {
    TEMPERATURE_SUM,
    TEMPERATURE_WEIGHT,
    FUEL,
    FLAME_OVERLAP
};

typedef struct frame_gas {
    const effect *source;
    gas_field field; // Only if the step keeps none.
} frame_gas;

typedef struct frame_plan {
    const soot_world *world;
    soot_view view;
    v3 right;
    float moment; // That is shown, as a share of the latest step.

    int layer_count, effect_count, hair_count, gas_count, chunk_count;
    size_t sprite_count; // Of the particles themselves.
    size_t copy_count;   // Room for a second sprite of each billow.
    bool sorted, detailed, has_volumes;
    bool past_cache; // The finished sprites go straight to memory.

    frame_layer *layers;
    frame_effect *effects;
    frame_chunk *chunks;
    soot_material *materials;
    soot_volume *volumes; // One for each frame_effect, as are the lights.
    soot_light *lights;
    soot_batch *batches;
    frame_hair *hairs;
    soot_hair_batch *hair_batches;
    frame_gas *gases;
    soot_gas_volume *gas_volumes;

    // Sprites are packed in layer order into the staged arrays. Without a sort these are final.
    // With one, plain sprites are packed by seat instead.
    soot_sprite *staged, *sprites;
    soot_sprite_detail *staged_details, *details;
    float *depths;
    uint32_t *copy_ids;
    uint32_t *seated_items; // The staged sprite at each seat of the sort.
    depth_sort sort;
    float *cover; // Scratch for frame_cull().
} frame_plan;

enum {
    COVER_SIDE = 96
};

// Counts what the world has to draw and shares out the arena. One with no memory only measures.
void frame_lay_out(frame_plan *plan, const soot_world *world, const soot_view *view, arena *from);

// A job for those of a layer's particles that lie from `begin` to `end`, with nowhere to put them
// yet.
pack_job frame_pack_job(const frame_plan *plan, int layer_index, int begin, int end);

// Fills `sprites` and `details`, farthest first, and returns how many there are.
size_t frame_sort(frame_plan *plan);

// Tells each sprite of a ribbon where its neighbours are.
void frame_join_ribbon(const frame_plan *plan, const frame_layer *from);

// Each of these works on one frame_effect, in this order.
void frame_find_light(const frame_plan *plan, int index);
void frame_build_light_grid(const frame_plan *plan, int index);
void frame_build_heat_grid(const frame_plan *plan, int index);
void frame_adjust_sprites(const frame_plan *plan, int index);
void frame_assign_slabs(const frame_plan *plan, int index);

void frame_take_hair(frame_hair *made, const hair *source, arena *from);
soot_hair_batch frame_build_hair(const frame_plan *plan, frame_hair *into);

soot_gas_volume frame_describe_gas(const frame_plan *plan, frame_gas *from);

// Drops the sprites that cannot be seen, and returns how many are left.
size_t frame_cull(const frame_plan *plan, size_t count);

// The light that a sprite sends out, as radiance in its brightest channel.
float frame_radiance(const particle_params *params, const soot_sprite *sprite,
                     const soot_sprite_detail *detail);

// Linear, to within a few percent.
static inline v3 sprite_color(const soot_sprite *sprite) {
    const v3 level =
        v3_scale((v3){sprite->color[0], sprite->color[1], sprite->color[2]}, 1 / 65535.0f);
    return v3_mul(v3_mul(level, level), v3_add_scaled(v3_all(0.73f), level, 0.27f));
}

static inline float sprite_alpha(const soot_sprite *sprite) {
    return (float)sprite->color[3] / 65535;
}

#endif
