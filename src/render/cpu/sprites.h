// What the files that draw sprites share. Each sprite is first set up as items with boxes, as a
// vertex shader would. Then each tile draws its items from the front, and skips what is hidden.
#ifndef RENDER_CPU_SPRITES_H
#define RENDER_CPU_SPRITES_H

#include "render/cpu/lights.h"

// What a material's sprites have in common, beyond its row.
typedef struct sprite_look {
    const material_texels *row;
    const texture *page;
    soot_shading shading; // It may be SOOT_RIBBED.
    bool is_plain;        // One read of its sheet gives its picture, in a view of light.
    bool is_white;
    float half_cell[2]; // Of one picture, as shares of the page.
    float recoloring;
} sprite_look;

// A quad that faces the eye. Its `corner` runs from -1 to 1 both ways.
typedef struct billboard {
    float x, y;         // Its middle, in pixels.
    float to_corner[4]; // The corner's x for a pixel to the right and upward; then its y.
    float depth, per_softness;
    float tint[4]; // Linear colour times brightness; alpha.
    union {
        float cell[2]; // The middle of its picture on the page.
        uint32_t body; // Of smoke or a flame.
    };
    uint32_t sprite;
    uint16_t material, level;
} billboard;

// One triangle of a ribbed sprite.
typedef struct sprite_triangle {
    const texture *picture; // Of a mesh's part, or null.
    uint32_t corners[3];
    bool is_of_mesh;
} sprite_triangle;

// The last two fields of a billboard hold for both.
typedef union sprite_item {
    billboard quad;
    sprite_triangle part;
} sprite_item;

_Static_assert(sizeof(sprite_item) == 16 * sizeof(float), "it is written as sixteen words");

// The floats of a ribbed sprite's vertex, as shaders/render/sprite.glsl has them.
enum {
    RIB_PROJECTED = 0,
    RIB_POINT = 4,
    RIB_TINT = 7,
    RIB_PLACE = 11,
    RIB_FACING = 15,
    RIB_BENDING = 18,
    RIB_OWN_LIGHT = RIB_BENDING, // No pass needs both.
    RIB_PER_SOFTNESS = 22,
    RIB_FLOATS
};

enum {
    OUTLINE_CORNERS = 8
};

// Four values that are known at the vertices of a strip of triangles, as a function of the corner:
// a plane, which kinks at each edge between two of them.
typedef struct strip_field {
    float plane[3][4]; // For the corner's x, its y, and 1.
    float edges[OUTLINE_CORNERS - 3][3], kinks[OUTLINE_CORNERS - 3][4];
    int kink_count;
} strip_field;

// What smoke or a flame needs beyond its billboard.
typedef struct sprite_body {
    v3 centre, spans[2];     // From the eye; to where the corner's x and y are 1.
    float used[4], diagonal; // Its outline: low x and y, high, and the most that |x| + |y| can be.
    float radius, thickness, erosion, kelvin, fuel, age, haze;
    const struct volume_grids *grids; // Null if it has a blob.
    strip_field field; // Smoke: the light in its blob. Flame: the noise's travel, and its warp.
    union {
        struct {
            float frame, axes[4], sun[2], sky[2], fire[2]; // The last three lie across the billow.
            int wisp, level;
            v3 ambient;
        } smoke;
        struct {
            v3 cell, cell_spans[2], shifts[2], heading;
            float phases[2], weights[2];
        } flame;
    };
} sprite_body;

typedef struct volume_grids {
    placed_grid light, heat, flow;
    bool has_heat;
} volume_grids;

typedef struct sprite_pass {
    const easel *shared;
    viewport view; // Of the layer.
    bool bends;    // It gathers how far refracting sprites move the view, in place of their light.
    const sprite_look *looks;
    const volume_grids *grids;
    sprite_item *items;
    pixel_box *boxes;
    sprite_body *bodies;
    float (*vertices)[RIB_FLOATS];
} sprite_pass;

// Consecutive sprites of one batch, and where their results go. Those are in the reverse order.
typedef struct sprite_job {
    const stream_batch *batch;
    size_t last;
    int count;
    size_t first_item, first_body, first_vertex;
} sprite_job;

