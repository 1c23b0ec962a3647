// The host's pixels and its camera, as the kernels use them.
#ifndef RENDER_CPU_CANVAS_H
#define RENDER_CPU_CANVAS_H

#include "raster/sampling.h"
#include "raster/tone.h"
#include "render/cpu/easel.h"

WIDE w4 w4_from_pixels(const pixel_canvas *canvas, wint words) {
    const w4 own = w4_from_bytes(words);
    return canvas->format == SOOT_PIXELS_BGRA ? (w4){{own.rgb.z, own.rgb.y, own.rgb.x}, own.a}
                                              : own;
}

// LANES pixels of a row, or as many as it has left.
WIDE w4 canvas_load(const pixel_canvas *canvas, int x, int y) {
    const int bytes = canvas->format == SOOT_PIXELS_FLOAT ? 16 : 4;
    const void *from = canvas->color + (y * canvas->stride + x) * bytes;
    float spare[4 * LANES];
    if (x + LANES > canvas->width) {
        memset(spare, 0, sizeof spare);
        from = memcpy(spare, from, (size_t)(canvas->width - x) * bytes);
    }
    return bytes == 16 ? w4_load(from) : w4_from_pixels(canvas, wi_load(from));
}

WIDE void canvas_store(const pixel_canvas *canvas, int x, int y, w4 color) {
    const int bytes = canvas->format == SOOT_PIXELS_FLOAT ? 16 : 4;
    void *place = canvas->color + (y * canvas->stride + x) * bytes;
    float spare[4 * LANES];
    void *to = x + LANES > canvas->width ? spare : place;
    if (bytes == 16) {
        w4_store(to, color);
    } else {
        const bool swaps = canvas->format == SOOT_PIXELS_BGRA;
        wi_store(to, w_to_byte(swaps ? color.rgb.z : color.rgb.x) | w_to_byte(color.rgb.y) << 8 |
                         w_to_byte(swaps ? color.rgb.x : color.rgb.z) << 16 |
                         w_to_byte(color.a) << 24);
    }
    if (to != place) {
        memcpy(place, spare, (size_t)(canvas->width - x) * bytes);
    }
}

// Of the pixel nearest to a place, from the canvas's first.
WIDE wint canvas_index(const pixel_canvas *canvas, w2 at) {
    return w_truncate(w_clamp(at.y, 0, (float)canvas->height - 1)) * (uint32_t)canvas->stride +
           w_truncate(w_clamp(at.x, 0, (float)canvas->width - 1));
}

// From light to what the host's pixels hold.
WIDE w3 for_host(const easel *self, w3 light) {
    const w3 most = w3_of(w_all(6e4f));
    if (self->canvas.takes_light) {
        return w3_min(light, most);
    }
    light = w3_scale(light, w_all(self->list->shown.def.exposure));
    light = w3_min(W3_EACH(w_positive, light), most);
    if (!self->air.decodes) {
        return W3_EACH(w_saturate, light);
    }
    const w3 toned = w_filmic(light);
    return W3_EACH(w_to_srgb, toned);
}

// What the pass wants of a mesh or of hair, which know only their colour.
WIDE w3 solid_for_host(const easel *self, w3 light) {
    switch (self->list->shown.def.pass) {
    case SOOT_PASS_NORMAL:
        return w3_all((v3){0, 0, 1});
    case SOOT_PASS_SUNLIGHT:
        return w3_of(w_all(0.5f));
    case SOOT_PASS_EMISSION:
    case SOOT_PASS_MOTION:
        return w3_of(w_zero());
    default:
        return for_host(self, light);
    }
}

// From a depth as canvas_read_depths() gives it, to metres.
WIDE wfloat distance_from_depth(const lens *camera, wfloat depth) {
    const float *ratio = camera->depth_from_buffer;
    depth = camera->is_reversed ? -depth : depth;
    const wfloat above = ratio[0] + ratio[1] * depth, below = ratio[2] + ratio[3] * depth;
    return camera->is_parallel ? above / below : w_abs(above) / w_max(w_abs(below), w_all(1e-20f));
}

WIDE wfloat canvas_distance(const easel *self, w2 at) {
    const lens *camera = &self->list->shown.camera;
    const wfloat depth =
        self->canvas.depth ? w_gather(self->canvas.depth, canvas_index(&self->canvas, at) *
                                                              (uint32_t)self->canvas.depth_samples)
                           : w_all(camera->is_reversed ? 0.0f : 1.0f);
    return distance_from_depth(camera, camera->is_reversed ? -depth : depth);
}

