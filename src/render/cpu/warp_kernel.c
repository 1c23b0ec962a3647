// All that moves is read before any of it is written. Hot air and refracting sprites are here too.
#include "render/cpu/sprites.h"
#include "render/cpu/warp.h"

typedef struct moved_tile {
    float color[TILE_PIXELS][4];
    bool has_moved[TILE_PIXELS / LANES];
} moved_tile;

typedef struct warping {
    const easel *shared;
    const warp *how;
    moved_tile *tiles;
} warping;

WIDE w4 fetch(const pixel_canvas *canvas, wint index) {
    return canvas->format == SOOT_PIXELS_FLOAT
               ? w4_gather(canvas->color, index << 2)
               : w4_from_pixels(canvas, wi_gather(canvas->color, index));
}

WIDE w4 read_picture(const pixel_canvas *canvas, w2 at) {
    const w2 place = {w_clamp(at.x - 0.5f, 0, (float)canvas->width - 1),
                      w_clamp(at.y - 0.5f, 0, (float)canvas->height - 1)};
    const wint index = canvas_index(canvas, place);
    const wint right = w_below(place.x, (float)canvas->width - 1) & 1U;
    const wint above =
        index + (w_below(place.y, (float)canvas->height - 1) & (uint32_t)canvas->stride);
    const wfloat across = place.x - w_whole(place.x);
    return w4_lerp(w4_lerp(fetch(canvas, index), fetch(canvas, index + right), across),
                   w4_lerp(fetch(canvas, above), fetch(canvas, above + right), across),
                   place.y - w_whole(place.y));
}

static void read_tile(void *job, const tile *where) {
    const warping *self = job;
    const pixel_canvas canvas = self->shared->canvas;
    const pixel_box box = box_in_tile(self->how->box, where);
    moved_tile *moved = &self->tiles[where->index];
    for (int y = box.bottom; !box_is_empty(box) && y < box.top; y++) {
        warped found[TILE_SIDE / LANES];
        for (int x = 0; x < where->width; x += LANES) {
            const w2 pixel = {w_lane_numbers() + ((float)(where->left + x) + 0.5f),
                              w_all((float)(where->bottom + y) + 0.5f)};
            found[x / LANES] = self->how->find(self->shared, self->how->job, pixel);
        }
        for (int x = 0; x < where->width; x += LANES) {
            const warped *each = &found[x / LANES];
            const int at = y * TILE_SIDE + x;
            moved->has_moved[at / LANES] = w_any(each->moves);
            if (moved->has_moved[at / LANES]) {
                const w2 from = {
                    w_select(each->moves, each->at.x,
                             w_lane_numbers() + ((float)(where->left + x) + 0.5f)),
                    w_select(each->moves, each->at.y, w_all((float)(where->bottom + y) + 0.5f))};
                const w4 color = read_picture(&canvas, from);
                w4_store(moved->color[at],
                         (w4){w3_scale(color.rgb, w_select(each->moves, each->gain, w_all(1))),
                              color.a});
            }
        }
    }
}

static void write_tile(void *job, const tile *where) {
    const warping *self = job;
    const pixel_canvas canvas = self->shared->canvas;
    const pixel_box box = box_in_tile(self->how->box, where);
    const moved_tile *moved = &self->tiles[where->index];
    for (int y = box.bottom; !box_is_empty(box) && y < box.top; y++) {
        for (int x = 0; x < where->width; x += LANES) {
            if (moved->has_moved[(y * TILE_SIDE + x) / LANES]) {
                canvas_store(&canvas, where->left + x, where->bottom + y,
                             w4_load(moved->color[y * TILE_SIDE + x]));
            }
        }
    }
}

bool KERNEL(warp_picture)(easel *self, const warp *how) {
    const int width = self->canvas.width, height = self->canvas.height;
    warping job = {
        self, how,
        SCRATCH_ARRAY(&self->corners, moved_tile, tiles_along(width) * tiles_along(height))};
    if (job.tiles) {
        tiles_visit(&self->tasks, width, height, read_tile, &job);
        tiles_visit(&self->tasks, width, height, write_tile, &job);
    }
    return job.tiles != NULL;
}

typedef struct hot_air {
    heat_haze haze;
    uint32_t
        noise[(NOISE_SIDE + 1) * (NOISE_SIDE + 1)]; // The slice of the cube that the time picks.
} hot_air;

