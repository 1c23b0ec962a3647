// Measures many small effects on one thread, and prints a name and a number on each line.
// With -DRELEASE it uses only what 0.1.0 had, for scripts/bench-instances to compare with.
//
// Usage: instances ONE_SHOT.soot TORCH.soot
#include <math.h>
#include <sootlight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TEXT_CAPACITY = 1 << 16,
    STARTS = 1000,
    ROUNDS = 25,
    FRAMES = 8
};

typedef struct effect_kind {
    soot_world *world;
    const char *text;
    soot_id asset;
} effect_kind;

typedef struct frame_cost {
    double ms;
    size_t bytes, batches;
} frame_cost;

static size_t allocations;

static void *count_allocation(void *unused, size_t bytes) {
    (void)unused;
    allocations++;
    return malloc(bytes);
}

static void release(void *unused, void *memory) {
    (void)unused;
    free(memory);
}

static double now_ms(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void check(soot_world *world, soot_result result) {
    if (result != SOOT_OK) {
        fprintf(stderr, "%s\n", soot_last_error(world));
        exit(1);
    }
}

static soot_world *world_with_ground(void) {
    const soot_world_def def = {
        .size = sizeof def, .allocate = count_allocation, .release = release};
    const soot_collider_def ground = {.size = sizeof ground, .shape = SOOT_PLANE};
    soot_world *world = NULL;
    check(NULL, soot_create(&def, &world));
    check(world, soot_add_collider(world, &ground, &(soot_id){0}));
    return world;
}

static effect_kind load(soot_world *world, const char *text) {
    effect_kind kind = {world, text, 0};
#ifndef RELEASE
    const soot_asset_def def = {.size = sizeof def, .text = text, .length = strlen(text)};
    check(world, soot_load(world, &def, &kind.asset));
#endif
    return kind;
}

static soot_id start(const effect_kind *kind, soot_vec3 position) {
    soot_id effect = 0;
#ifdef RELEASE
    const soot_effect_def def = {.size = sizeof def,
                                 .text = kind->text,
                                 .length = strlen(kind->text),
                                 .pose.position = position};
    check(kind->world, soot_add_effect(kind->world, &def, &effect));
#else
    const soot_play_def def = {.size = sizeof def, .pose.position = position};
    check(kind->world, soot_play(kind->world, kind->asset, &def, &effect));
#endif
    return effect;
}

// On a sunflower's spiral, as a scene's [place] has them.
static void start_field(const effect_kind *kind, int count, float spacing, float height) {
    for (int i = 0; i < count; i++) {
        const float out = spacing * sqrtf((float)i / 3.14159265f), around = 2.39996323f * (float)i;
        start(kind, (soot_vec3){out * sinf(around), height, -out * cosf(around)});
    }
}

static size_t bytes_held(const soot_world *world) {
    soot_world_info info = {.size = sizeof info};
    soot_get_info(world, &info);
    return info.bytes;
}

// The quickest round, as the others were interrupted.
static frame_cost time_frames(soot_world *world, float facing) {
    const soot_view view = {.size = sizeof view,
                            .eye = {0, 2, 40},
                            .forward = {0, 0, -facing},
                            .up = {0, 1, 0},
                            .tan_half_fov = {0.79f, 0.445f},
                            .sun = {0.5f, 0.7f, 0.5f}};
    soot_advance(world, 5, 0);
    const size_t capacity = 2 * soot_frame_bytes(world, NULL);
    void *buffer = malloc(capacity);
    frame_cost cost = {.ms = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        soot_frame frame = {.size = sizeof frame};
        const double began = now_ms();
        for (int i = 0; i < FRAMES; i++) {
            soot_step(world);
            check(world, soot_prepare(world, &view, buffer, capacity, &frame));
        }
        cost = (frame_cost){fmin((now_ms() - began) / FRAMES, cost.ms),
                            soot_frame_bytes(world, &view), frame.batch_count};
    }
    free(buffer);
    return cost;
}

static void measure_starting(const char *text) {
    soot_world *world = world_with_ground();
    const effect_kind kind = load(world, text);
    static soot_id effects[STARTS];
    double quickest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        allocations = 0;
        const double began = now_ms();
        for (int i = 0; i < STARTS; i++) {
            effects[i] = start(&kind, (soot_vec3){(float)i, 0, 0});
        }
        quickest = fmin(now_ms() - began, quickest);
        for (int i = 0; i < STARTS; i++) {
            soot_remove(world, effects[i]);
        }
    }
    printf("start_us %g\nstart_allocations %g\n", quickest * 1000 / STARTS,
           (double)allocations / STARTS);

#ifndef RELEASE
    // With no particles to make room for, what is left is the instance itself.
    soot_param param = {.size = sizeof param};
    const effect_kind empty = load(world, text);
    for (int i = 0; soot_get_param(world, empty.asset, i, &param) == SOOT_OK; i++) {
        if (strcmp(param.key, "max") == 0) {
            check(world, soot_set_numbers(world, empty.asset, i, &(float){0}, 1));
        }
    }
#else
    const effect_kind empty = kind;
#endif
    const size_t before = bytes_held(world);
    start_field(&empty, STARTS, 1, 0);
    printf("start_bytes %g\n", (double)(bytes_held(world) - before) / STARTS);
    soot_destroy(world);
}

