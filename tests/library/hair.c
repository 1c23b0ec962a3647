// Strands keep their length, follow the wind, and stay on the head.
#include "support/worlds.h"

enum {
    STRANDS = 60,
    POINTS = 10,
    ALL = STRANDS * POINTS
};

static rig head_of_hair(soot_particle start[ALL]) {
    const rig test =
        rig_with(NULL, "[hair h]\nstrands = 60\npoints = 10\nhairs = 100\nscalp = 0.08 0.08 0.08");
    add_shape(test, SOOT_SPHERE, v3_all(0), v3_all(0), 0.078f);
    size_t count;
    memcpy(start, particles_of(test, 0, &count), sizeof(soot_particle) * ALL);
    assert_int_equal(count, ALL);
    return test;
}

static float segment(const soot_particle *end) {
    return v3_length(v3_sub(end[0].position, end[-1].position));
}

static void assert_unstretched(rig test, const soot_particle start[ALL], double share) {
    const soot_particle *now = particles_of(test, 0, &(size_t){0});
    for (int i = 0; i < ALL; i++) {
        if (now[i].point > 0) {
            assert_within_share(segment(&now[i]), segment(&start[i]), share);
        }
    }
}

TEST(a_gale_streams_the_hair_without_stretching_it) {
    soot_particle start[ALL];
    const rig test = head_of_hair(start);
    set(test, "world.wind", "35 0 0");
    for (int look = 0; look < 20; look++) {
        run(test, 0.1);
        assert_unstretched(test, start, 0.001);
    }
    const soot_particle *now = particles_of(test, 0, &(size_t){0});
    double tips = 0;
    for (int i = 0; i < ALL; i++) {
        tips += now[i].point == POINTS - 1 ? now[i].position.x / STRANDS : 0;
        assert_between(v3_length(now[i].position), 0.075, 1);
        assert_true(now[i].point > 0 ||
                    v3_length(v3_sub(now[i].position, start[i].position)) < 1e-6f);
    }
    assert_between(tips, 0.12, 0.36);
    soot_destroy(test.world);
}

TEST(a_fast_spin_does_not_stretch_it) {
    soot_particle start[ALL];
    const rig test = head_of_hair(start);
    assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 20, 0}));
    run(test, 2);
    assert_unstretched(test, start, 0.001);
    soot_destroy(test.world);
}

TEST(it_comes_to_rest_and_a_teleport_keeps_it_so) {
    soot_particle start[ALL];
    const rig test = head_of_hair(start);
    run(test, 8);
    memcpy(start, particles_of(test, 0, &(size_t){0}), sizeof start);
    run(test, 0.5);
    const soot_particle *now = particles_of(test, 0, &(size_t){0});
    for (int i = 0; i < ALL; i++) {
        assert_between(v3_length(v3_sub(now[i].position, start[i].position)), 0, 0.002);
    }
    assert_ok(soot_teleport(test.world, test.effect, (soot_pose){.position = {100, 0, 0}}));
    soot_step(test.world);
    now = particles_of(test, 0, &(size_t){0});
    for (int i = 0; i < ALL; i++) {
        assert_between(
            v3_length(v3_sub(now[i].position, v3_add(start[i].position, (v3){100, 0, 0}))), 0,
            0.01);
    }
    soot_destroy(test.world);
}

RUN_TESTS(CASE(a_gale_streams_the_hair_without_stretching_it),
          CASE(a_fast_spin_does_not_stretch_it), CASE(it_comes_to_rest_and_a_teleport_keeps_it_so))
