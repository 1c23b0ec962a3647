// Lays gathered light over the host's picture, as shaders/render/compose.frag does.
#include "render/cpu/canvas.h"

enum {
    PATCH_SIDE = TILE_SIDE / 2 + 2
};

// The part of a layer at half the size that one of the canvas's tiles reads.
typedef struct coarse_patch {
    float light[PATCH_SIDE][PATCH_SIDE][4];
    float nearness[PATCH_SIDE][PATCH_SIDE];
} coarse_patch;

WIDE w3 share_left(const easel *self, w4 light) {
    const float near_black = 1e-3f;
    const w3 own = for_host(self, w3_add(w3_scale(light.rgb, 1.0f / w_max(light.a, w_all(1e-4f))),
                                         w3_of(w_all(near_black))));
    const w3 part = for_host(self, w3_add(light.rgb, w3_of(light.a * near_black)));
    const w3 taken = {part.x / own.x, part.y / own.y, part.z / own.z};
    return w3_sub(w3_of(w_all(1)), W3_EACH(w_saturate, taken));
}

void KERNEL(lay_rows)(const easel *self, const tile *where, const layer_tile *rows, bool is_light) {
    const pixel_canvas canvas = self->canvas;
    for (int y = 0; y < where->height; y++) {
        for (int x = 0; x < where->width; x += LANES) {
            const int at = y * TILE_SIDE + x;
            const wfloat through = w_load(rows->through + at);
            w4 light = {w3_load_planes(rows->color[0] + at, TILE_PIXELS), 1.0f - through};
            const wint shows = w_above(w3_largest(W3_EACH(w_abs, light.rgb)) + light.a, 0);
            if (!w_any(shows)) {
                continue;
            }
            w3 left = w3_of(through);
            if (is_light) {
                left = canvas.takes_light ? left : share_left(self, light);
                light.rgb = for_host(self, light.rgb);
            }
            const w4 before = canvas_load(&canvas, where->left + x, where->bottom + y);
            const w4 after = {w3_add(light.rgb, w3_mul(before.rgb, left)),
                              light.a + before.a * through};
            canvas_store(&canvas, where->left + x, where->bottom + y,
                         w4_select(shows, after, before));
        }
    }
}

void KERNEL(lay_tile)(const easel *self, const tile *where, const layer_tile *from, bool is_light) {
    layer_tile rows;
    for (int c = 0; c < 3; c++) {
        tile_to_rows(from->color[c], rows.color[c]);
    }
    tile_to_rows(from->through, rows.through);
    KERNEL(lay_rows)(self, where, &rows, is_light);
}

static float nearness_at(const easel *self, int x, int y) {
    const float farthest = self->list->shown.camera.is_reversed ? 0.0f : 1.0f;
    const pixel_canvas *canvas = &self->canvas;
    return canvas->depth
               ? fabsf(farthest - canvas->depth[(y * canvas->stride + x) * canvas->depth_samples])
               : 0;
}

static bool reads_any_light(const light_layer *layer, const tile *where) {
    bool found = false;
    for (int i = 0; i < 4; i++) {
        const int x = clampi(where->left / 2 - 1 + i % 2 * (PATCH_SIDE - 1), 0, layer->width - 1);
        const int y =
            clampi(where->bottom / 2 - 1 + i / 2 * (PATCH_SIDE - 1), 0, layer->height - 1);
        found |= layer->is_used[y / TILE_SIDE * tiles_along(layer->width) + x / TILE_SIDE];
    }
    return found;
}

// Returns how far apart its depths are.
static float read_patch(const easel *self, const tile *where, coarse_patch *patch) {
    const light_layer *layer = &self->layer;
    float least = 1, most = 0;
    for (int row = 0; row < PATCH_SIDE; row++) {
        const int y = clampi(where->bottom / 2 - 1 + row, 0, layer->height - 1);
        for (int column = 0; column < PATCH_SIDE; column++) {
            const int x = clampi(where->left / 2 - 1 + column, 0, layer->width - 1);
            const int index = y / TILE_SIDE * tiles_along(layer->width) + x / TILE_SIDE;
            const int at = tile_offset(x % TILE_SIDE, y % TILE_SIDE);
            const layer_tile *from = layer->is_used[index] ? &layer->tiles[index] : NULL;
            float *to = patch->light[row][column];
            for (int c = 0; c < 3; c++) {
                to[c] = from ? from->color[c][at] : 0;
            }
            to[3] = from ? from->through[at] : 1;
            const float nearness = patch->nearness[row][column] = nearness_at(self, 2 * x, 2 * y);
            least = minf(least, nearness);
            most = maxf(most, nearness);
        }
    }
    return most - least;
}

// Where the four coarse texels around a pixel lie at different depths, only the one most like it is
// used.
static void keep_edges(const easel *self, const tile *where, const coarse_patch *patch, int y,
                       float (*row)[4]) {
    for (int x = 0; x < where->width; x++) {
        const float own = nearness_at(self, where->left + x, where->bottom + y);
        float best = INFINITY, worst = 0;
        int likest = 0;
        for (int i = 0; i < 4; i++) {
            const float misfit =
                fabsf(patch->nearness[(y + 1) / 2 + i / 2][(x + 1) / 2 + i % 2] - own);
            likest = misfit < best ? i : likest;
            best = minf(best, misfit);
            worst = maxf(worst, misfit);
        }
        if (worst > 0.15f * own + 3e-3f) {
            memcpy(row[x], patch->light[(y + 1) / 2 + likest / 2][(x + 1) / 2 + likest % 2],
                   sizeof row[x]);
        }
    }
}

static void enlarge(const easel *self, const tile *where, layer_tile *rows) {
    coarse_patch patch;
    const bool has_edges = read_patch(self, where, &patch) > 3e-3f;
    for (int y = 0; y < where->height; y++) {
        const float *own = patch.light[y / 2 + 1][0], *other = patch.light[y / 2 + 2 * (y % 2)][0];
        float line[4 * PATCH_SIDE], row[TILE_SIDE][4];
        for (int i = 0; i < 4 * PATCH_SIDE; i++) {
            line[i] = lerp(own[i], other[i], 0.25f);
        }
        for (int x = 0; x < TILE_SIDE; x += 2) {
            for (int c = 0; c < 4; c++) {
                row[x][c] = lerp(line[2 * x + 4 + c], line[2 * x + c], 0.25f);
                row[x + 1][c] = lerp(line[2 * x + 4 + c], line[2 * x + 8 + c], 0.25f);
            }
        }
        if (has_edges) {
            keep_edges(self, where, &patch, y, row);
        }
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            const w4 light = w4_load(row[x]);
            w3_store_planes(rows->color[0] + y * TILE_SIDE + x, TILE_PIXELS, light.rgb);
            w_store(rows->through + y * TILE_SIDE + x, light.a);
        }
    }
}

typedef struct laying {
    const easel *shared;
    bool is_light;
} laying;

static void lay_one(void *job, const tile *where) {
    const laying *self = job;
    const light_layer *layer = &self->shared->layer;
    if (layer->shrinkage == 1 && layer->is_used[where->index]) {
        KERNEL(lay_tile)(self->shared, where, &layer->tiles[where->index], self->is_light);
    } else if (layer->shrinkage > 1 && reads_any_light(layer, where)) {
        layer_tile rows;
        enlarge(self->shared, where, &rows);
        KERNEL(lay_rows)(self->shared, where, &rows, self->is_light);
    }
}

void KERNEL(lay_layer)(const easel *self, bool is_light) {
    tiles_visit(&self->tasks, self->canvas.width, self->canvas.height, lay_one,
                &(laying){self, is_light});
}