static void measure_fountains(const char *name, int count) {
    char text[512];
    snprintf(text, sizeof text,
             "format = 1\n[particles sparks]\nrate = %g\nlife = 2..4\nspread = 30\nspeed = 4..8\n"
             "drag = 0.2\nsize_over_life = 0:1, 1:3\ncolor_over_life = 0:#ffcc33ff, 1:#ff000000\n"
             "blend = additive\n",
             33333.0 / count);
    soot_world *world = world_with_ground();
    const effect_kind kind = load(world, text);
    start_field(&kind, count, 0.5f, 1);
    printf("%s_ms %g\n", name, time_frames(world, 1).ms);
    soot_destroy(world);
}

static void measure_torches(const char *text) {
    soot_world *world = world_with_ground();
    const effect_kind kind = load(world, text);
    start_field(&kind, 200, 4, 1.5f);
    const frame_cost seen = time_frames(world, 1);
    printf("torches_ms %g\ntorches_batches %zu\ntorches_mb %g\n", seen.ms, seen.batches,
           (double)seen.bytes / 1e6);
    printf("away_ms %g\n", time_frames(world, -1).ms);
    soot_destroy(world);
}

static void measure_sparks(void) {
    soot_world *world = world_with_ground();
    const effect_kind sparks = load(
        world,
        "format = 1\n[particles p]\nrate = 10000\nspread = 30\nspeed = 4..8\nblend = additive");
    const effect_kind smoke = load(
        world,
        "format = 1\n[particles p]\nburst = 1\nlife = 99\ngravity = 0\nsize = 1\nshading = smoke");
    start(&sparks, (soot_vec3){0, 1, 0});
    const frame_cost alone = time_frames(world, 1);
    start(&smoke, (soot_vec3){20, 2, 0});
    const frame_cost beside = time_frames(world, 1);
    printf("beside_time %g\nbeside_bytes %g\n", beside.ms / alone.ms,
           (double)beside.bytes / (double)alone.bytes);
    soot_destroy(world);
}

int main(int argc, char **argv) {
    static char texts[2][TEXT_CAPACITY];
    for (int i = 0; i < 2; i++) {
        FILE *file = argc == 3 ? fopen(argv[i + 1], "rb") : NULL;
        if (!file || fread(texts[i], 1, TEXT_CAPACITY - 1, file) == 0) {
            fputs("Usage: instances ONE_SHOT.soot TORCH.soot\n", stderr);
            return 2;
        }
        fclose(file);
    }
    measure_starting(texts[0]);
    measure_fountains("one_fountain", 1);
    measure_fountains("many_fountains", 1000);
    measure_torches(texts[1]);
    measure_sparks();
    return 0;
}