typedef struct sprite_tile {
    const sprite_pass *pass;
    const tile *where;
    layer_tile *light;
    float stage[TILE_PIXELS]; // How far off the host's solids are.
} sprite_tile;

// The offsets of the groups in which a billboard can be seen.
typedef struct live_list {
    uint16_t groups[TILE_PIXELS / GROUP_PIXELS];
    int count;
} live_list;

enum {
    GROUP_VECTORS = GROUP_PIXELS / LANES
};

// The offset of one of the vectors of some groups.
static inline int vector_in(const uint16_t *groups, int number) {
    return groups[number / GROUP_VECTORS] + number % GROUP_VECTORS * LANES;
}

// Where a sheet is read, and how that and the point change to the right and upward.
typedef struct sheet_place {
    w2 within, across, upward; // From the top left of its picture, as shares of the page.
    w3 point, point_across, point_upward;
    float variant;
} sheet_place;

typedef struct sheet_texel {
    w4 color; // Linear, with straight alpha.
    w3 glow;
} sheet_texel;

// What the passes other than the picture want of a sprite.
typedef struct sprite_values {
    wfloat alpha, sunlit;
    w3 emitted, normal;
} sprite_values;

// The first fills as many items as the job has sprites, rounded up to MAX_LANES.
void KERNEL(set_up_billboards)(const sprite_pass *pass, const sprite_job *job);
void KERNEL(set_up_bodies)(const sprite_pass *pass, const sprite_job *job);
void KERNEL(set_up_ribbed)(const sprite_pass *pass, const sprite_job *job);

// The box is within the tile.
void KERNEL(draw_unlit)(const sprite_tile *into, const billboard *quad, pixel_box box);
void KERNEL(draw_smoke)(const sprite_tile *into, const billboard *quad, pixel_box box);
void KERNEL(draw_flame)(const sprite_tile *into, const billboard *quad, pixel_box box);
void KERNEL(draw_ribbed)(const sprite_tile *into, const sprite_item *item, pixel_box box);
void KERNEL(draw_fog)(const sprite_tile *into, int volume);

sheet_texel KERNEL(read_sheet)(const easel *self, const sprite_look *look,
                               const sheet_place *place);
sheet_texel KERNEL(read_billboard)(const sprite_tile *into, const billboard *quad, w2 corner);

// `light` is what a picture gets.
w4 KERNEL(for_pass)(const easel *self, uint32_t sprite, w4 light, const sprite_values *values);

// The light of a texel of an unlit sprite. `tint` has its alpha, and `added` is light of its own.
w4 KERNEL(finish_unlit)(const easel *self, uint32_t sprite, w3 texel, w4 tint, w3 added,
                        v3 own_light);

// The part of an unlit sprite's colour that it does not reflect.
static inline v3 own_light_of(const easel *self, const material_texels *row, v3 albedo,
                              float kelvin) {
    return v3_add_scaled(own_glow_of(self, row, kelvin), albedo,
                         row->brightness * (1 - row->covers));
}

WIDE w3 unlit_tint(const easel *self, w3 color, wfloat kelvin, wfloat emissivity, wfloat covers,
                   wfloat haze) {
    const w3 far = w3_all(self->air.haze_color);
    if (!self->air.is_thermal) {
        return w3_lerp(color, w3_scale(far, covers), haze);
    }
    const w3 over_air =
        w3_sub(w3_lerp(w_thermal(&self->air, kelvin, w_zero(), emissivity), far, haze),
               w3_of(1.0f - covers));
    return W3_EACH(w_positive, over_air);
}

// The particle's colour, with some of the texture's own white left in.
WIDE w3 fused_tint(const material_texels *row, w3 tint) {
    return w3_lerp(w3_of(w3_largest(tint)), tint, w_all(row->fusion_color));
}

// A billboard's corner, from a place in a tile.
typedef struct corner_map {
    float x[3], y[3];
} corner_map;

