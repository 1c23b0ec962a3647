// A four-engined military transport with a high wing and a T-tail: 50 m long and 52 m across.
#include "tools/models/airframe.h"
#include "tools/models/models.h"

#define NOSE 23.0f

static void paint(v3 point, finish *surface) {
    const float behind = NOSE - point.z;
    const float glass = smoothstep(0.8f, 0.95f, point.y - 0.06f * behind) *
                        smoothstep(1.75f, 1.6f, point.y - 0.06f * behind) *
                        smoothstep(5.6f, 5.3f, behind);
    surface->color =
        v3_lerp(v3_scale(surface->color, behind < 1.5f ? 0.8f : 1), RGB(0x0c1218), glass);
    surface->gloss += 0.5f * glass;
}

static v3 sponson_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    (void)surface;
    const float girth = sin_turns(v / 2);
    return (v3){2.7f + 1.7f * girth * sin_turns(u), -2 + 1.45f * girth * cos_turns(u),
                -1 + 8 * cos_turns(v / 2)};
}

void build_transport(builder *into) {
    static const fuselage body = {
        .sections = {.count = 8,
                     .time = {0, 2, 4.5f, 9, 16, 29, 40, 49},
                     .value = {{{1.2f, 0.1f, -2.1f}},
                               {{1.7f, 0.7f, -2.4f}},
                               {{2.6f, 2.3f, -2.95f}},
                               {{3.25f, 3.2f, -3.25f}},
                               {{3.35f, 3.35f, -3.3f}},
                               {{3.3f, 3.35f, -3.2f}},
                               {{2.4f, 3.35f, -0.3f}},
                               {{0.05f, 3.1f, 2.9f}}}},
        .nose = NOSE,
        .paint = paint,
    };
    into->surface = (finish){.color = RGB(0x7b828a), .gloss = 0.42f, .warmth = 0.1f};
    airframe_fuselage(into, &body);

    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, v3_all(0), v3_all(0), (float)side);
        airframe_wing(into, &(wing){{0, 3, 8}, {25.5f, 1.6f, -5.6f}, 11, 2.6f, 0.12f});
        airframe_wing(into, &(wing){{0, 12.2f, -22.3f}, {9.8f, 11.9f, -27.8f}, 5.6f, 2.1f, 0.09f});
        airframe_engine(into, (v3){7.6f, 0.7f, 9.4f}, 1.35f);
        airframe_engine(into, (v3){14, 0.4f, 5.8f}, 1.35f);
        builder_patch(into, sponson_point, NULL, 20, 16);
        builder_place(into, (v3){25.3f, 1.6f, -6}, (v3){0, 0, 72}, (float)side);
        airframe_wing(into, &(wing){{0, 0, 0}, {2.9f, 0, -2.1f}, 2.1f, 0.8f, 0.08f});
    }
    builder_place(into, (v3){0, 2.6f, -14.5f}, (v3){0, 0, 90}, 1);
    airframe_wing(into, &(wing){{0, 0, 0}, {9.7f, 0, -7.4f}, 8.2f, 6, 0.1f});
    builder_bake_openness(into, NULL, 4);
}
