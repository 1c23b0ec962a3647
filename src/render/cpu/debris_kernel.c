// Particles that are solid meshes, as in shaders/render/debris.frag.
#include "raster/surfaces.h"
#include "render/cpu/canvas.h"
#include "render/cpu/placing.h"

enum {
    MOST_TRIANGLES = 1 << 19 // That are drawn at once.
};

typedef struct debris_tile {
    const easel *shared;
    layer_tile rows;
} debris_tile;

// From the texture and the erosion of a mesh that stands between ribs.
typedef struct wear {
    w3 tint, glow;
    wint is_there;
} wear;

static const material_texels *row_of(const easel *self, const solid *piece) {
    return &self->list->materials.rows[self->list->sprites.sprites[piece->owner].material];
}

static const soot_rib *ribs_of(const easel *self, size_t sprite) {
    return self->list->shown.frame.ribs + (size_t)self->list->sprites.details[sprite].rib;
}

static wear wear_of(const easel *self, const fragments *batch, int at, const surface_point *on) {
    const uint32_t index = batch->of->owner;
    const material_texels *row = row_of(self, batch->of);
    const float variant = (float)self->list->sprites.sprites[index].variant / 65536;
    const float age = self->list->sprites.details[index].age;
    w4 texel = {w3_of(w_all(1)), w_all(1)};
    if (row->textured > 0) {
        const texture *page = &self->stock.pages[(int)row->page];
        const int picture = (int)(variant * row->columns * row->rows), across = (int)row->columns;
        const int line = picture / across;
        const float width = row->place[2] / row->columns, height = row->place[3] / row->rows;
        const wfloat u = w_fraction(on->uv.x * row->tiles - row->scroll.x * age);
        const wfloat v = w_fraction(on->uv.y + row->scroll.y * age);
        const w2 along = w2_load_planes(batch->across + VERTEX_UV, at);
        const w2 upward = w2_load_planes(batch->upward + VERTEX_UV, at);
        texel =
            read_texture(page,
                         (w2){row->place[0] + ((float)(picture % across) + u) * width,
                              row->place[1] + ((float)line + v) * height},
                         footprint_in(page, (w2){along.x * (row->tiles * width), along.y * height},
                                      (w2){upward.x * (row->tiles * width), upward.y * height}));
    }
    const w3 cell = w3_add_scaled(w3_of(w_all(37 * variant)), on->own_point, w_all(4));
    const w2 left = dissolved(self, cell, w_all(ribs_of(self, index)->erosion), 0.08f);
    return (wear){w_to_linear(&self->air, texel.rgb),
                  w3_times((v3){EMBER}, row->erosion_edge * left.y),
                  ~(w_below(texel.a, 0.02f) | w_below(left.x, 0.5f))};
}

static void shade(void *user, const fragments *batch) {
    debris_tile *into = user;
    const easel *self = into->shared;
    const soot_sprite *sprite = &self->list->sprites.sprites[batch->of->owner];
    const material_texels *row = row_of(self, batch->of);
    const transform dual = solid_dual_axes(batch->of);
    const v3 tint = to_linear(self->air.decodes, color_of(sprite->color));
    const v3 own_glow = own_glow_of(self, row, sprite->temperature);

    surface_arrays lit;
    for (int at = 0; at < batch->count; at += LANES) {
        surface_point on = surface_at(batch, at, &dual, tint, &self->air);
        w3 glow = w3_all(own_glow);
        if (batch->of->has_pattern) {
            const wear worn = wear_of(self, batch, at, &on);
            on.albedo = w3_mul(on.albedo, worn.tint);
            glow = w3_add(glow, worn.glow);
        }
        surface_store(&lit, batch, at, &on, glow, w_zero());
    }
    float light[3][BATCH_STRIDE];
    soot_surfaces all = surfaces_in(lit.values[0], BATCH_STRIDE, SURFACE_FLOATS,
                                    round_up((size_t)batch->count, LANES), light);
    all.sunlit = NULL;
    all.gloss = self->list->has_detail ? all.gloss : NULL;
    all.mirrored_sky = v3_scale(self->list->shown.def.ambient_light, 2);
    all.temperature = sprite->temperature;
    all.emissivity = row->emissivity;
    KERNEL(light_surfaces)(self, &all, v3_all(0), false);

    for (int at = 0; at < batch->count; at += LANES) {
        w3_store_planes(light[0] + at, BATCH_STRIDE,
                        solid_for_host(self, w3_load_planes(light[0] + at, BATCH_STRIDE)));
    }
    for (int i = 0; i < batch->count; i++) {
        for (int c = 0; c < 3; c++) {
            into->rows.color[c][batch->pixel[i]] += batch->weight[i] * light[c][i];
        }
        into->rows.through[batch->pixel[i]] -= batch->weight[i];
    }
}

