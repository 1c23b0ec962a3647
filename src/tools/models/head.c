// A marble head, facing +z, with its eyes at the origin's height. It turns about the
// origin, which is over the neck.
#include "tools/models/sculpt.h"

static float bump(float x, float y, float width, float height) {
    return expf(-x * x / (width * width) - y * y / (height * height));
}

static float head_distance(v3 point) {
    // The face narrows toward the chin, and the chin comes forward.
    const float low = smoothstep(-2, -12, point.y);
    const v3 face = {point.x * (1 + 0.36f * low * sqrtf(low)), point.y, point.z - 3 * low};
    return smooth_union(ellipsoid(point, (v3){0, 2.2f, -1}, (v3){7.2f, 8.3f, 9.2f}),
                        ellipsoid(face, (v3){0, -3, 1.6f}, (v3){6.35f, 8.0f, 6.6f}), 1.6f);
}

static float mouth_line(float x) {
    return -6.3f + 0.03f * x * x - 0.07f * bump(x, 0, 0.4f, 1);
}

// The ball of the eye, blank as a sculptor leaves it, between two lids with sharp edges.
static float eye_relief(float x, float y) {
    const float along = (x - 3.1f) / 1.5f, arch = maxf(1 - along * along, 0),
                middle = y + 0.05f - 0.08f * along;
    const float above = middle - 0.58f * arch, below = -0.36f * arch - middle;
    const float outside = maxf(maxf(above, below), 0.5f * (fabsf(along) - 1));
    const float lid = smoothstep(-0.07f, 0.07f, outside) * smoothstep(0.6f, 0.3f, outside) *
                      smoothstep(1.35f, 0.9f, fabsf(along));
    return 0.82f * bump(x - 3.15f, y - 0.02f, 1.35f, 1.0f) + lid * (middle > 0 ? 0.24f : 0.11f) -
           0.1f * smoothstep(0.05f, -0.05f, outside);
}

// How far the features stand out from the egg of the head. x is from the middle, either way.
static float relief(float x, float y) {
    const float down_nose = clampf((1.6f - y) / 5, 0, 1),
                across_nose = x / (0.72f + 0.36f * down_nose * down_nose);
    const float nose = (0.22f + 1.6f * down_nose) * smoothstep(3.2f, 1.0f, y) *
                       smoothstep(-4.35f, -3.3f, y) * expf(-powf(across_nose, 2.5f));
    const float nostril = 0.8f * expf(-powf(hypotf((x - 1.15f) / 0.58f, (y + 3.6f) / 0.55f), 3));

    // The brow runs down into the nose in one arc, and overhangs the eye.
    const float under_brow = 1.75f - 0.1f * (x - 3.3f) * (x - 3.3f) - y;
    const float socket = -1.2f * smoothstep(-0.35f, 0.9f, under_brow) *
                             bump(x - 2.7f, minf(y - 0.3f, 0), 2.1f, 1.5f) +
                         0.14f * bump(x - 3, under_brow + 0.35f, 2.4f, 0.6f);
    const float cheek =
        0.5f * bump(x - 4.1f, y + 2.4f, 1.8f, 1.6f) - 0.16f * bump(x - 2.65f, y + 6.1f, 0.5f, 0.8f);
    const float lip = y - mouth_line(x);
    const float mouth =
        0.38f * bump(x, lip, 2.6f, 1.8f) + 0.5f * bump(x, lip - 0.44f, 1.7f, 0.38f) +
        0.56f * bump(x, lip + 0.55f, 1.45f, 0.45f) -
        0.26f * bump(x, lip, 2.4f, 0.14f) * smoothstep(2.6f, 2.1f, x) -
        0.12f * bump(x, lip - 1.2f, 0.32f, 0.6f) - 0.14f * bump(x, lip + 1.45f, 1.3f, 0.4f);
    return nose + nostril + socket + eye_relief(x, y) + cheek + mouth +
           0.5f * bump(x, y + 9.1f, 1.6f, 1.1f);
}

// Dust and age darken what is cut deep, which is what lets a face in one colour be read.
static float depth_of_cut(float x, float y) {
    const float step = 0.22f;
    const float around = relief(fabsf(x - step), y) + relief(x + step, y) + relief(x, y - step) +
                         relief(x, y + step);
    return smoothstep(0.015f, 0.2f, around / 4 - relief(x, y));
}

// Crowds the grid's lines toward the middle, where the face is.
static float crowded(float share, float strength) {
    const float offset = 2 * share - 1;
    return offset * lerp(1, offset * offset, strength);
}

static v3 head_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const float around = crowded(u, 0.72f) / 2, up = crowded(v, 0.5f) / 4;
    const v3 centre = {0, -2.5f, 0}, ray = {cos_turns(up) * sin_turns(around), sin_turns(up),
                                            cos_turns(up) * cos_turns(around)};
    float reach = 8;
    for (int round = 0; round < 24; round++) {
        reach -= head_distance(v3_add_scaled(centre, ray, reach));
    }
    v3 point = v3_add_scaled(centre, ray, reach);
    const float front = smoothstep(1, 4, point.z);
    if (front > 0) {
        surface->color = v3_lerp(surface->color, RGB(0x4c463e),
                                 0.75f * front * depth_of_cut(fabsf(point.x), point.y));
        point.z += front * relief(fabsf(point.x), point.y);
    }

    // The scalp is dark, so that it does not shine through the hair.
    const float hairline =
        lerp(-3.5f, 1.2f, smoothstep(-7, -1, point.z)) + 5.5f * smoothstep(2.2f, 6.2f, point.z);
    const float scalp = smoothstep(-0.3f, 0.9f, point.y - hairline);
    surface->color = v3_lerp(veined(surface->color, point), RGB(0x4a3526), scalp);
    surface->gloss *= 1 - scalp;
    return v3_scale(point, METRES);
}

// A shell with a raised rim and a hollow.
static v3 ear_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const float out = sin_turns(v / 2), up = out * cos_turns(u),
                back = -out * sin_turns(u) * (1 + 0.25f * up);
    const float outer = smoothstep(0.55f, 0.4f, v);
    const float hollow = outer * (0.75f * bump(back + 0.25f, up + 0.1f, 0.45f, 0.35f) +
                                  0.3f * bump(out - 0.68f, 0, 0.13f, 1) * smoothstep(-0.6f, 0, up));
    surface->color = v3_lerp(surface->color, RGB(0x6c665c), 0.6f * hollow);
    return v3_scale((v3){0.45f * copysignf(sqrtf(fabsf(cos_turns(v / 2))), 0.5f - v) - hollow,
                         2.7f * up, -1.45f * back},
                    METRES);
}

void build_head(builder *into) {
    into->surface = MARBLE;
    builder_patch(into, head_point, NULL, 124, 150);
    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, (v3){0.07f, -0.019f, -0.006f}, (v3){-12, -22, -10}, (float)side);
        builder_patch(into, ear_point, NULL, 20, 20);
    }
    builder_bake_openness(into, NULL, 0.03f);
}