// Half of the view's width or height, in metres. A mirrored axis is negative.
WIDE wfloat half_view_at(const lens *camera, int axis, wfloat depth) {
    return camera->start[axis] + depth * camera->slope[axis];
}

// What is seen at a place from 0 to 1 across the view is at sight_start() + depth * sight_step().
WIDE w3 across_view(const lens *camera, const float factors[4], w2 place) {
    return w3_plus(w3_times(camera->right, (2.0f * place.x - 1.0f) * factors[0] + factors[2]),
                   camera->up, (2.0f * place.y - 1.0f) * factors[1] + factors[3]);
}
WIDE w3 sight_start(const lens *camera, w2 place) {
    return across_view(camera, camera->start, place);
}
WIDE w3 sight_step(const lens *camera, w2 place) {
    return w3_add(w3_all(camera->forward), across_view(camera, camera->slope, place));
}

WIDE w3 w_glow_of(const easel *self, wfloat kelvin) {
    const wint index =
        w_truncate(w_clamp(kelvin * (1.0f / GLOW_KELVIN_PER_TEXEL), 0, GLOW_TEXELS - 1));
    return w4_gather(self->stock.glow, index << 2).rgb;
}

// As soot_recolor(), with the tint's recoloring_strength().
WIDE w3 w_recolor(w3 original, v3 tint, float strength) {
    const w3 greyed =
        strength > 0 ? w3_lerp(original, w3_of(w3_largest(original)), w_all(strength)) : original;
    return w3_mul(greyed, w3_all(tint));
}

// As in shaders/render/dissolve.glsl: how much is left, and how near that is to the eaten edge.
WIDE w2 dissolved(const easel *self, w3 cell, wfloat erosion, float blur) {
    const wint is_eaten = w_above(erosion, 0);
    if (!w_any(is_eaten)) {
        return (w2){w_all(1), w_zero()};
    }
    const w3 at = w3_scale(cell, w_all(1.0f / NOISE_PERIOD));
    const wfloat noise = 0.5f + 1.05f * read_noise(&self->stock.noise, at).x +
                         0.55f * read_noise(&self->stock.noise, w3_scale(at, w_all(3))).y;
    const wfloat spare = w_clamp(noise, 0.1f, 0.9f) - erosion;
    return (w2){w_select(is_eaten, w_ease(spare / (blur * w_saturate(4.0f * erosion))), w_all(1)),
                w_fade_out(0.04f, 0.16f, spare) * w_saturate(10.0f * erosion)};
}

// Each thing takes a little more than its share of what is left.
WIDE wfloat share_to_take(wfloat through) {
    return through * (1 - OVERREACH) + OVERREACH;
}

// For a colour that is finite in every lane, and not premultiplied.
WIDE void add_share(layer_tile *into, int at, w3 color, wfloat share, wfloat covers) {
    float *sums = into->color[0] + at;
    w3_store_planes(sums, TILE_PIXELS,
                    w3_add_scaled(w3_load_planes(sums, TILE_PIXELS), color, share));
    w_store(into->through + at, w_load(into->through + at) - share * covers);
}

// Slips premultiplied light under what a tile has so far, in the lanes that are `live`.
WIDE void slip_under(layer_tile *into, int at, wint live, w4 light) {
    const wfloat through = w_load(into->through + at);
    const wfloat channels[3] = {light.rgb.x, light.rgb.y, light.rgb.z};
    live &= w_above(through, 0);
    for (int c = 0; c < 3; c++) {
        w_store(into->color[c] + at,
                w_load(into->color[c] + at) + w_where(live, channels[c] * through));
    }
    w_store(into->through + at,
            w_positive(through - w_where(live, light.a * share_to_take(through))));
}

// Each lays premultiplied colours over the canvas: from a tile that has been put in rows, or from
// the whole layer. Unless they are `light`, they have been through for_host().
void KERNEL(lay_rows)(const easel *self, const tile *where, const layer_tile *rows, bool is_light);
void KERNEL(lay_tile)(const easel *self, const tile *where, const layer_tile *from, bool is_light);
void KERNEL(lay_layer)(const easel *self, bool is_light);

#endif
