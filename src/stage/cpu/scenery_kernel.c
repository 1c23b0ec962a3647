// The objects and the sky, a tile at a time, as in shaders/stage/object.frag and sky.frag.
#include "stage/cpu/scenery.h"
#include "stage/stand_in.h"

enum {
    MOST_KEPT_TILES = 8192 // Those of a 4K screen, at about 50 KB each.
};

typedef struct lit_tile {
    const workshop *shared;
    kept_tile *kept; // Null unless it is to be kept.
    float rows[3][TILE_PIXELS];
} lit_tile;

// A kept tile has these, each before its pixels, weights and arrays, and then an empty one. After
// that come its depths and, if that one has `arrays`, its sky.
typedef struct kept_batch {
    uint32_t owner;
    int count, arrays;
} kept_batch;

void KERNEL(cast_props)(const workshop *self, v3 origin, const float matrix[16], depth_band into) {
    for (size_t i = 0; i < self->solid_count; i++) {
        const node *object = &self->picture->scene->nodes[self->solids[i].owner];
        if (casts_shadow(object)) {
            solid caster = self->solids[i];
            caster.place = place_of(object, origin, self->set.moment);
            const prop *own = &self->props[caster.owner];
            if (stand_in_will_do(own->coarse_cell,
                                 transform_bounds(&caster.place, object->shape.box), matrix,
                                 into.side)) {
                caster.mesh = &own->coarse;
            }
            KERNEL(solids_cast)(&caster, matrix, into);
        }
    }
}

static void keep(kept_tile *into, const void *bytes, size_t count) {
    if (into->is_whole && into->used + count > into->room.bytes) {
        scratch larger = {0};
        into->is_whole = scratch_fit(&larger, into->used + count + sizeof(surface_arrays)) != NULL;
        if (into->is_whole && into->used > 0) {
            memcpy(larger.memory, into->room.memory, into->used);
        }
        scratch_free(&into->room);
        into->room = larger;
    }
    if (into->is_whole) {
        memcpy((char *)into->room.memory + into->used, bytes, count);
        into->used += count;
    }
}

static void add_lit(lit_tile *into, kept_batch batch, const uint32_t *pixels, const float *weights,
                    const float *values, size_t stride) {
    const workshop *self = into->shared;
    const node *object = &self->picture->scene->nodes[batch.owner];
    const object_params *params = object->source->values;
    float light[3][BATCH_STRIDE];
    soot_surfaces all =
        surfaces_in(values, stride, batch.arrays, round_up((size_t)batch.count, LANES), light);
    all.gloss = surface_shines(surface_of(object), self->set.level.detail) ? all.gloss : NULL;
    all.mirrored_sky = v3_add(self->set.block.horizon_color, self->set.block.zenith_color);
    all.temperature = maxf(params->temperature, 0);
    all.emissivity = params->emissivity;
    soot_render_light(self->effects.renderer, &all);

    // Most come as whole rows of groups.
    for (int i = 0; i < batch.count;) {
        const uint32_t at = pixels[i];
        if (i + GROUP_WIDTH <= batch.count && at % GROUP_WIDTH == 0 && pixels[i + 1] == at + 1 &&
            pixels[i + 2] == at + 2 && pixels[i + 3] == at + 3) {
            for (int c = 0; c < 3; c++) {
                float sums[GROUP_WIDTH];
                for (int k = 0; k < GROUP_WIDTH; k++) {
                    sums[k] = (into->rows[c] + at)[k] + weights[i + k] * light[c][i + k];
                }
                memcpy(into->rows[c] + at, sums, sizeof sums);
            }
            i += GROUP_WIDTH;
        } else {
            for (int c = 0; c < 3; c++) {
                into->rows[c][at] += weights[i] * light[c][i];
            }
            i++;
        }
    }
}

