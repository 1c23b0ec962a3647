// The making of one frame, all within the host's buffer.
#ifndef FRAME_FRAME_H
#define FRAME_FRAME_H

#include "frame/hair.h"
#include "frame/kernels.h"
#include "frame/order.h"
#include "frame/survey.h"
#include "sim/world.h"

// The sprites of one layer of one instance.
typedef struct frame_layer {
    const layer *source;
    const instance *owner;
    int first; // In the pool.
    int count; // 0 if it is left out.
    uint16_t material;
    soot_sprite *sprites; // Where they are packed, if they have details; else null.
    soot_sprite_detail *details;

} frame_layer;

// What one task packs.
typedef struct frame_chunk {
    pack_job job;
    sprite_group group;
    size_t first; // In its group.
    range depths;
} frame_chunk;

// An instance that has smoke or flames, or gives light.
typedef struct frame_effect {
    const instance *source;
    const frame_layer *layers;
    int layer_count;
    int light_budget, heat_budget, flow_budget; // Cells; 0 for no grid.

    cloud_grid light_grid, heat_grid;
    cloud_cell *light_cells, *heat_cells, *flow_cells;
    float *light_scratch;
    uint32_t *light_texels, *heat_texels, *flow_texels;
} frame_effect;

typedef struct frame_gas {
    const instance *source;
    gas_field field; // Only if the step keeps none.
} frame_gas;

typedef struct frame_plan {
    const soot_world *world;
    soot_view view;
    v3 right;
    float moment; // That is shown, as a share of the latest step.

    int layer_count, material_count, effect_count, hair_count, gas_count;
    size_t counts[GROUP_COUNT], billow_count; // The billows are those that are sorted.
    bool shares_materials; // There are too many for each instance to have its own.
    bool has_volumes;
    bool past_cache; // The finished plain sprites go straight to memory.

    frame_layer *layers;
    frame_effect *effects;
    soot_material *materials;
    soot_volume *volumes; // One for each frame_effect, as are the lights.
    soot_light *lights;
    soot_batch *batches;
    frame_hair *hairs;
    soot_hair_batch *hair_batches;
    frame_gas *gases;
    soot_gas_volume *gas_volumes;

    // The chunks of sorted plain sprites come first, in order. There is room for as many as pieces.
    pack_piece *pieces;
    frame_chunk *chunks;
    int piece_count, chunk_count, sorted_chunk_count;

    // Where each group's finished sprites start. Those of the first end where the second's start.
    soot_sprite *sprites[GROUP_COUNT];
    soot_sprite_detail *details[GROUP_COUNT];

    sprite_order order; // Of the sorted details.

    // Layers that are not billboards are packed as undrawn, and their forms are made from that.
    size_t most_formed[2]; // Sprites: sorted, and not.
    soot_rib *ribs;
    size_t rib_count, most_ribs;
    tied_item *ribbon_order;
    int longest_ribbon;

    // Sorted plain sprites are packed as the sort scatters them, which saves a copy.
    depth_sort plain_sort;
    float *plain_depths;
    soot_sprite *plain_scattered;
    float *cover; // Scratch for frame_cull(); null if there is too little to hide anything.
} frame_plan;

enum {
    COVER_SIDE = 96
};

// Counts what the world has to draw and shares out the arena. One with no memory only measures. The
// view may be null, as for survey_world().
void frame_lay_out(frame_plan *plan, const soot_world *world, const soot_view *view, arena *from);

// `layers` are the asset's own, or an instance's.
soot_material frame_describe_material(const asset *of, const layer *layers, int index);
void frame_fit_material(soot_material *made, const instance *to, const soot_world *world);

// Packs all but the sorted plain sprites, whose depths it finds; and then sorts and packs those.
void frame_pack(frame_plan *plan);
void frame_sort_plain(frame_plan *plan);

void frame_form_layer(frame_plan *plan, const frame_layer *from);

// The group that a layer is packed into.
static inline sprite_group frame_packed_group(const layer *of, const emitter *own) {
    return of->form != SOOT_BILLBOARD && own->group != LEFT_OUT ? UNDRAWN : own->group;
}

// Each of these works on one frame_effect, in this order. A small one has blobs in place of grids.
void frame_find_light(const frame_plan *plan, int index);
void frame_build_light_grid(const frame_plan *plan, int index);
void frame_build_heat_grid(const frame_plan *plan, int index);
void frame_adjust_sprites(const frame_plan *plan, int index);

// The mean flow of its flames, and with an `extent` to fit it to, a grid of the rest.
void frame_find_flow(const frame_plan *plan, int index, const cloud_extent *extent);

void frame_take_hair(frame_hair *made, const hair *source, const collider_set *colliders,
                     arena *from);
soot_hair_batch frame_build_hair(const frame_plan *plan, frame_hair *into);

soot_gas_volume frame_describe_gas(const frame_plan *plan, frame_gas *from);

// Of the `count` sorted sprites with details, drops those that cannot be seen. The rest end where
// they all did; returns how many there are.
size_t frame_cull(const frame_plan *plan, size_t count);

// The light that a sprite sends out, as radiance in its brightest channel.
float frame_radiance(const soot_material *material, const soot_sprite *sprite,
                     const soot_sprite_detail *detail);

// A paused instance stands at the end of its last step.
static inline float frame_moment_of(const frame_plan *plan, const instance *of) {
    return of->paused ? 1 : plan->moment;
}

static inline bool is_volume(const frame_layer *which) {
    return which->source->params->shading != SOOT_UNLIT;
}

static inline bool frame_is_untinted(const instance *of) {
    return of->tint.channel[0] == 1 && of->tint.channel[1] == 1 && of->tint.channel[2] == 1;
}

// To within a few percent.
static inline v3 linear_from_srgb(v3 level) {
    return v3_mul(v3_mul(level, level), v3_add_scaled(v3_all(0.73f), level, 0.27f));
}

static inline v3 sprite_color(const soot_sprite *sprite) {
    return linear_from_srgb(
        v3_scale((v3){sprite->color[0], sprite->color[1], sprite->color[2]}, 1 / 65535.0f));
}

static inline soot_grid grid_for_host(const cloud_grid *grid, const uint32_t *texels) {
    return (soot_grid){(const uint8_t *)texels, grid->cells[0], grid->cells[1],
                       grid->cells[2],          grid->corner,   grid->cell_size};
}

static inline float sprite_alpha(const soot_sprite *sprite) {
    return (float)sprite->color[3] / 65535;
}

// For the lists of numbers in sootlight.h, in an initialiser.
#define COPY_NUMBER(name) .name = params->name,

#endif
