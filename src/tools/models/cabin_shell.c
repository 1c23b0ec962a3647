// A single-aisle cabin, 3.7 m wide and 15 m long. The coarse version is the one to collide with: it
// has the same walls and bins in few triangles, and with the door it is closed.
#include "param/table.h"
#include "tools/models/cabin.h"
#include "tools/models/models.h"

#define DOOR_FRONT (-6.7f)
#define DOOR_BACK (-5.75f)
#define BINS_FRONT (-5.1f)
#define BIN_LENGTH 1.5f
#define WINDOW_PITCH 0.5f
#define WINDOW_SHARE 0.35f // Of the way up the wall.

enum {
    BINS = 8,
    WALL_STEPS = 10,
    DOOR_STEPS = 7,
    BIN_STEPS = 6
};

static const finish plastic = {.color = {0.86f, 0.85f, 0.82f}, .gloss = 0.35f};

// From the floor at 0 to the middle of the ceiling at 1, `inset` metres in from the wall.
static v3 wall_at(float share, float z, float inset) {
    const float turns = lerp(-0.0959f, 0.25f, share);
    const float x = share < 1 ? (1.85f - inset) * cos_turns(turns) : 0;
    return (v3){x, share > 0 ? 0.85f + (1.5f - inset) * sin_turns(turns) : 0, z};
}

typedef struct strip {
    float from, to; // Across.
    float front, back, inset;
} strip;

static v3 wall_point(const void *shape, float u, float v, finish *surface) {
    const strip *part = shape;
    const float share = lerp(part->from, part->to, v);
    surface->color = v3_scale(surface->color, lerp(0.55f, 1, smoothstep(0.11f, 0.14f, share)));
    return wall_at(share, lerp(part->front, part->back, u), part->inset);
}

static void add_wall(builder *into, int first_step, int last_step, float front, float back,
                     bool coarse) {
    const strip part = {(float)first_step / WALL_STEPS, (float)last_step / WALL_STEPS, front, back,
                        0};
    builder_patch(into, wall_point, &part, coarse ? 1 : (int)(2.5f * (back - front)) + 1,
                  (last_step - first_step) * (coarse ? 1 : 2));
}

// From the wall, along the underside, round the door and up into the ceiling.
static v3 bin_point(const void *shape, float u, float v, finish *surface) {
    (void)surface;
    static const curve outline = {
        .count = 6,
        .time = {0, 0.3f, 0.48f, 0.64f, 0.84f, 1},
        .value = {{{1.7f, 1.52f}},
                  {{1.05f, 1.59f}},
                  {{0.78f, 1.65f}},
                  {{0.68f, 1.8f}},
                  {{0.71f, 2.04f}},
                  {{0.86f, 2.24f}}},
    };
    const strip *part = shape;
    const v3 at = keyframes_at(&outline, lerp(part->from, part->to, v), false);
    return (v3){at.x - part->inset, at.y - part->inset * (1 - v), lerp(part->front, part->back, u)};
}

static v3 bin_end_point(const void *shape, float u, float v, finish *surface) {
    const v3 edge = bin_point(shape, 0, v, surface);
    return v3_lerp(edge, (v3){1.45f, 2.05f, edge.z}, u);
}

static v3 bulkhead_point(const void *shape, float u, float v, finish *surface) {
    (void)surface;
    const v3 edge = wall_at(v, *(const float *)shape, 0);
    return (v3){edge.x * u, edge.y, edge.z};
}

static v3 floor_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    (void)surface;
    return (v3){wall_at(0, 0, 0).x * v, 0, lerp(-CABIN_END, CABIN_END, u)};
}

// A rounded oblong on the wall, between two sizes.
typedef struct window_ring {
    float z, size[2], inset[2];
} window_ring;

