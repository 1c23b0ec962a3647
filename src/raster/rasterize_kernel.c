// One tile of solids: which triangle each sample sees, and the fragments that come of that.
#include "raster/coverage.h"
#include "raster/solids.h"

typedef struct gatherer {
    tile_samples *seen;
    float nearest;
    const solid_shader *shader;
    fragments batch;
    float x[BATCH_STRIDE], y[BATCH_STRIDE]; // The middle of the samples that each covers.
    int interpolated;                       // So many of the batch have their values.
} gatherer;

// Users' meshes are seen from either side, and wound either way.
static float side_toward_eye(const solid *of, const float *const corners[3]) {
    v3 points[3], normal = {0};
    for (int i = 0; i < 3; i++) {
        const float *own = corners[i] + VERTEX_NORMAL;
        memcpy(&points[i], corners[i] + VERTEX_POSITION, sizeof(v3));
        normal = v3_add(normal, (v3){own[0], own[1], own[2]});
    }
    const v3 flat = v3_cross(v3_sub(points[1], points[0]), v3_sub(points[2], points[0]));
    const transform dual = solid_dual_axes(of);
    const float facing =
        v3_dot(transform_point(&of->place, points[0]), transform_direction(&dual, flat));
    return (v3_dot(normal, flat) > 0) == (facing > 0) ? -1.0f : 1.0f;
}

// For the fragments that were added last, which are all of one triangle.
static void interpolate(gatherer *self, const solid_triangle *from, const local_triangle *shape) {
    fragments *batch = &self->batch;
    if (self->interpolated == batch->count) {
        return;
    }
    const raster_mesh *mesh = from->of->mesh;
    const uint32_t *indices = mesh->indices + from->first_index;
    const float *const corners[3] = {mesh->vertices[indices[0]], mesh->vertices[indices[1]],
                                     mesh->vertices[indices[2]]};
    const float side = side_toward_eye(from->of, corners);
    const bool has_slopes = batch->picture || from->of->has_pattern;

    for (int i = self->interpolated; i < batch->count; i += LANES) {
        const shares share =
            shares_of(shape, weights_at(shape, (w2){w_load(self->x + i), w_load(self->y + i)}));
        for (int k = 0; k < VERTEX_FLOATS; k++) {
            const bool is_normal = k >= VERTEX_NORMAL && k < VERTEX_COLOR;
            const wfloat value = blend_corners(corners, k, share.here);
            w_store(batch->values[k] + i, is_normal ? side * value : value);
        }
        for (int k = 0; has_slopes && k < SLOPED_FLOATS; k++) {
            const float second = corners[1][k] - corners[0][k],
                        third = corners[2][k] - corners[0][k];
            w_store(batch->across[k] + i, share.across.y * second + share.across.z * third);
            w_store(batch->upward[k] + i, share.upward.y * second + share.upward.z * third);
        }
    }
    self->interpolated = batch->count;
}

static void flush(gatherer *self) {
    if (self->batch.count > 0) {
        self->shader->shade(self->shader->user, &self->batch);
    }
    self->interpolated = self->batch.count = 0;
}

WIDE void add_fragments(gatherer *self, int at, uint32_t owner, int samples) {
    fragments *batch = &self->batch;
    wint owned[MAX_SAMPLES], any = wi_all(0), every = wi_all(~0U);
    for (int sample = 0; sample < samples; sample++) {
        owned[sample] = wi_equal(wi_load(self->seen->owner[sample] + at), wi_all(owner));
        any |= owned[sample];
        every &= owned[sample];
    }
    if (!w_any(any)) {
        return;
    }
    w2 place = w_in_tile(at);
    const wint pixel = w_truncate(place.y) * (uint32_t)TILE_SIDE + w_truncate(place.x);
    if (w_every(every)) {
        w_store(self->x + batch->count, place.x);
        w_store(self->y + batch->count, place.y);
        w_store(batch->weight + batch->count, w_all(1));
        wi_store(batch->pixel + batch->count, pixel);
        batch->count += LANES;
        return;
    }

    w3 sum = w3_of(w_zero());
    for (int sample = 0; sample < samples; sample++) {
        const float *offset = sample_offsets[sample];
        sum = w3_plus(sum, samples > 1 ? (v3){offset[0], offset[1], 1} : (v3){0, 0, 1},
                      w_where(owned[sample], w_all(1)));
    }
    const wfloat per_count = 1.0f / w_max(sum.z, w_all(1));
    place = (w2){place.x + sum.x * per_count, place.y + sum.y * per_count};
    for (uint32_t rest = w_mask_bits(any); rest; rest &= rest - 1, batch->count++) {
        const int lane = __builtin_ctz(rest);
        self->x[batch->count] = w_lane(place.x, lane);
        self->y[batch->count] = w_lane(place.y, lane);
        batch->weight[batch->count] = w_lane(sum.z, lane) / (float)samples;
        batch->pixel[batch->count] = wi_lane(pixel, lane);
    }
}

