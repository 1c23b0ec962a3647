// A mannequin's head and shoulders, facing +z, with its closed eyes at the origin's height.
// It is sculpted in centimetres.
#include "tools/models/models.h"

#define METRES 0.01f

static const finish skin = {
    .color = {0.62f, 0.5f, 0.435f}, .gloss = 0.2f, .warmth = 0.12f, .softness = 0.8f};

static float smooth_union(float a, float b, float blend) {
    const float overlap = maxf(blend - fabsf(a - b), 0) / blend;
    return minf(a, b) - overlap * overlap * blend / 4;
}

static float ellipsoid(v3 point, v3 centre, v3 radii) {
    const v3 scaled = v3_mul(v3_sub(point, centre), (v3){1 / radii.x, 1 / radii.y, 1 / radii.z});
    return (v3_length(scaled) - 1) * minf(radii.x, minf(radii.y, radii.z));
}

static float capsule(v3 point, v3 from, v3 to, float radius) {
    const v3 line = v3_sub(to, from);
    const float along = clampf(v3_dot(v3_sub(point, from), line) / v3_dot(line, line), 0, 1);
    return v3_length(v3_sub(point, v3_add_scaled(from, line, along))) - radius;
}

static float bump(float x, float y, float width, float height) {
    return expf(-x * x / (width * width) - y * y / (height * height));
}

static float head_distance(v3 point) {
    // The face narrows toward the chin, and the chin comes forward.
    const float low = smoothstep(-2, -12, point.y);
    const v3 face = {point.x * (1 + 0.26f * low), point.y, point.z - 2.5f * low};
    return smooth_union(ellipsoid(point, (v3){0, 2.2f, -1}, (v3){7.2f, 8.3f, 9.2f}),
                        ellipsoid(face, (v3){0, -3, 1.6f}, (v3){6.4f, 8.3f, 6.6f}), 1.6f);
}

static float mouth_line(float x) {
    return -6.75f + 0.035f * x * x - 0.07f * bump(x, 0, 0.4f, 1);
}

// How far the features stand out from the egg of the head. x is from the middle, either way.
static float relief(float x, float y) {
    const float down_nose = smoothstep(1.4f, -3.9f, y);
    const float nose = (0.15f + 1.65f * down_nose) * smoothstep(2.6f, 0.8f, y) *
                       smoothstep(-4.85f, -3.7f, y) * bump(x, 0, 0.62f + 0.4f * down_nose, 1);
    const float nostril = 0.62f * bump(x - 1.15f, y + 4.05f, 0.55f, 0.55f);
    const float socket = -0.85f * bump(x - 2.8f, y - 0.2f, 1.9f, 1.35f) +
                         0.68f * bump(x - 3.1f, y - 0.05f, 1.35f, 0.8f);
    const float cheek = 0.4f * bump(x - 4, y + 2.9f, 1.9f, 1.9f);
    const float lip = y - mouth_line(x);
    const float mouth =
        0.35f * bump(x, lip, 2.6f, 1.8f) + 0.42f * bump(x, lip - 0.42f, 1.7f, 0.4f) +
        0.46f * bump(x, lip + 0.52f, 1.5f, 0.45f) - 0.14f * bump(x, lip, 2.5f, 0.14f);
    return nose + nostril + socket + cheek + mouth + 0.35f * bump(x, y + 9.6f, 1.7f, 1.1f);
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
    tone = v3_lerp(tone, RGB(0x6a463c), 0.7f * bump(x - 0.75f, y + 4.55f, 0.35f, 0.16f));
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
        lerp(-3.5f, 1, smoothstep(-8, -1, point.z)) + 5.9f * smoothstep(1.5f, 6.2f, point.z);
    const float scalp = smoothstep(-0.3f, 0.9f, point.y - hairline);
    surface->color = v3_lerp(surface->color, RGB(0x3a271c), scalp);
    surface->gloss *= 1 - scalp;
    return v3_scale(point, METRES);
}

static float body_distance(v3 metres, finish *surface) {
    (void)surface;
    const v3 point = {fabsf(metres.x) / METRES, metres.y / METRES, metres.z / METRES};
    const float neck = capsule(point, (v3){0, -4, -1.4f}, (v3){0, -17, -3}, 4.6f);
    const float slope = capsule(point, (v3){0, -17.2f, -4}, (v3){14, -21.8f, -3.4f}, 3.6f);
    const float arm = capsule(point, (v3){15.2f, -23.5f, -3}, (v3){17.5f, -46, -3}, 4.7f);
    const float chest = ellipsoid(point, (v3){0, -35, -2}, (v3){14.5f, 19, 10});
    const float body =
        smooth_union(smooth_union(smooth_union(neck, slope, 3.5f), chest, 4), arm, 2.2f);
    return METRES * maxf(body, -50 - point.y);
}

// Positive inside the top's round neck.
static float neckline(v3 metres) {
    const v3 offset = {metres.x, 0.8f * minf(metres.y + 0.135f, 0), 0.8f * (metres.z - 0.002f)};
    return 0.088f - v3_length(offset);
}

static float skin_distance(v3 metres, finish *surface) {
    return maxf(body_distance(metres, surface), -neckline(metres) - 0.02f);
}

static float top_distance(v3 metres, finish *surface) {
    return -smooth_union(0.005f - body_distance(metres, surface), -neckline(metres), 0.008f);
}

static v3 ear_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    (void)surface;
    const float down = (1 - v) / 2, across = sin_turns(down);
    return v3_scale(
        (v3){0.5f * across * sin_turns(u), 2.8f * cos_turns(down), 1.5f * across * cos_turns(u)},
        METRES);
}

void build_bust(builder *into) {
    into->surface = skin;
    builder_patch(into, head_point, NULL, 110, 120);
    builder_solid(into, skin_distance, (bounds){{-0.13f, -0.3f, -0.15f}, {0.13f, 0.03f, 0.11f}},
                  0.006f);
    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, (v3){0.069f, -0.018f, -0.012f}, (v3){-12, -20, -10}, (float)side);
        builder_patch(into, ear_point, NULL, 12, 10);
    }
    builder_place(into, v3_all(0), v3_all(0), 1);
    into->surface = (finish){.color = RGB(0x364a56), .warmth = 0.08f, .softness = 0.15f};
    builder_solid(into, top_distance, (bounds){{-0.25f, -0.525f, -0.15f}, {0.25f, -0.1f, 0.11f}},
                  0.007f);
    into->closed = true;
    builder_bake_openness(into, NULL, 0.05f);
}