static v3 window_point(const void *shape, float u, float v, finish *surface) {
    const window_ring *ring = shape;
    const float x = cos_turns(u), y = sin_turns(u);
    const float reach =
        lerp(ring->size[0], ring->size[1], v) / cbrtf(fabsf(x * x * x) + fabsf(y * y * y));
    if (surface->emission > 0) {
        surface->color = v3_lerp(RGB(0xf2f6ff), RGB(0x86b4ff), 0.5f + 0.5f * y * reach);
    }
    return wall_at(WINDOW_SHARE + 0.052f * reach * y, ring->z + 0.12f * reach * x,
                   lerp(ring->inset[0], ring->inset[1], v));
}

static void add_window(builder *into, float z) {
    into->surface = plastic;
    builder_patch(into, window_point, &(window_ring){z, {1.55f, 1.3f}, {0.002f, 0.03f}}, 16, 1);
    into->surface.color = RGB(0xc4c8cc);
    builder_patch(into, window_point, &(window_ring){z, {1.3f, 1}, {0.03f, 0.012f}}, 16, 1);
    into->surface = (finish){.emission = 0.33f};
    builder_patch(into, window_point, &(window_ring){z, {1, 0}, {0.012f, 0.012f}}, 16, 1);
}

static void add_bin_fittings(builder *into, float front) {
    into->surface = plastic;
    builder_patch(into, bin_point,
                  &(strip){0.44f, 0.88f, front + 0.012f, front + BIN_LENGTH - 0.012f, 0.014f}, 2,
                  8);
    into->surface = (finish){.color = RGB(0x70747a), .gloss = 0.7f};
    builder_box(into, (v3){0.705f, 1.71f, front + BIN_LENGTH / 2}, (v3){0.03f, 0.035f, 0.16f}, 0);
    into->surface = (finish){.color = RGB(0xfff0d0), .emission = 0.3f};
    for (int lamp = 0; lamp < 6; lamp++) {
        const int row = lamp / 3;
        builder_box(
            into,
            (v3){1.08f + 0.09f * (float)(lamp % 3), 1.574f, front + 0.35f + 0.75f * (float)row},
            (v3){0.04f, 0.012f, 0.04f}, 0);
    }
}

static void add_lights(builder *into) {
    const float length = BINS * BIN_LENGTH, middle = BINS_FRONT + length / 2;
    into->surface = (finish){.color = RGB(0xfff6e6), .emission = 0.5f};
    builder_box(into, (v3){0.66f, 2.225f, middle}, (v3){0.09f, 0.03f, length}, 0);
    into->surface = (finish){.color = RGB(0xdce8ff), .emission = 0.33f};
    builder_box(into, (v3){1.63f, 1.505f, middle}, (v3){0.04f, 0.02f, length}, 0);
    into->surface = (finish){.color = RGB(0xb8ffc8), .emission = 0.4f};
    for (int light = 0; light < 36; light++) {
        builder_box(into, (v3){0.235f, 0.004f, 0.4f * ((float)light - 17.5f)},
                    (v3){0.018f, 0.008f, 0.12f}, 0);
    }
}

static void add_exit_sign(builder *into, v3 centre) {
    // The strokes of E, X, I and T, in centimetres.
    static const float strokes[][4] = {{-13, -4, -13, 4},   {-13, 4, -8, 4}, {-13, 0, -9, 0},
                                       {-13, -4, -8, -4},   {-5, -4, 0, 4},  {-5, 4, 0, -4},
                                       {3.5f, -4, 3.5f, 4}, {7, 4, 13, 4},   {10, -4, 10, 4}};
    into->surface = (finish){.color = RGB(0xf0f0ea), .emission = 0.2f};
    builder_box(into, centre, (v3){0.36f, 0.13f, 0.03f}, 0.005f);
    into->surface = (finish){.color = RGB(0xe01008), .emission = 0.3f};
    for (size_t i = 0; i < sizeof strokes / sizeof *strokes; i++) {
        builder_rod(into, v3_add_scaled(centre, (v3){strokes[i][0], strokes[i][1], 1.5f}, 0.01f),
                    v3_add_scaled(centre, (v3){strokes[i][2], strokes[i][3], 1.5f}, 0.01f), 0.008f);
    }
}