static const texture *picture_of(const solid_triangle *from) {
    const texture *picture = &from->of->mesh->textures[from->within->part];
    return picture->texels ? picture : NULL;
}

// The batch is not yet in use, and lends its room.
static wint outside_holes(gatherer *self, const solid_triangle *from, const local_triangle *shape,
                          w2 middle) {
    uint32_t is_there[LANES];
    self->batch.of = from->of;
    self->batch.picture = picture_of(from);
    self->batch.count = LANES;
    w_store(self->x, middle.x);
    w_store(self->y, middle.y);
    interpolate(self, from, shape);
    self->shader->cut(self->shader->user, &self->batch, is_there);
    self->interpolated = self->batch.count = 0;
    return wi_load(is_there);
}

WIDE void claim_samples(gatherer *self, const solid_triangle *from, const local_triangle *shape,
                        pixel_box box, uint32_t owner, int samples) {
    tile_samples *seen = self->seen;
    const bool has_holes = from->of->has_holes;
    float shifts[MAX_SAMPLES][4];
    for (int sample = 0; sample < samples; sample++) {
        for (int i = 0; i < 4; i++) {
            const float *offset = sample_offsets[sample];
            shifts[sample][i] =
                samples > 1 ? offset[0] * shape->across[i] + offset[1] * shape->upward[i] : 0;
        }
    }
    EACH_IN_BOX(at, box) {
        const w2 middle = w_in_tile(at);
        const w3 weights = weights_at(shape, middle);
        const wfloat middle_depth = plane_at(shape, DEPTH_PLANE, middle);
        const wint is_there = has_holes ? outside_holes(self, from, shape, middle) : wi_all(~0U);
        for (int sample = 0; sample < samples; sample++) {
            const float *shift = shifts[sample];
            const w3 own = w3_add(weights, w3_all((v3){shift[0], shift[1], shift[2]}));
            const wfloat depth = middle_depth + shift[DEPTH_PLANE];
            const wfloat before = w_load(seen->depth[sample] + at);
            const wint wins = is_there & is_inside(shape, own) &
                              ~(w_less(before, depth) | w_below(depth, self->nearest));
            w_store(seen->depth[sample] + at, w_select(wins, depth, before));
            wi_store(seen->owner[sample] + at,
                     (wins & owner) | (~wins & wi_load(seen->owner[sample] + at)));
        }
    }
}

WIDE void gather_triangle(gatherer *self, const solid_triangle *from, const local_triangle *shape,
                          pixel_box box, uint32_t owner, int samples) {
    fragments *batch = &self->batch;
    const texture *picture = picture_of(from);
    if (batch->of != from->of || batch->picture != picture) {
        flush(self);
        batch->of = from->of;
        batch->picture = picture;
    }
    EACH_IN_BOX(at, box) {
        add_fragments(self, at, owner, samples);
        if (batch->count >= BATCH_FRAGMENTS) {
            interpolate(self, from, shape);
            flush(self);
        }
    }
    interpolate(self, from, shape);
}

WIDE void rasterize(gatherer *self, const solid_pass *pass, const tile *where, int samples) {
    const solid_triangle *triangles = pass->triangles.memory;
    const pixel_box *boxes = pass->boxes.memory;
    for (int is_gathering = 0; is_gathering < 2; is_gathering++) {
        for (size_t i = 0; i < where->item_count; i++) {
            const uint32_t index = where->items[i];
            const pixel_box box = box_in_tile(boxes[index], where);
            local_triangle shape;
            if (!triangle_near(&shape, &triangles[index].shape, where->left, where->bottom,
                               TILE_SIDE)) {
                continue;
            }
            if (is_gathering) {
                gather_triangle(self, &triangles[index], &shape, box, index + 1, samples);
            } else {
                claim_samples(self, &triangles[index], &shape, box, index + 1, samples);
            }
        }
    }
    flush(self);
}

void KERNEL(solids_rasterize)(const solid_pass *pass, const tile *where, tile_samples *seen,
                              const solid_shader *shader) {
    memset(seen->owner, 0, sizeof seen->owner[0] * (size_t)pass->samples);
    if (where->item_count == 0) {
        return;
    }
    gatherer self = {.seen = seen, .nearest = pass->view.nearest, .shader = shader};
    if (pass->samples > 1) {
        rasterize(&self, pass, where, MAX_SAMPLES);
    } else {
        rasterize(&self, pass, where, 1);
    }
}
