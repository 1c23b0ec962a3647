#include "support/worlds.h"

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g..%.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

soot_result add_text(soot_world *world, const char *text, size_t length, soot_id *effect) {
    const soot_effect_def def = {
        .size = sizeof def, .text = text, .length = length, .name = "test.soot"};
    return soot_add_effect(world, &def, effect);
}

rig rig_with(const soot_world_def *def, const char *sections) {
    char text[8192];
    snprintf(text, sizeof text, "format = 1\n%s", sections);
    rig made = {0};
    assert_ok(soot_create(def, &made.world));
    if (add_text(made.world, text, strlen(text), &made.effect) != SOOT_OK) {
        fail_msg("%s", soot_last_error(made.world));
    }
    return made;
}

rig rig_asset(const soot_world_def *def, const char *sections) {
    char text[8192];
    snprintf(text, sizeof text, "format = 1\n%s", sections);
    const soot_asset_def asset = {.size = sizeof asset, .text = text, .length = strlen(text)};
    rig made = {0};
    assert_ok(soot_create(def, &made.world));
    if (soot_load(made.world, &asset, &made.effect) != SOOT_OK) {
        fail_msg("%s", soot_last_error(made.world));
    }
    return made;
}

rig play(rig asset, soot_play_def def) {
    rig played = {asset.world, 0};
    def.size = sizeof def;
    assert_ok(soot_play(asset.world, asset.effect, &def, &played.effect));
    return played;
}

rig rig_layer(const char *keys, ...) {
    char text[4096] = "[particles p]\n";
    va_list arguments;
    va_start(arguments, keys);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), keys, arguments);
    va_end(arguments);
    return rig_with(NULL, text);
}

void set(rig on, const char *path, const char *value, ...) {
    char text[SOOT_VALUE_MAX];
    va_list arguments;
    va_start(arguments, value);
    vsnprintf(text, sizeof text, value, arguments);
    va_end(arguments);
    if (soot_set(on.world, strncmp(path, "world.", 6) == 0 ? SOOT_WORLD : on.effect, path, text) !=
        SOOT_OK) {
        fail_msg("%s", soot_last_error(on.world));
    }
}

void run(rig on, double seconds) {
    assert_ok(soot_advance(on.world, seconds, 0));
}

void run_backward(void *scheduler, soot_task *task, void *job, int count) {
    (void)scheduler;
    while (count-- > 0) {
        task(job, count);
    }
}

soot_id add_shape(rig on, soot_shape shape, v3 position, v3 extent, float radius) {
    const soot_collider_def def = {.size = sizeof def,
                                   .shape = shape,
                                   .pose.position = position,
                                   .extent = extent,
                                   .radius = radius};
    soot_id id;
    assert_ok(soot_add_collider(on.world, &def, &id));
    return id;
}

soot_id add_mesh_box(rig on, v3 extent, int cuts) {
    static const v3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const int count = 36 * cuts * cuts;
    v3 *vertices = calloc((size_t)count, sizeof *vertices);
    uint32_t *indices = calloc((size_t)count, sizeof *indices);
    for (int i = 0; i < count; i++) {
        const transform side = transform_around(normals[i / (6 * cuts * cuts)]);
        const int column = i / 6 % cuts + corners[i % 6][0],
                  row = i / 6 / cuts % cuts + corners[i % 6][1];
        const v3 local = {(float)column / (float)cuts - 0.5f, 0.5f,
                          (float)row / (float)cuts - 0.5f};
        vertices[i] = v3_mul(transform_direction(&side, local), extent);
        indices[i] = (uint32_t)i;
    }
    const soot_collider_def def = {.size = sizeof def,
                                   .shape = SOOT_MESH,
                                   .vertices = vertices,
                                   .vertex_count = (size_t)count,
                                   .indices = indices,
                                   .triangle_count = (size_t)count / 3};
    soot_id id;
    assert_ok(soot_add_collider(on.world, &def, &id));
    free(vertices);
    free(indices);
    return id;
}

soot_layer_info layer_of(rig on, int layer) {
    soot_layer_info info = {.size = sizeof info};
    assert_ok(soot_get_layer(on.world, on.effect, layer, &info));
    return info;
}

soot_world_info info_of(rig on) {
    soot_world_info info = {.size = sizeof info};
    assert_ok(soot_get_info(on.world, &info));
    return info;
}

static void append_particle(void *cursor, const soot_particle *particle) {
    *(*(soot_particle **)cursor)++ = *particle;
}

static int by_birth(const void *a, const void *b) {
    const uint32_t x = ((const soot_particle *)a)->id, y = ((const soot_particle *)b)->id;
    return (x > y) - (x < y);
}

const soot_particle *particles_of(rig on, int layer, size_t *count) {
    static soot_particle *all;
    *count = layer_of(on, layer).alive;
    free(all);
    all = calloc(*count + 1, sizeof *all);
    soot_particle *cursor = all;
    assert_ok(soot_each_particle(on.world, on.effect, layer, append_particle, &cursor));
    assert_int_equal(cursor - all, *count);
    qsort(all, *count, sizeof *all, by_birth);
    return all;
}

soot_particle only_particle(rig on) {
    size_t count;
    const soot_particle *all = particles_of(on, 0, &count);
    assert_int_equal(count, 1);
    return all[0];
}

soot_frame frame_from(rig on, v3 eye) {
    static void *buffer;
    const size_t bytes = soot_frame_bytes(on.world, NULL);
    free(buffer);
    buffer = malloc(bytes);
    const v3 forward = v3_unit(v3_scale(eye, -1));
    const soot_view view = {.size = sizeof view,
                            .eye = eye,
                            .forward = forward,
                            .up = fabsf(forward.y) < 0.999f
                                      ? v3_unit(v3_cross(v3_cross(forward, (v3){0, 1, 0}), forward))
                                      : transform_around(forward).x,
                            .sun = {0, 1, 0}};
    soot_frame frame = {.size = sizeof frame};
    assert_ok(soot_prepare(on.world, &view, buffer, bytes, &frame));
    return frame;
}