static void add_fittings(builder *into, int side) {
    for (int window = 0; window < 24; window++) {
        add_window(into, BINS_FRONT + 0.25f + WINDOW_PITCH * (float)window);
    }
    for (int bin = 0; bin < BINS; bin++) {
        const float front = BINS_FRONT + BIN_LENGTH * (float)bin;
        add_bin_fittings(into, front);
        into->surface = (finish){.color = RGB(0x8c8c88)};
        builder_patch(into, wall_point, &(strip){0, 1, front - 0.006f, front + 0.006f, 0.004f}, 1,
                      2 * WALL_STEPS);
    }
    add_lights(into);

    // A door in each end wall.
    builder_place(into, v3_all(0), (v3){0, side > 0 ? 0.0f : 180.0f, 0}, 1);
    into->surface = (finish){.color = RGB(0x9aa0a8), .gloss = 0.4f};
    builder_box(into, (v3){0, 0.95f, -CABIN_END}, (v3){0.66f, 1.9f, 0.04f}, 0.015f);
    add_exit_sign(into, (v3){0, 2.08f, 0.02f - CABIN_END});
}

void cabin_add_shell(builder *into, bool coarse) {
    for (int side = -1; side <= 1; side += 2) {
        builder_place(into, v3_all(0), v3_all(0), (float)side);
        into->surface = plastic;
        add_wall(into, 0, WALL_STEPS, DOOR_BACK, CABIN_END, coarse);
        add_wall(into, side < 0 ? DOOR_STEPS : 0, WALL_STEPS, DOOR_FRONT, DOOR_BACK, coarse);
        add_wall(into, 0, WALL_STEPS, -CABIN_END, DOOR_FRONT, coarse);

        const float ends[] = {BINS_FRONT, BINS_FRONT + BINS * BIN_LENGTH};
        into->surface.color = RGB(0xa8a7a2);
        builder_patch(into, bin_point, &(strip){0, 1, ends[0], ends[1], 0}, coarse ? 1 : 2 * BINS,
                      BIN_STEPS * (coarse ? 1 : 2));
        for (int end = 0; end < 2; end++) {
            into->surface = plastic;
            builder_patch(into, bin_end_point, &(strip){0, 1, ends[end], ends[end], 0}, 1,
                          BIN_STEPS * (coarse ? 1 : 2));
            into->surface.color = RGB(0x5c7090);
            builder_patch(into, bulkhead_point, &(float){end ? CABIN_END : -CABIN_END},
                          coarse ? 1 : 4, WALL_STEPS * (coarse ? 1 : 2));
        }
        into->surface = (finish){.color = RGB(0x4a5268)};
        builder_patch(into, floor_point, NULL, coarse ? 1 : 56, coarse ? 1 : 8);
        if (!coarse) {
            add_fittings(into, side);
        }
    }
}

void build_cabin_hull(builder *into) {
    cabin_add_shell(into, true);
}

void build_cabin(builder *into) {
    builder seats = builder_new();
    cabin_add_seats(&seats);
    cabin_add_shell(into, false);
    builder_face_toward(into, (v3){0, 1.15f, 0}, (v3){0, 0, CABIN_END - 0.5f});
    builder_bake_openness(into, &seats, 0.5f);
    builder_free(&seats);
}

// It fills the hole in the left wall exactly.
void build_cabin_door(builder *into) {
    builder_place(into, v3_all(0), v3_all(0), -1);
    into->surface = (finish){.color = RGB(0xb8bcc0), .gloss = 0.4f};
    add_wall(into, 0, DOOR_STEPS, DOOR_FRONT, DOOR_BACK, true);
    into->surface = (finish){.color = RGB(0xc02018), .gloss = 0.5f};
    builder_rod(into, wall_at(0.3f, DOOR_FRONT + 0.25f, 0.05f),
                wall_at(0.3f, DOOR_BACK - 0.25f, 0.05f), 0.02f);
}
