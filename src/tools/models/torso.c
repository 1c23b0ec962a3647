// A mannequin's neck and shoulders in a simple top. It shares the head's origin.
#include "tools/models/sculpt.h"

#define CLOTH 0.004f // m off the skin.

static float body_distance(v3 metres) {
    const v3 point = {fabsf(metres.x) / METRES, metres.y / METRES, metres.z / METRES};
    const float neck = capsule(point, (v3){0, -4, 0}, (v3){0, -17, -1.4f}, 4.2f);
    const float nape = ellipsoid(point, (v3){0, 0, -1}, (v3){5.2f, 5.2f, 6.3f});
    const float slope = capsule(point, (v3){0, -18.4f, -2.4f}, (v3){14, -22.6f, -2.2f}, 3.5f);
    const float collarbone = capsule(point, (v3){2.4f, -20, 3.1f}, (v3){12, -20.6f, -0.2f}, 0.75f);
    const float arm = capsule(point, (v3){15.2f, -24.4f, -1.8f}, (v3){17.5f, -46, -1.8f}, 4.5f);
    const float chest = ellipsoid(point, (v3){0, -36, -0.8f}, (v3){14.3f, 19, 10});
    const float trunk =
        smooth_union(smooth_union(smooth_union(neck, nape, 2.5f), slope, 2.6f), chest, 4);
    return METRES *
           maxf(smooth_union(smooth_union(trunk, collarbone, 1.6f), arm, 2.2f), -50 - point.y);
}

// Positive inside the top's round neck.
static float neckline(v3 metres) {
    const v3 offset = {metres.x, 0.8f * minf(metres.y + 0.14f, 0), 0.8f * (metres.z - 0.014f)};
    return 0.086f - v3_length(offset);
}

static float skin_distance(v3 metres, finish *surface) {
    surface->color = mottled(surface->color, v3_scale(metres, 1 / METRES));
    return maxf(body_distance(metres), -neckline(metres) - 0.012f);
}

static float top_distance(v3 metres, finish *surface) {
    (void)surface;
    // Folds hang from the shoulders toward the middle.
    const v3 at = {30 * (metres.x - 0.35f * copysignf(metres.y, metres.x)) + 40, 7 * metres.y + 40,
                   12 * metres.z + 40};
    const float folds = 0.003f * smoothstep(-0.02f, -0.07f, neckline(metres)) *
                        smoothstep(0, 0.05f, fabsf(metres.x)) * noise_space(3, at, 256);

    // Under the collar, it sinks into the skin.
    const float lift = CLOTH + folds - 0.008f * smoothstep(-0.01f, 0.012f, neckline(metres));
    return maxf(body_distance(metres) - lift, neckline(metres) - 0.02f);
}

// Walks down the body at this bearing until it reaches the neckline.
static v3 on_neckline(float turns) {
    const v3 outward = {sin_turns(turns), 0, cos_turns(turns)};
    float high = -0.12f, low = -0.3f;
    v3 point = {0};
    for (int halving = 0; halving < 20; halving++) {
        point = v3_add_scaled((v3){0, (high + low) / 2, -0.012f}, outward, 0.25f);
        for (int step = 0; step < 60; step++) {
            point = v3_add_scaled(point, outward, 0.5f * CLOTH - body_distance(point));
        }
        *(neckline(point) > 0 ? &high : &low) = point.y;
    }
    return point;
}

// A ribbed band hides the edge of the cloth.
static v3 collar_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    (void)surface;
    const v3 along = v3_unit(v3_sub(on_neckline(u + 0.01f), on_neckline(u - 0.01f)));
    const v3 outward = v3_unit(v3_cross(along, (v3){0, 1, 0}));
    const v3 round =
        v3_add_scaled(v3_scale(outward, cos_turns(v)), v3_cross(outward, along), sin_turns(v));
    return v3_add_scaled(on_neckline(u), round, 0.005f);
}

void build_torso(builder *into) {
    into->surface = SKIN;
    builder_solid(into, skin_distance, (bounds){{-0.13f, -0.31f, -0.14f}, {0.13f, 0.07f, 0.13f}},
                  0.006f);
    into->surface = (finish){.color = RGB(0x3c4650), .warmth = 0.08f, .softness = 0.15f};
    builder_solid(into, top_distance, (bounds){{-0.25f, -0.525f, -0.14f}, {0.25f, -0.1f, 0.13f}},
                  0.008f);
    into->surface.color = RGB(0x353e48);
    builder_patch(into, collar_point, NULL, 64, 8);
    into->closed = true;

    builder head = builder_new();
    build_head(&head);
    builder_bake_openness(into, &head, 0.05f);
    builder_free(&head);
}
