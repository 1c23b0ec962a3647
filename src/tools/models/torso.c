// A marble bust on its socle, with a cloak about the shoulders. It shares the head's origin.
#include "tools/models/sculpt.h"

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

// The folds hang in arcs from the shoulders, and swing to one side.
static float drapery(v3 point) {
    const float sag = hypotf(0.9f * (point.x - 5 - 0.3f * (point.y + 20)), minf(point.y + 10, 0)) +
                      2.4f * noise_space(3, v3_add(v3_scale(point, 0.1f), v3_all(40)), 256);
    const float turns = powf(maxf(sag - 13.5f, 0), 0.8f) / 2.7f;
    const float fold = sin_turns(turns) + 0.4f * sin_turns(2 * turns);
    const float depth =
        0.3f +
        0.3f * noise_space(4, v3_add(v3_mul(point, (v3){0.08f, 0.3f, 0.08f}), v3_all(40)), 256);
    return smoothstep(12, 15, sag) * (0.4f + depth * fold);
}

// It is cut off below in a curve, and through the arms.
static float bust_distance(v3 metres, finish *surface) {
    const v3 point = v3_scale(metres, 1 / METRES);
    const float cloak = drapery(point), cut = 0.7f * (-40 + 0.036f * point.x * point.x - point.y);
    surface->color = veined(surface->color, point);
    return -METRES * smooth_union(cloak - body_distance(metres) / METRES, -cut, 0.6f);
}

void build_torso(builder *into) {
    static const float socle[][2] = {
        {0, 0},          {0, 0.105f},     {0.14f, 0.105f}, {0.14f, 0.092f}, {0.22f, 0.098f},
        {0.3f, 0.088f},  {0.36f, 0.066f}, {0.48f, 0.054f}, {0.6f, 0.058f},  {0.66f, 0.074f},
        {0.74f, 0.074f}, {0.74f, 0.058f}, {1, 0.058f}};
    into->surface = MARBLE;
    builder_solid(into, bust_distance, (bounds){{-0.24f, -0.42f, -0.14f}, {0.24f, 0.07f, 0.13f}},
                  0.0056f);
    into->surface = (finish){.color = RGB(0x34322f), .gloss = 0.6f};
    builder_lathe(into, (v3){0, -0.52f, -0.01f}, (v3){0, -0.36f, -0.01f}, socle, 13, 36);
    into->closed = true;

    builder head = builder_new();
    build_head(&head);
    builder_bake_openness(into, &head, 0.05f);
    builder_free(&head);
}