static inline corner_map corner_map_in(const billboard *quad, const tile *where) {
    const float x = (float)where->left - quad->x, y = (float)where->bottom - quad->y;
    const float *to = quad->to_corner;
    return (corner_map){{to[0], to[1], x * to[0] + y * to[1]},
                        {to[2], to[3], x * to[2] + y * to[3]}};
}

WIDE w2 corner_of(const corner_map *map, w2 at) {
    return (w2){at.x * map->x[0] + (at.y * map->x[1] + map->x[2]),
                at.x * map->y[0] + (at.y * map->y[1] + map->y[2])};
}

WIDE w2 corner_at(const corner_map *map, int offset) {
    return corner_of(map, w_in_tile(offset));
}

WIDE wint is_in_quad(w2 corner, const float used[4]) {
    return w_above(corner.x, used[0]) & w_above(corner.y, used[1]) & w_below(corner.x, used[2]) &
           w_below(corner.y, used[3]);
}

WIDE wint is_in_body(w2 corner, const sprite_body *body) {
    return is_in_quad(corner, body->used) &
           w_below(w_abs(corner.x) + w_abs(corner.y), body->diagonal);
}

WIDE wint is_in_sight(const sprite_tile *into, int at, float depth) {
    return w_above(w_load(into->light->through + at), 0) & w_above(w_load(into->stage + at), depth);
}

// 0 where the sprite is behind the host's solids, rising to 1 a little way in front of them.
WIDE wfloat soft_share(const sprite_tile *into, int at, const billboard *quad) {
    return w_saturate((w_load(into->stage + at) - quad->depth) * quad->per_softness);
}

// Listing them first leaves the long loop that shades them with no branch to guess.
WIDE void list_live(live_list *live, const sprite_tile *into, const billboard *quad,
                    const sprite_body *body, const corner_map *map, pixel_box box) {
    int count = 0;
    wint any = wi_all(0);
    EACH_IN_BOX(at, box) {
        any = at & (GROUP_PIXELS - LANES) ? any : wi_all(0);
        any |= is_in_body(corner_at(map, at), body) & is_in_sight(into, at, quad->depth);
        if (!((at + LANES) & (GROUP_PIXELS - LANES))) {
            live->groups[count] = (uint16_t)(at & -GROUP_PIXELS);
            count += w_any(any);
        }
    }
    live->count = count;
}

WIDE w3 across_body(v3 middle, const v3 spans[2], w2 corner) {
    return w3_plus(w3_plus(w3_all(middle), spans[0], corner.x), spans[1], corner.y);
}

WIDE w4 w4_all(const float values[4]) {
    return (w4){{w_all(values[0]), w_all(values[1]), w_all(values[2])}, w_all(values[3])};
}

WIDE w4 field_at(const strip_field *field, w2 corner) {
    w4 sum =
        w4_add_scaled(w4_add_scaled(w4_all(field->plane[2]), w4_all(field->plane[0]), corner.x),
                      w4_all(field->plane[1]), corner.y);
    for (int i = 0; i < field->kink_count; i++) {
        const float *edge = field->edges[i];
        sum = w4_add_scaled(sum, w4_all(field->kinks[i]),
                            w_positive(corner.x * edge[0] + corner.y * edge[1] + edge[2]));
    }
    return sum;
}

WIDE w3 place_in_blob(const material_texels *row, w3 point) {
    const transform axes = {row->blob[0].axis,
                            row->blob[1].axis,
                            row->blob[2].axis,
                            {row->blob[0].centre, row->blob[1].centre, row->blob[2].centre}};
    return w3_to_local(&axes, point);
}

// Lamps may be on any side, so they are kept out of a light grid's cell only by the smoke close by.
WIDE wfloat lamps_in_smoke(w4 cell) {
    return w_max(cell.rgb.y, 0.8f / (1.0f + 14.0f * cell.a * cell.a));
}

// Passes of their own. They are false if out of memory.
bool KERNEL(draw_refraction)(easel *self);
bool KERNEL(draw_shimmer)(easel *self);
bool KERNEL(draw_front)(easel *self, const soot_gas_volume *volume);

#endif