// It is cut away where its layer's texture is clear, and where it has dissolved.
static void cut(void *user, const fragments *batch, uint32_t *is_there) {
    const easel *self = ((const debris_tile *)user)->shared;
    const transform dual = solid_dual_axes(batch->of);
    for (int at = 0; at < batch->count; at += LANES) {
        const surface_point on = surface_at(batch, at, &dual, v3_all(1), &self->air);
        wi_store(is_there + at, wear_of(self, batch, at, &on).is_there);
    }
}

static void draw_tile(void *job, const tile *where) {
    const easel *self = job;
    if (where->item_count == 0) {
        return;
    }
    tile_samples seen;
    for (int sample = 0; sample < self->solids.samples; sample++) {
        canvas_read_depths(self, where, 1, sample, seen.depth[sample]);
    }
    debris_tile into = {.shared = self};
    for (int i = 0; i < TILE_PIXELS; i++) {
        into.rows.through[i] = 1;
    }
    KERNEL(solids_rasterize)(&self->solids, where, &seen, &(solid_shader){shade, cut, &into});
    KERNEL(lay_rows)(self, where, &into.rows, false);
    for (int sample = 0; sample < self->canvas.depth_samples; sample++) {
        canvas_write_depths(self, where, sample, seen.depth[sample]);
    }
}

// A solid cannot fade, so it shrinks.
static solid place_piece(const easel *self, const raster_mesh *mesh, size_t index) {
    const soot_sprite *sprite = &self->list->sprites.sprites[index];
    const material_texels *row = &self->list->materials.rows[sprite->material];
    const soot_rib *ribs = (soot_form)row->form != SOOT_BILLBOARD ? ribs_of(self, index) : NULL;
    const v3 eye = self->list->shown.camera.eye;
    const transform place = ribs ? place_between(ribs, eye) : place_tumbled(sprite, eye);
    const float scale = (float)(ribs ? ribs->color : sprite->color)[3] / 65535;
    const bool is_worn = ribs && (row->textured > 0 || ribs->erosion > 0);
    return (solid){.mesh = mesh,
                   .place = {v3_scale(place.x, scale), v3_scale(place.y, scale),
                             v3_scale(place.z, scale), place.origin},
                   .has_pattern = is_worn,
                   .has_holes = is_worn,
                   .owner = (uint32_t)index};
}

static bool draw_pieces(easel *self, const solid *pieces, size_t count) {
    return count == 0 ||
           KERNEL(solids_draw)(&self->solids, &self->tasks, self->list->shown.camera.to_clip,
                               pieces, count, draw_tile, self);
}

bool KERNEL(draw_debris)(easel *self) {
    const stream *routed = &self->list->sprites;
    solid *pieces = SCRATCH_ARRAY(&self->items, solid, MOST_TRIANGLES / CLUSTER_TRIANGLES);
    size_t count = 0, triangles = 0;
    bool ok = pieces != NULL;
    solid_pass_aim(&self->solids, easel_viewport(self),
                   self->list->has_detail ? MAX_SAMPLES : self->canvas.depth_samples);
    for (int material = 0; ok && material < routed->material_count; material++) {
        const sprite_run run = routed->materials[material].solids;
        const raster_mesh *mesh = cpu_supplies_mesh(&self->stock, routed->materials[material].mesh);
        for (size_t i = run.first; ok && i < run.first + run.count; i++) {
            pieces[count++] = place_piece(self, mesh, i);
            triangles += CLUSTER_TRIANGLES * (mesh->cluster_count + 1);
            if (triangles >= MOST_TRIANGLES) {
                ok = draw_pieces(self, pieces, count);
                count = triangles = 0;
            }
        }
    }
    return ok && draw_pieces(self, pieces, count);
}