WIDE between in_slice(wfloat cell) {
    return w_between(w_fraction(cell * (1.0f / NOISE_PERIOD) - 0.5f / NOISE_SIDE) *
                     (NOISE_SIDE * 0.99999f));
}

static void cut_slice(const easel *self, hot_air *air) {
    const between z = in_slice(w_all(self->time * 3));
    const uint8_t *from =
        (const uint8_t *)self->stock.noise.texels + sizeof air->noise * wi_lane(z.texel, 0);
    const uint32_t share = wi_lane(z.share, 0) & 255U;
    for (size_t i = 0; i < sizeof air->noise; i++) {
        ((uint8_t *)air->noise)[i] =
            (uint8_t)((from[i] * (256 - share) + from[i + sizeof air->noise] * share + 128) / 256);
    }
}

// As shaders/render/shimmer.glsl has it.
static warped shimmer(const easel *self, const void *job, w2 pixel) {
    const hot_air *air = job;
    const heat_haze *haze = &air->haze;
    const lens *camera = &self->list->shown.camera;
    const float radius = haze->radius * (float)self->canvas.height;
    const w2 offset = {(pixel.x - haze->x * (float)self->canvas.width) * (1 / radius),
                       (pixel.y - haze->y * (float)self->canvas.height) * (1 / radius)};
    const wfloat within =
        w_positive(1.0f - w_square(offset.x) - w_square(HOT_AIR_SQUEEZE * offset.y));
    wfloat reach = within * within * (radius * haze->strength * 0.04f); // In pixels.
    warped made = {.at = pixel, .gain = w_all(1), .moves = w_above(reach, 0.4f)};
    if (w_any(made.moves)) {
        const w2 cell = {9.0f * offset.x, 7.0f * offset.y - self->time * 12};
        const between x = in_slice(cell.x), y = in_slice(cell.y);
        const wint stride = wi_all(NOISE_SIDE + 1);
        const w3 noise = w3_sub(
            w4_from_halves(blend_square(air->noise, wi_multiply_halves(y.texel, stride) + x.texel,
                                        stride, x, y))
                .rgb,
            w3_of(w_all(0.5f)));
        const float metres =
            fabsf(haze->radius * (camera->start[1] + haze->depth * camera->slope[1]));
        reach *= w_saturate(1.0f + (canvas_distance(self, pixel) - haze->depth) * (1 / metres));
        made.at = (w2){pixel.x + noise.x * reach, pixel.y + noise.y * reach};
    }
    return made;
}

bool KERNEL(draw_shimmer)(easel *self) {
    const heat_haze *haze = &self->list->haze;
    const float width = (float)self->canvas.width, height = (float)self->canvas.height;
    const float x = haze->x * width, y = haze->y * height, radius = haze->radius * height;
    const pixel_box box =
        box_within(x - radius, y - radius / HOT_AIR_SQUEEZE, x + radius,
                   y + radius / HOT_AIR_SQUEEZE, self->canvas.width, self->canvas.height);
    hot_air air = {.haze = *haze};
    cut_slice(self, &air);
    return KERNEL(warp_picture)(self, &(warp){box, shimmer, &air});
}

// The layer has the offsets, as shares of the view.
static warped refract(const easel *self, const void *job, w2 pixel) {
    const light_layer *layer = job;
    const int x = (int)w_lane(pixel.x, 0), y = (int)w_lane(pixel.y, 0);
    const int index = y / TILE_SIDE * tiles_along(layer->width) + x / TILE_SIDE;
    float offsets[2][LANES] = {{0}};
    for (int lane = 0; layer->is_used[index] && lane < LANES; lane++) {
        for (int axis = 0; axis < 2; axis++) {
            offsets[axis][lane] =
                layer->tiles[index].color[axis][tile_offset(x % TILE_SIDE + lane, y % TILE_SIDE)];
        }
    }
    const w2 offset = {w_load(offsets[0]) * (float)self->canvas.width,
                       w_load(offsets[1]) * (float)self->canvas.height};
    return (warped){{pixel.x + offset.x, pixel.y + offset.y},
                    w_all(1),
                    w_above(w_abs(offset.x) + w_abs(offset.y), 0)};
}

bool KERNEL(draw_refraction)(easel *self) {
    const pixel_box all = {0, 0, (int16_t)self->canvas.width, (int16_t)self->canvas.height};
    return KERNEL(warp_picture)(self, &(warp){all, refract, &self->layer});
}
