// Worlds on separate threads share nothing, and nor do the tasks within a world. `scripts/check
// threads` runs this under ThreadSanitizer.
#include "support/worlds.h"

#include <pthread.h>

enum {
    STEPS = 8,
    HELPERS = 2
};

// Enough of each kind of layer to be split into several tasks.
static const char effect[] =
    "format = 1\n"
    "[particles sparks]\nburst = 40000\nrate = 60000\nlife = 0.05..0.3\nposition = 0 0.3 0\n"
    "spread = 180\nspeed = 2..9\ndrag = 0.3\nreport_contacts = on\n"
    "[particles fire]\nburst = 1500\nshape = sphere\nradius = 0.4\nposition = 0 0.5 0\ndrag = 6\n"
    "turbulence = 1\ntemperature = 1800\nburn_time = 0.1\nshelter = 1\nheat = 300\n"
    "shading = smoke\nglow = 1\nlight = 1\n"
    "[particles ash]\nparent = sparks\nwhen = contact\nburst = 1\nmax = 500\nshading = flame\n"
    "[gas blast]\ncount = 2000\nextent = 3 3 3\nposition = 0 1.5 0\nenergy = 1e6\ntime_scale = "
    "0.003\n"
    "[hair hair]\nposition = 1 1 0\nhairs = 600\n"
    "[air]\ncell = 0.15\nextent = 3 3 3\nposition = 0 1.3 0\n";

typedef struct share {
    soot_task *task;
    void *job;
    int first, count;
} share;

static void *run_share(void *context) {
    const share *own = context;
    for (int i = own->first; i < own->count; i += HELPERS) {
        own->task(own->job, i);
    }
    return NULL;
}

// Neighbouring tasks go to different threads, with nothing to order them.
static void run_on_threads(void *scheduler, soot_task *task, void *job, int count) {
    (void)scheduler;
    pthread_t helpers[HELPERS];
    share shares[HELPERS];

    for (int i = 0; i < HELPERS; i++) {
        shares[i] = (share){task, job, i, count};
        if (pthread_create(&helpers[i], NULL, run_share, &shares[i]) != 0) {
            abort();
        }
    }
    for (int i = 0; i < HELPERS; i++) {
        pthread_join(helpers[i], NULL);
    }
}

typedef struct life {
    const char *seed;
    bool has_helpers;
    uint64_t hash; // 0 if anything failed. cmocka's assertions are for its own thread only.
    size_t sprites;
} life;

static bool show(const soot_world *world, life *record) {
    const soot_view view = {.size = sizeof view,
                            .eye = {0, 1, 6},
                            .forward = {0, 0, -1},
                            .up = {0, 1, 0},
                            .tan_half_fov = {0.7f, 0.4f},
                            .sun = {0, 1, 0}};
    soot_frame frame = {.size = sizeof frame};

    const size_t bytes = soot_frame_bytes(world, &view);
    void *buffer = malloc(bytes);
    const bool ok = soot_prepare(world, &view, buffer, bytes, &frame) == SOOT_OK;
    record->sprites += frame.sprite_count;
    free(buffer);
    return ok;
}

static void *live(void *context) {
    life *record = context;
    const soot_world_def def = {.size = sizeof def,
                                .run_tasks = record->has_helpers ? run_on_threads : NULL};
    const soot_collider_def ground = {.size = sizeof ground, .shape = SOOT_PLANE};

    soot_world *world = NULL;
    soot_id id;
    bool ok = soot_create(&def, &world) == SOOT_OK &&
              soot_set(world, SOOT_WORLD, "world.seed", record->seed) == SOOT_OK &&
              soot_set(world, SOOT_WORLD, "world.no_such_key", "1") != SOOT_OK &&
              soot_add_collider(world, &ground, &id) == SOOT_OK &&
              add_text(world, effect, strlen(effect), &id) == SOOT_OK;

    for (int step = 0; ok && step < STEPS; step++) {
        ok = soot_step(world) == SOOT_OK && (step % 4 != 3 || show(world, record));
    }

    record->hash = ok ? soot_hash(world) : 0;
    soot_destroy(world);
    return NULL;
}

TEST(two_worlds_at_once_end_as_each_does_alone) {
    life together[2] = {{.seed = "1"}, {.seed = "2", .has_helpers = true}};
    pthread_t threads[2];

    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, live, &together[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
    }

    for (int i = 0; i < 2; i++) {
        life alone = {.seed = together[i].seed};
        live(&alone);

        assert_true(alone.hash != 0 && alone.sprites > 40000);
        assert_int_equal(together[i].hash, alone.hash);
        assert_int_equal(together[i].sprites, alone.sprites);
    }
    assert_int_not_equal(together[0].hash, together[1].hash);
}

RUN_TESTS(CASE(two_worlds_at_once_end_as_each_does_alone))
