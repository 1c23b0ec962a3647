// Rows of three seats on each side of the aisle, facing -z.
#include "tools/models/cabin.h"
#include "tools/models/models.h"

#define SEAT_PITCH 0.445f
#define AISLE_SEAT 0.49f
#define RECLINE 13.0f // Degrees

static const finish cloth = {.color = {0.27f, 0.34f, 0.5f}, .gloss = 0.1f, .softness = 0.2f};
static const finish shell = {.color = {0.62f, 0.63f, 0.64f}, .gloss = 0.4f};

static void add_seat(builder *into, v3 place, float side) {
    builder_place(into, v3_add(place, (v3){0, 0.42f, 0.2f}), (v3){RECLINE, 0, 0}, side);
    into->surface = shell;
    builder_box(into, (v3){0, 0.27f, 0.052f}, (v3){0.35f, 0.25f, 0.02f}, 0);
    into->surface = (finish){.color = RGB(0x14181e), .gloss = 0.8f};
    builder_box(into, (v3){0, 0.54f, 0.05f}, (v3){0.24f, 0.15f, 0.012f}, 0);
    into->surface = (finish){.color = RGB(0xd8d6cc)};
    builder_box(into, (v3){0, 0.671f, 0}, (v3){0.33f, 0.14f, 0.11f}, 0.05f);
    into->surface = cloth;
    builder_box(into, (v3){0, 0.36f, 0}, (v3){0.42f, 0.75f, 0.1f}, 0.048f);

    builder_place(into, place, v3_all(0), side);
    builder_box(into, (v3){0, 0.41f, -0.04f}, (v3){0.42f, 0.12f, 0.46f}, 0.045f);
    into->surface = shell;
    builder_box(into, (v3){-SEAT_PITCH / 2, 0.62f, 0.03f}, (v3){0.045f, 0.04f, 0.42f},
                place.x < 0.6f ? 0.015f : 0);
}

// From the back of the cabin forward, which is front to back for a camera that faces forward.
void cabin_add_seats(builder *into) {
    for (int row = CABIN_ROWS - 1; row >= 0; row--) {
        for (int side = -1; side <= 1; side += 2) {
            const float z = FIRST_ROW + ROW_PITCH * (float)row;
            for (int seat = 0; seat < 3; seat++) {
                add_seat(into, (v3){AISLE_SEAT + SEAT_PITCH * (float)seat, 0, z}, (float)side);
            }
            builder_place(into, (v3){AISLE_SEAT, 0, z}, v3_all(0), (float)side);
            builder_box(into, (v3){-SEAT_PITCH / 2, 0.48f, 0.2f}, (v3){0.03f, 0.28f, 0.07f}, 0);
            builder_box(into, (v3){-SEAT_PITCH / 2, 0.37f, 0}, (v3){0.03f, 0.09f, 0.46f}, 0);
            into->surface.color = RGB(0x4c4e52);
            for (int leg = 0; leg < 4; leg++) {
                builder_box(into, (v3){leg < 2 ? 0 : 0.75f, 0.18f, leg % 2 ? 0.14f : -0.18f},
                            (v3){0.03f, 0.36f, 0.035f}, 0);
            }
        }
    }
}

void build_cabin_seats(builder *into) {
    builder walls = builder_new();
    cabin_add_shell(&walls, true);
    cabin_add_seats(into);
    into->closed = true;
    builder_bake_openness(into, &walls, 0.5f);
    builder_free(&walls);
}