// The last arrays are seldom needed, and cost time to keep and to read.
static int arrays_needed(const workshop *self, const fragments *batch) {
    bool glows = false;
    for (int i = 0; i < batch->count; i += LANES) {
        glows |= w_any(w_above(w_load(batch->values[VERTEX_EMISSION] + i), 0) &
                       w_first_lanes(batch->count - i));
    }
    const bool shines = surface_shines(surface_of(&self->picture->scene->nodes[batch->of->owner]),
                                       self->set.level.detail);
    return self->air.is_thermal ? SURFACE_FLOATS
           : glows              ? SURFACE_WARMTH
           : shines             ? SURFACE_GLOW
                                : SURFACE_GLOSS;
}

static void shade(void *user, const fragments *batch) {
    lit_tile *into = user;
    surface_arrays made;
    KERNEL(make_surfaces)(into->shared, batch, &made);
    const kept_batch header = {batch->of->owner, batch->count, arrays_needed(into->shared, batch)};
    add_lit(into, header, batch->pixel, batch->weight, made.values[0], BATCH_STRIDE);
    if (into->kept) {
        const size_t bytes = sizeof(float) * round_up((size_t)batch->count, LANES);
        keep(into->kept, &header, sizeof header);
        keep(into->kept, batch->pixel, bytes);
        keep(into->kept, batch->weight, bytes);
        for (int i = 0; i < header.arrays; i++) {
            keep(into->kept, made.values[i], bytes);
        }
    }
}

// `sky` may be null.
static void write_tile(const lit_tile *from, const tile *where, const float *depths,
                       const float *sky) {
    const workshop *self = from->shared;
    const size_t samples = (size_t)self->depth_samples;
    const wfloat alpha = w_all(shows_effects_alone(self->picture) ? 0.0f : 1.0f);
    for (int y = 0; y < where->height; y++) {
        const size_t first =
            (size_t)(where->bottom + y) * (size_t)self->set.stride + (size_t)where->left;
        memcpy(self->depth + first * samples, depths + (size_t)y * TILE_SIDE * samples,
               sizeof(float[TILE_SIDE]) * samples);
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            w3 light = w3_load_planes(from->rows[0] + y * TILE_SIDE + x, TILE_PIXELS);
            light =
                sky ? w3_add(light, w3_load_planes(sky + y * TILE_SIDE + x, TILE_PIXELS)) : light;
            w4_store(self->light[first + (size_t)x], (w4){light, alpha});
        }
    }
}

// Returns whether any of the sky shows.
static bool find_open(const tile_samples *seen, int samples, float *rows) {
    float open[TILE_PIXELS];
    wint any = wi_all(0);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        wfloat sum = w_zero();
        for (int sample = 0; sample < samples; sample++) {
            sum += w_where(wi_equal(wi_load(seen->owner[sample] + at), wi_all(0)),
                           w_all(1 / (float)samples));
        }
        any |= w_above(sum, 0);
        w_store(open + at, sum);
    }
    tile_to_rows(open, rows);
    return w_any(any);
}

// Row by row, with each pixel's samples together.
static void arrange_depths(const workshop *self, const tile_samples *seen, float *depths) {
    float rows[MAX_SAMPLES][TILE_PIXELS];
    for (int sample = 0; sample < self->depth_samples; sample++) {
        tile_to_rows(seen->depth[sample], self->depth_samples > 1 ? rows[sample] : depths);
    }
    for (int at = 0; self->depth_samples > 1 && at < TILE_PIXELS; at += LANES) {
        w4_store(depths + MAX_SAMPLES * at,
                 (w4){w3_load_planes(rows[0] + at, TILE_PIXELS), w_load(rows[3] + at)});
    }
}

