// What the files that draw hair share.
#ifndef RENDER_CPU_HAIR_H
#define RENDER_CPU_HAIR_H

#include "render/cpu/lights.h"

// A position from the eye, and a width.
typedef float hair_point[4];

// A point of a hair, as one view has it.
typedef struct seen_point {
    float x, y, depth, pixels; // The last is its width. It is negative if the point is too near.
    float color[4];
    float along[2]; // Of length 1.
} seen_point;

typedef struct seen_segment {
    uint32_t from, to; // Among the points.
} seen_segment;

// A layer's segments on one picture, the nearest first if they are sorted.
typedef struct seen_hair {
    const easel *shared;
    const drawn_hair *layer;
    viewport view;
    const seen_point *points;
    const seen_segment *segments;
    const pixel_box *boxes;
    size_t count;
    float pixels_per_metre; // Where w is 1.
    float widening;         // Each hair stands for this many.
    float least_reach;      // In pixels from its middle to its edge.
    bool is_soft;           // It fades to edges that are twice as far out.
} seen_hair;

// Which of a layer's hairs to show. With a `stride` of 0, they are its sorted segments.
typedef struct hair_choice {
    int hairs, stride;
    bool is_lit;
} hair_choice;

// A brightness of 1 is that of a white surface facing the light.
typedef struct fibre {
    w3 point, tangent, pigment;
    wfloat tilt, glint, sky;
} fibre;

// A wisp's points lie together, and in those, each point's hairs.
static inline size_t hair_point_index(const drawn_hair *layer, int wisp, int point, int hair) {
    return ((size_t)wisp * (size_t)layer->batch->points + (size_t)point) *
               (size_t)layer->hairs_per_wisp +
           (size_t)hair;
}

static inline const hair_point *hair_points_of(const easel *self, const drawn_hair *layer) {
    size_t before = 0;
    for (const drawn_hair *each = self->list->hair.layers; each < layer; each++) {
        before += hair_point_index(each, each->batch->wisp_count, 0, 0);
    }
    return (const hair_point *)self->hair_points.memory + before;
}

// As in shaders/render/hair_data.glsl.
WIDE w4 random_four(wint number, uint32_t purpose) {
    wint bits = (number + purpose * 0x01000193U) * 0x9e3779b9U;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    bits ^= bits >> 16;
    const w4 bytes = {{w_from_int(bits & 255U) + 0.5f, w_from_int(bits >> 8 & 255U) + 0.5f,
                       w_from_int(bits >> 16 & 255U) + 0.5f},
                      w_from_int(bits >> 24) + 0.5f};
    return w4_scale(bytes, w_all(1.0f / 256));
}

typedef struct hair_traits {
    wint name, flies;
    wfloat length; // As a share of its wisp's.
} hair_traits;

WIDE hair_traits traits_of(const soot_hair_batch *batch, wint wisp, wint hair) {
    const wint name = wisp + (hair << 16);
    const w4 draws = random_four(name, 0);
    const wint flies = ~wi_equal(hair, wi_all(0)) & w_below(draws.rgb.x, batch->flyaways);
    const wfloat draw = draws.rgb.y;
    return (hair_traits){name, flies,
                         (1.0f - 0.07f * random_four(wisp, 1).rgb.x) *
                             w_select(flies, 0.25f + 0.75f * draw, 1.0f - 0.2f * draw * draw)};
}

// Those that give a bool are false if out of memory.
bool KERNEL(blend_hairs)(easel *self);
bool KERNEL(see_hair)(easel *self, seen_hair *seen,
                      hair_choice chosen); // Fills in what its view sees.
bool KERNEL(draw_cards)(easel *self, const drawn_hair *layer);

w3 KERNEL(pigment_of)(const easel *self, const drawn_hair *layer, wfloat tint, wfloat along);
w3 KERNEL(light_on_fibre)(const easel *self, const drawn_hair *layer, const fibre *hair);

static inline v3 hair_centre_of(const easel *self, const drawn_hair *layer) {
    return layer->head >= 0 ? self->list->lights.heads[layer->head].vector
                            : v3_sub(v3_lerp(layer->batch->low, layer->batch->high, 0.5f),
                                     self->list->shown.camera.eye);
}

// A segment, measured from a tile's corner.
typedef struct ribbon {
    const seen_point *from, *to;
    float x, y, along[2],
        aside[2]; // A place times these is its share of the length, and its pixels aside.
    float end;    // How far along the last point's own direction that is.
    float reach[2], alpha[2];
} ribbon;

typedef struct ribbon_pixels {
    wint is_inside;
    wfloat share, depth, alpha;
} ribbon_pixels;

static inline float reach_of(const seen_hair *seen, float pixels) {
    return maxf(seen->is_soft ? pixels : 0.5f * pixels, seen->least_reach);
}

// A hair finer than its reach has its true coverage in its alpha.
static inline ribbon ribbon_of(const seen_hair *seen, uint32_t index, float left, float bottom) {
    const seen_segment *segment = &seen->segments[index];
    const seen_point *from = &seen->points[segment->from], *to = &seen->points[segment->to];
    const float x = to->x - from->x, y = to->y - from->y,
                per_length = 1 / sqrtf(x * x + y * y + 1e-12f);
    ribbon made = {.from = from,
                   .to = to,
                   .x = from->x - left,
                   .y = from->y - bottom,
                   .along = {x * per_length * per_length, y * per_length * per_length},
                   .aside = {-y * per_length, x * per_length},
                   .end = x * to->along[0] + y * to->along[1]};
    for (int i = 0; i < 2; i++) {
        const float pixels = (i ? to : from)->pixels * seen->widening;
        made.reach[i] = reach_of(seen, pixels);
        made.alpha[i] = (i ? to : from)->color[3] * pixels /
                        ((seen->is_soft ? 1.0f : 2.0f) * made.reach[i] + 1e-9f);
    }
    return made;
}

// Each end is cut square to the hair there, so that the next segment starts where this one stops.
WIDE ribbon_pixels ribbon_at(const ribbon *of, int offset, bool is_soft) {
    const w2 middle = w_in_tile(offset), at = {middle.x - of->x, middle.y - of->y};
    const wfloat along = at.x * of->along[0] + at.y * of->along[1], share = w_saturate(along);
    const wfloat aside = w_abs(at.x * of->aside[0] + at.y * of->aside[1]);
    const wfloat reach = w_mix(of->reach[0], of->reach[1], share),
                 alpha = w_mix(of->alpha[0], of->alpha[1], share);
    return (ribbon_pixels){w_less(aside, reach) & w_below(w_abs(along - 0.5f), 1) &
                               ~w_below(at.x * of->from->along[0] + at.y * of->from->along[1], 0) &
                               w_below(at.x * of->to->along[0] + at.y * of->to->along[1], of->end),
                           share, w_mix(of->from->depth, of->to->depth, share),
                           is_soft ? w_saturate(alpha * (1.0f - aside / reach)) : alpha};
}

WIDE w3 ribbon_color(const ribbon *of, wfloat share) {
    const float *from = of->from->color, *to = of->to->color;
    return (w3){w_mix(from[0], to[0], share), w_mix(from[1], to[1], share),
                w_mix(from[2], to[2], share)};
}

// Lowers a tile's depths to those of its ribbons.
void KERNEL(cast_ribbons)(const seen_hair *seen, const tile *where, float *depths);

#endif
