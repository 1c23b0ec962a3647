#include "tools/models/airframe.h"

static v3 fuselage_point(const void *shape, float u, float v, finish *surface) {
    const fuselage *body = shape;

    // The rings crowd toward the nose, where the shape and the paint change fastest.
    const float behind = body->sections.time[body->sections.count - 1] * v * v;
    const v3 section = keyframes_at(&body->sections, behind, false);
    const float rounding = sqrtf(1 - powf(maxf(1 - behind / body->sections.time[1], 0), 2));
    const v3 point = {rounding * section.x * sin_turns(u),
                      (section.y + section.z) / 2 +
                          rounding * (section.y - section.z) / 2 * cos_turns(u),
                      body->nose - behind};
    body->paint(point, surface);
    return point;
}

void airframe_fuselage(builder *into, const fuselage *body) {
    builder_patch(into, fuselage_point, body, 56, 72);
}

static v3 wing_point(const void *shape, float u, float v, finish *surface) {
    const wing *plan = shape;
    const float out = sin_turns(v / 4);
    const float chord = lerp(plan->root_chord, plan->tip_chord, out);

    // Round the section from the trailing edge, by the NACA four-digit law of thickness.
    const float x = 0.5f + 0.5f * cos_turns(u);
    const float half = 5 * (0.2969f * sqrtf(maxf(x, 0)) +
                            x * (-0.126f + x * (-0.3516f + x * (0.2843f - 0.1036f * x))));
    const float height =
        (u < 0.5f ? -0.75f : 1.25f) * half * plan->thickness * chord * smoothstep(1, 0.9f, v);
    surface->color = v3_scale(surface->color, x > 0.74f ? 0.88f : x < 0.08f ? 1.12f : 1);
    return v3_add(v3_lerp(plan->root, plan->tip, out), (v3){0, height, -x * chord});
}

void airframe_wing(builder *into, const wing *shape) {
    builder_patch(into, wing_point, shape, 24, 12);
}

static void add_ring(builder *into, v3 intake, float radius, const float (*outline)[2], int count) {
    float scaled[12][2];
    for (int i = 0; i < count; i++) {
        scaled[i][0] = outline[i][0];
        scaled[i][1] = outline[i][1] * radius;
    }
    builder_lathe(into, intake, v3_add(intake, (v3){0, 0, -5 * radius}), (const float(*)[2])scaled,
                  count, 20);
}

void airframe_engine(builder *into, v3 intake, float radius) {
    static const float cowl[][2] = {{0.15f, 0.76f}, {0.02f, 0.78f}, {0, 0.84f},     {0.03f, 0.92f},
                                    {0.14f, 0.99f}, {0.32f, 1},     {0.52f, 0.94f}, {0.68f, 0.82f}};
    static const float fan[][2] = {{0.06f, 0}, {0.15f, 0.22f}, {0.15f, 0.76f}};
    static const float nozzle[][2] = {
        {0.68f, 0.82f}, {0.66f, 0.6f}, {0.92f, 0.4f}, {0.9f, 0.26f}, {1.08f, 0}};
    const finish paint = into->surface;
    add_ring(into, intake, radius, cowl, 8);
    builder_box(into, v3_add_scaled(intake, (v3){0, 1.05f, -3.4f}, radius),
                v3_scale((v3){0.26f, 0.8f, 4.4f}, radius), 0.12f * radius);
    into->surface = (finish){.color = RGB(0x16181b), .gloss = 0.4f};
    add_ring(into, intake, radius, fan, 3);
    into->surface = (finish){.color = RGB(0x55504a), .gloss = 0.6f, .warmth = 0.65f};
    add_ring(into, intake, radius, nozzle, 5);
    into->surface = paint;
}