static void draw_tile(void *job, const tile *where) {
    const workshop *self = job;
    const int samples = where->item_count > 0 ? self->pass.samples : self->depth_samples;
    lit_tile into = {.shared = self,
                     .kept = self->keeps == KEEP_ANEW ? &self->kept[where->index] : NULL};
    if (into.kept) {
        *into.kept = (kept_tile){.room = into.kept->room, .is_whole = true};
    }
    tile_samples seen;
    for (int sample = 0; sample < samples; sample++) {
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            w_store(seen.depth[sample] + at, w_all(1));
        }
    }
    KERNEL(solids_rasterize)
    (&self->pass, where, &seen, &(solid_shader){.shade = shade, .user = &into});

    float open[TILE_PIXELS], depths[MAX_SAMPLES * TILE_PIXELS], sky[3][TILE_PIXELS];
    const bool has_sky = !shows_effects_alone(self->picture) && find_open(&seen, samples, open);
    arrange_depths(self, &seen, depths);
    if (has_sky) {
        KERNEL(paint_sky)(self, where, open, sky);
    }
    write_tile(&into, where, depths, has_sky ? sky[0] : NULL);
    if (into.kept) {
        keep(into.kept, &(kept_batch){.arrays = has_sky}, sizeof(kept_batch));
        keep(into.kept, depths, sizeof(float[TILE_PIXELS]) * (size_t)self->depth_samples);
        keep(into.kept, sky, has_sky ? sizeof sky : 0);
    }
}

static void relight_tile(void *job, const tile *where) {
    const workshop *self = job;
    lit_tile into = {.shared = self};
    const kept_batch *batch = self->kept[where->index].room.memory;
    memory_prefetch(batch,
                    batch->count > 0 ? sizeof(float[SURFACE_GLOSS + 2][BATCH_FRAGMENTS]) : 0);
    while (batch->count > 0) {
        const size_t stride = round_up((size_t)batch->count, LANES);
        const uint32_t *pixels = (const uint32_t *)(batch + 1);
        const float *weights = (const float *)(pixels + stride), *values = weights + stride;
        memory_prefetch_later(values + stride * (size_t)batch->arrays,
                              sizeof(float[SURFACE_GLOSS + 2][BATCH_FRAGMENTS]));
        add_lit(&into, *batch, pixels, weights, values, stride);
        batch = (const kept_batch *)(values + stride * (size_t)batch->arrays);
    }
    const float *depths = (const float *)(batch + 1);
    write_tile(&into, where, depths,
               batch->arrays ? depths + TILE_PIXELS * self->depth_samples : NULL);
}

static keeping choose_keeping(workshop *self) {
    const int tiles = tiles_along(self->set.width) * tiles_along(self->set.height);
    const uint64_t key = self->set.view_key + (uint64_t)self->depth_samples;
    const bool is_same = self->view_key == key;
    self->view_key = key;
    if (!is_same || shows_effects_alone(self->picture) || tiles > MOST_KEPT_TILES) {
        return KEEP_NOTHING;
    }
    if (self->keeps != KEEP_NOTHING) {
        bool is_whole = true;
        for (int i = 0; i < tiles; i++) {
            is_whole &= self->kept[i].is_whole;
        }
        return is_whole ? KEEP_USING : KEEP_NOTHING;
    }
    kept_tile *kept =
        memory_reserve(&(allocator){0}, self->kept, sizeof *kept, &self->kept_capacity, tiles);
    self->kept = kept ? kept : self->kept;
    return kept ? KEEP_ANEW : KEEP_NOTHING;
}

bool KERNEL(draw_scenery)(workshop *self) {
    const setting *set = &self->set;
    self->keeps = choose_keeping(self);
    if (self->keeps == KEEP_USING) {
        tiles_visit(&self->tasks, set->width, set->height, relight_tile, self);
        return true;
    }
    solid_pass_aim(&self->pass, viewport_of(set->view_projection, set->width, set->height, false),
                   set->level.samples);
    const bool ok = KERNEL(solids_draw)(
        &self->pass, &self->tasks, set->view_projection, self->solids,
        shows_effects_alone(self->picture) ? 0 : self->solid_count, draw_tile, self);
    self->keeps = ok ? self->keeps : KEEP_NOTHING;
    return ok;
}
