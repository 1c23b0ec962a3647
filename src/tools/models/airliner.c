// A twin-engined, single-aisle airliner: 38 m long and 35 m across.
#include "tools/models/airframe.h"
#include "tools/models/models.h"

#define NOSE 18.0f
#define LIVERY 0x1c4a96

static void paint(v3 point, finish *surface) {
    const float behind = NOSE - point.z, height = point.y - 0.1f * behind;
    const float glass = smoothstep(0.2f, 0.28f, height) * smoothstep(0.8f, 0.72f, height) *
                        smoothstep(3.5f, 3.3f, behind);
    const float belly = smoothstep(-0.85f, -1.05f, point.y - 3.2f * smoothstep(27, 35, behind));
    surface->color = v3_lerp(v3_lerp(surface->color, RGB(LIVERY), belly), RGB(0x0c1218), glass);
}

void build_airliner(builder *into) {
    static const fuselage body = {
        .sections = {.count = 8,
                     .time = {0, 1.2f, 3, 6, 10, 24, 31, 37.6f},
                     .value = {{{0.6f, 0.05f, -1.05f}},
                               {{0.85f, 0.3f, -1.3f}},
                               {{1.5f, 1.3f, -1.75f}},
                               {{1.95f, 1.98f, -2}},
                               {{1.98f, 2.05f, -2.05f}},
                               {{1.98f, 2.05f, -2.02f}},
                               {{1.45f, 1.95f, -0.85f}},
                               {{0.12f, 1.35f, 1.05f}}}},
        .nose = NOSE,
        .paint = paint,
    };
    const finish white = {.color = RGB(0xe4e6e8), .gloss = 0.6f, .warmth = 0.1f};
    into->surface = white;
    airframe_fuselage(into, &body);

    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, v3_all(0), v3_all(0), (float)side);
        into->surface = (finish){.color = RGB(0x10161e), .gloss = 0.8f};
        for (int window = 0; window < 38; window++) {
            builder_box(into, (v3){1.915f, 0.5f, 11.4f - 0.54f * (float)window},
                        (v3){0.08f, 0.34f, 0.24f}, 0);
        }
        into->surface = white;
        into->surface.color = RGB(0xa9aeb4);
        airframe_wing(into, &(wing){{0, -1.25f, 6}, {17, 0.45f, -3.2f}, 7.4f, 1.5f, 0.12f});
        airframe_wing(into, &(wing){{0, 1.1f, -13.6f}, {6.2f, 1.7f, -17.6f}, 4, 1.3f, 0.09f});
        into->surface = white;
        airframe_engine(into, (v3){5.75f, -2.15f, 7}, 1.1f);
        into->surface.color = RGB(LIVERY);
        builder_place(into, (v3){16.8f, 0.42f, -3.3f}, (v3){0, 0, 75}, (float)side);
        airframe_wing(into, &(wing){{0, 0, 0}, {2.2f, 0, -1.7f}, 1.4f, 0.5f, 0.08f});
    }
    builder_place(into, (v3){0, 1.5f, -11.2f}, (v3){0, 0, 90}, 1);
    airframe_wing(into, &(wing){{0, 0, 0}, {6.5f, 0, -5.5f}, 6.2f, 2, 0.1f});
    builder_bake_openness(into, NULL, 3);
}
