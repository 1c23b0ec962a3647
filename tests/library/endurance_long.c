// An hour of simulated time.
#include "support/worlds.h"

TEST(an_hour_takes_no_memory_and_keeps_time) {
    const rig test =
        rig_layer("rate = 7.3\nlife = 2\nspeed = 3\nspread = 40\ndrag = 0.5\nturbulence = "
                  "1\nposition = 0 1 0\n"
                  "[particles pulse]\nburst = 2\nrepeat = 0.75\nlife = 0.5\ngravity = 0\n"
                  "[particles old]\nburst = 1\nlife = 3600\ngravity = 0\nposition = 0 5 0");
    set(test, "world.gust", "2");
    add_shape(test, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){0.25f, 0, 0}, (v3){0, 1, 0}));
    const size_t bytes = info_of(test).bytes;

    // At a frame rate that shares no factor with the steps'.
    for (int frame = 0; frame < 3599 * 7; frame++) {
        run(test, 1.0 / 7);
    }
    assert_int_equal(info_of(test).steps, 3599 * 60);
    assert_near(info_of(test).time, 3599, 1e-6);
    assert_int_equal(info_of(test).bytes, bytes);
    assert_near((double)layer_of(test, 0).born, 7.3 * 3599, 1);
    assert_near((double)layer_of(test, 0).alive, 7.3 * 2, 1);
    assert_int_equal(layer_of(test, 0).dropped, 0);

    // The latest pulse was at 3598.5 s. The next is at 3599.25 s.
    run(test, 0.5);
    size_t count;
    const soot_particle pulse = particles_of(test, 1, &count)[0];
    assert_near(pulse.age, 0.25, 1e-4);
    assert_near(pulse.position.x, 0.25 * 3599.25, 1e-3);
    assert_near(particles_of(test, 2, &count)[0].age, 3599.5, 0.002);
    soot_destroy(test.world);
}

TEST(a_fountains_particle_holds_48_bytes) {
    const rig small = rig_layer("max = 1000\nspeed = 4..8\ndrag = 0.2\nsize_over_life = 0:1, 1:3");
    const rig large =
        rig_layer("max = 1001000\nspeed = 4..8\ndrag = 0.2\nsize_over_life = 0:1, 1:3");
    print_message("%.3f bytes a particle\n",
                  (double)(info_of(large).bytes - info_of(small).bytes) / 1e6);

    // And two bits: one marks its place as taken, and one its death.
    assert_between((double)(info_of(large).bytes - info_of(small).bytes) / 1e6, 1, 48.26);
    soot_destroy(small.world);
    soot_destroy(large.world);
}

RUN_TESTS(CASE(an_hour_takes_no_memory_and_keeps_time), CASE(a_fountains_particle_holds_48_bytes))
