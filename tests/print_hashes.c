// Usage: print_hashes FILE.soot...
// Prints each effect's hash after half a second, for comparing one processor with another.
#include "sootlight.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    STEPS = 30,
    GAS_WORK = 60000 // Particle-steps. A gas stops sooner, since it is slow under emulation.
};

static bool print_hash(const char *path) {
    static char text[1 << 16];
    static const soot_vec3 corners[] = {{-9, 0.1f, -9}, {9, 0.4f, -9}, {0, 0.2f, 9}};
    static const uint32_t indices[] = {0, 1, 2};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    const soot_effect_def effect = {
        .size = sizeof effect, .text = text, .length = fread(text, 1, sizeof text, file)};
    fclose(file);

    soot_world *world = NULL;
    soot_id id;
    bool ok = soot_create(NULL, &world) == SOOT_OK &&
              soot_add_effect(world, &effect, &id) == SOOT_OK &&
              soot_set(world, SOOT_WORLD, "world.gust", "2") == SOOT_OK;
    for (soot_shape shape = SOOT_PLANE; ok && shape <= SOOT_MESH; shape++) {
        const soot_collider_def solid = {.size = sizeof solid,
                                         .shape = shape,
                                         .pose.position = {0.3f * (float)shape, -0.2f, 0},
                                         .extent = {1, 1, 1},
                                         .radius = 0.4f,
                                         .vertices = corners,
                                         .vertex_count = 3,
                                         .indices = indices,
                                         .triangle_count = 1};
        ok = soot_add_collider(world, &solid, &id) == SOOT_OK;
    }
    soot_world_info info = {.size = sizeof info};
    while (ok && info.steps < STEPS && info.gas_work < GAS_WORK) {
        ok = soot_step(world) == SOOT_OK && soot_get_info(world, &info) == SOOT_OK;
    }
    printf("%016" PRIx64 " %s\n", soot_hash(world), path);
    soot_destroy(world);
    return ok;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!print_hash(argv[i])) {
            fprintf(stderr, "cannot run %s\n", argv[i]);
            return 1;
        }
    }
    return 0;
}
