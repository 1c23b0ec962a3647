// The simulation does not flush denormals, so nothing that decays may sink to them.
#include "support/worlds.h"

static void assert_squares_are_normal(v3 velocity) {
    for (int axis = 0; axis < 3; axis++) {
        const double speed = fabs((double)v3_axis(velocity, axis));
        assert_true(speed == 0 || speed > 0x1p-63);
    }
}

TEST(drag_brings_a_particle_to_a_full_stop) {
    static const char *const drags[] = {"8", "7..9"};
    for (int i = 0; i < COUNT_OF(drags); i++) {
        const rig test = rig_layer("burst = 1\nlife = 100\ngravity = 0\nspeed = 5\nspread = 60\n"
                                   "drag = %s\n",
                                   drags[i]);
        for (int step = 0; step < 900; step++) {
            assert_ok(soot_step(test.world));
            assert_squares_are_normal(only_particle(test).velocity);
        }
        assert_true(v3_length(only_particle(test).velocity) == 0);
        soot_destroy(test.world);
    }
}

TEST(air_far_from_a_flame_is_still_or_moves_measurably) {
    const rig test = rig_layer("burst = 1\nlife = 100\ngravity = 0\nposition = 0 -9 0\n"
                               "heat = 100000\n"
                               "[air]\ncell = 0.2\nextent = 2 20 2\nposition = 0 0 0\n");
    for (int step = 0; step < 30; step++) {
        assert_ok(soot_step(test.world));
        for (int cell = -48; cell < 48; cell++) {
            soot_air air = {.size = sizeof air};
            const v3 point = {0.1f, 0.2f * (float)cell + 0.1f, 0.1f};
            assert_ok(soot_get_air(test.world, test.effect, point, &air));
            assert_squares_are_normal(air.velocity);
        }
    }
    soot_destroy(test.world);
}

RUN_TESTS(CASE(drag_brings_a_particle_to_a_full_stop),
          CASE(air_far_from_a_flame_is_still_or_moves_measurably))
