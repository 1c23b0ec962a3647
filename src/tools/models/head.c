// A mannequin's head, facing +z, with its closed eyes at the origin's height. It turns about the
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

// How far the features stand out from the egg of the head. x is from the middle, either way.
static float relief(float x, float y) {
    const float down_nose = smoothstep(1.0f, -3.5f, y);
    const float nose = (0.1f + 1.55f * down_nose) * smoothstep(2.6f, 0.8f, y) *
                       smoothstep(-4.45f, -3.2f, y) * bump(x, 0, 0.62f + 0.4f * down_nose, 1);
    const float nostril = 0.66f * bump(x - 1.15f, y + 3.6f, 0.5f, 0.52f);
    const float socket = -1.05f * bump(x - 2.7f, y - 0.2f, 1.9f, 1.4f) +
                         0.85f * bump(x - 3.15f, y - 0.05f, 1.3f, 0.8f);
    const float cheek = 0.4f * bump(x - 4, y + 2.9f, 1.9f, 1.9f);
    const float lip = y - mouth_line(x);
    const float mouth = 0.35f * bump(x, lip, 2.6f, 1.8f) +
                        0.42f * bump(x, lip - 0.42f, 1.7f, 0.4f) +
                        0.46f * bump(x, lip + 0.52f, 1.5f, 0.45f) -
                        0.14f * bump(x, lip, 2.0f, 0.14f) * smoothstep(2.6f, 2.1f, x) -
                        0.07f * bump(x, lip - 1.3f, 0.3f, 0.6f);
    return nose + nostril + socket + cheek + mouth + 0.4f * bump(x, y + 9.2f, 1.6f, 1.1f);
}

static void paint_face(float x, float y, finish *surface) {
    const float eye = x - 3.15f, brow = x - 3.3f, lip = y - mouth_line(x);
    const float lashes =
        bump(0, y + 0.5f - 0.2f * eye * eye, 1, 0.12f) * smoothstep(1.6f, 1.2f, fabsf(eye));
    const float eyebrow =
        bump(0, y - 1.95f + 0.11f * brow * brow - 0.06f * brow, 1, 0.24f - 0.04f * brow) *
        smoothstep(2.3f, 1.5f, fabsf(brow));
    const float fullness =
        maxf(1 - x * x / 5.3f, 0) * (lip > 0 ? 0.72f - 0.14f * bump(x, 0, 0.3f, 1) : 0.92f);
    const float lips = smoothstep(0.1f, -0.1f, fabsf(lip) - fullness) * smoothstep(2.4f, 2.1f, x);

    v3 tone = v3_lerp(surface->color, RGB(0xa57466), 0.4f * bump(x - 4.1f, y + 3.2f, 2, 1.8f));
    tone = v3_lerp(tone, RGB(0x806055), 0.55f * bump(eye, y - 0.3f, 1.6f, 0.75f));
    tone = v3_lerp(tone, RGB(0x925654), 0.85f * lips);
    tone = v3_lerp(tone, RGB(0x552a2a), 0.8f * bump(0, lip, 1, 0.09f) * smoothstep(2.6f, 2.1f, x));
    tone = v3_lerp(tone, RGB(0x6a463c), 0.7f * bump(x - 0.75f, y + 4.1f, 0.35f, 0.16f));
    surface->color =
        v3_lerp(v3_lerp(tone, RGB(0x4a3226), 0.8f * eyebrow), RGB(0x241814), 0.95f * lashes);
    surface->gloss += 0.25f * lips;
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
        paint_face(fabsf(point.x), point.y, surface);
        point.z += front * relief(fabsf(point.x), point.y);
    }

    // The scalp is dark, so that it does not shine through the hair.
    const float hairline =
        lerp(-3.5f, 1.2f, smoothstep(-7, -1, point.z)) + 5.5f * smoothstep(2.2f, 6.2f, point.z);
    const float scalp = smoothstep(-0.3f, 0.9f, point.y - hairline);
    surface->color = v3_lerp(mottled(surface->color, point), RGB(0x4a3526), scalp);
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
    surface->color = v3_lerp(surface->color, RGB(0x8c5a50), 0.3f + 0.5f * hollow);
    return v3_scale((v3){0.45f * copysignf(sqrtf(fabsf(cos_turns(v / 2))), 0.5f - v) - hollow,
                         2.7f * up, -1.45f * back},
                    METRES);
}

void build_head(builder *into) {
    into->surface = SKIN;
    builder_patch(into, head_point, NULL, 100, 110);
    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, (v3){0.07f, -0.019f, -0.006f}, (v3){-12, -22, -10}, (float)side);
        builder_patch(into, ear_point, NULL, 20, 20);
    }
    builder_bake_openness(into, NULL, 0.03f);
}
