// Helpers for testing the library through its public header.
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "base/maths.h"
#include "base/memory.h"
#include "sootlight.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                    \
    int main(void) {                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define CASE cmocka_unit_test

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_within_share(value, expected, share) \
    assert_near(value, expected, fabs((double)(expected)) * (share))
#define assert_ok(result) assert_int_equal(result, SOOT_OK)
#define assert_contains(text, part)                  \
    do {                                             \
        if (!strstr(text, part)) {                   \
            fail_msg("'%s' lacks '%s'", text, part); \
        }                                            \
    } while (0)

// A world with one effect.
typedef struct rig {
    soot_world *world;
    soot_id effect;
} rig;

// `sections` is the text after the format line. `def` may be null.
rig rig_with(const soot_world_def *def, const char *sections);

// One layer named "p", with these keys.
rig rig_layer(const char *keys, ...) __attribute__((format(printf, 1, 2)));

// A world with one asset, as its `effect`, and nothing playing.
rig rig_asset(const soot_world_def *def, const char *sections);
rig play(rig asset, soot_play_def def);

soot_result add_text(soot_world *world, const char *text, size_t length, soot_id *effect);
void set(rig on, const char *path, const char *value, ...) __attribute__((format(printf, 3, 4)));
void run(rig on, double seconds);
soot_id add_shape(rig on, soot_shape shape, v3 position, v3 extent, float radius);

// The six sides of a box about the origin, each of `cuts` x `cuts` squares.
soot_id add_mesh_box(rig on, v3 extent, int cuts);

// A scheduler that runs the last task first.
void run_backward(void *scheduler, soot_task *task, void *job, int count);

soot_layer_info layer_of(rig on, int layer);
soot_world_info info_of(rig on);

// The live particles in order of birth. The array lasts until the next call.
const soot_particle *particles_of(rig on, int layer, size_t *count);
soot_particle only_particle(rig on);

// Prepares a frame as seen from `eye`, looking at the origin. It lasts until the next call.
soot_frame frame_from(rig on, v3 eye);

#endif
