// Forces, orbits, limits and local space, against closed forms.
#include "support/worlds.h"

#define FREE "[particles p]\nburst = 1\nlife = 100\ngravity = 0\n"

static rig free_particle(const char *more) {
    char text[1024];
    snprintf(text, sizeof text, FREE "%s", more);
    return rig_with(NULL, text);
}

static void assert_at(v3 found, v3 wanted, double tolerance) {
    assert_near(v3_length(v3_sub(found, wanted)), 0, tolerance);
}

// With GM = 40, from 4 m at 2.5 m/s: a = 1 / (2 / r - v^2 / GM), and T = 2 pi sqrt(a^3 / GM).
TEST(an_ellipse_keeps_keplers_laws) {
    const rig test = free_particle("position = 4 0 0\ndirection = 0 0 1\nspeed = 2.5\n[force "
                                   "sun]\nstrength = 40\nfalloff = 2");
    const double axis = 1 / (2 / 4.0 - 2.5 * 2.5 / 40),
                 period = 2 * PI * sqrt(axis * axis * axis / 40);
    double nearest = 4;
    while (info_of(test).time < 10 * period) {
        assert_ok(soot_step(test.world));
        const soot_particle planet = only_particle(test);
        nearest = fmin(v3_length(planet.position), nearest);
        assert_within_share(v3_length(v3_cross(planet.position, planet.velocity)), 10, 0.001);
        assert_within_share(v3_dot(planet.velocity, planet.velocity) / 2 -
                                40 / v3_length(planet.position),
                            -20 / axis, 0.003);
    }
    assert_within_share(nearest, 2 * axis - 4, 0.002);
    assert_at(only_particle(test).position, (v3){4, 0, 0}, 0.1);
    soot_destroy(test.world);
}

TEST(each_kind_accelerates_as_its_keys_say) {
    static const struct {
        const char *keys;
        v3 acceleration; // At 2 0 0.
    } cases[] = {
        {"strength = 3", {-3, 0, 0}},
        {"strength = -8\nfalloff = 2", {2, 0, 0}},
        {"strength = 8\nfalloff = 1.5", {-2.828427f, 0, 0}},
        {"strength = 3\nfalloff = -1", {-6, 0, 0}},
        {"strength = 3\nradius = 1.9", {0, 0, 0}},
        {"strength = 3\nradius = 2.1", {-3, 0, 0}},
        {"kind = vortex\nstrength = 6\nfalloff = 1\nposition = 0 7 0", {0, 0, -3}},
        {"kind = push\nstrength = 5\ndirection = 0 3 4", {0, 3, 4}},
        {"strength = 3\nlayers = other\n[particles other]", {0, 0, 0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "position = 2 0 0\n[force f]\n%s", cases[i].keys);
        const rig test = free_particle(text);
        assert_ok(soot_step(test.world));
        assert_at(v3_scale(only_particle(test).velocity, 60), cases[i].acceleration, 1e-3);
        soot_destroy(test.world);
    }
}

TEST(a_fall_through_the_centre_throws_nothing_far) {
    const rig test = rig_layer(
        "burst = 200\nlife = 9\ngravity = 0\nshape = sphere\n[force f]\nstrength = 5\nfalloff = 2");
    run(test, 3);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    for (size_t i = 0; i < count; i++) {
        assert_between(v3_length(all[i].velocity), 0, 20);
    }
    soot_destroy(test.world);
}

TEST(an_effects_force_goes_with_it_and_the_worlds_acts_on_all) {
    const rig asset = rig_asset(NULL, FREE "[force f]\nkind = push\nstrength = 2");
    const soot_quat quarter_turn = quat_from_degrees((v3){0, 0, -90});
    const rig turned = play(asset, (soot_play_def){.pose.rotation = quarter_turn, .scale = 3}),
              plain = play(asset, (soot_play_def){0});
    const soot_force gale[] = {{SOOT_FORCE_PUSH, .direction = {0, 0, 1}, .strength = 4},
                               {SOOT_FORCE_PUSH, .strength = 9, .layers = "q, r"}};
    assert_ok(soot_set_forces(asset.world, gale, 2));
    run(asset, 1);
    assert_at(only_particle(turned).position, (v3){3, 0, 6}, 1e-3);
    assert_at(only_particle(plain).position, (v3){0, 1, 2}, 1e-3);
    assert_int_equal(soot_set_forces(asset.world, &(soot_force){.strength = NAN}, 1),
                     SOOT_BAD_ARGUMENT);
    soot_destroy(asset.world);
}

static double mean_x_of_hair(const char *force) {
    char text[256];
    snprintf(text, sizeof text, "[hair h]\nstrands = 24\nhairs = 24\n%s", force);
    const rig test = rig_with(NULL, text);
    set(test, "world.gravity", force[0] ? "0 -9.81 0" : "6 -9.81 0");
    run(test, 2);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += all[i].position.x;
    }
    soot_destroy(test.world);
    return sum / (double)count;
}

TEST(a_push_bends_hair_as_a_tilted_gravity_does) {
    const double tilted = mean_x_of_hair("");
    assert_true(tilted > 0.01);
    assert_within_share(mean_x_of_hair("[force f]\nkind = push\ndirection = 1 0 0\nstrength = 6"),
                        tilted, 0.01);
}

TEST(an_orbit_keeps_its_distance_and_its_rate) {
    const rig test = free_particle("position = 2 1 0\n[force f]\nkind = orbit\nstrength = 3");
    run(test, 20);
    assert_at(only_particle(test).position, (v3){2 * cosf(60), 1, -2 * sinf(60)}, 2e-3);
    assert_within_share(v3_length(only_particle(test).velocity), 6, 0.001);
    soot_destroy(test.world);
}

TEST(speed_is_limited_and_follows_its_curve) {
    const rig falling = rig_layer("burst = 1\nlife = 9\nmax_speed = 4.905");
    run(falling, 2);
    assert_within_share(only_particle(falling).velocity.y, -4.905, 1e-4);
    assert_within_share(only_particle(falling).position.y, -4.905 * 1.75, 1e-3);
    soot_destroy(falling.world);

    const rig slowing =
        rig_layer("burst = 1\nlife = 4\ngravity = 0\nspeed = 3\nspeed_over_life = 0:1, 0.5:0");
    run(slowing, 3);
    assert_within_share(only_particle(slowing).position.y, 3, 1e-3);
    soot_destroy(slowing.world);
}

TEST(a_particle_dies_where_it_arrives_however_fast) {
    const rig test = free_particle("position = -10 0 0\ndirection = 1 0 0\nspeed = 170\n"
                                   "[particles mark]\nparent = p\nburst = 1\ngravity = 0\n[force "
                                   "f]\nstrength = 0\nkill_radius = 0.1");
    run(test, 0.2);
    size_t count;
    const soot_particle *mark = particles_of(test, 1, &count);
    assert_int_equal(layer_of(test, 0).alive, 0);
    assert_int_equal(count, 1);
    assert_at(mark->position, (v3){-0.1f, 0, 0}, 1e-3);
    soot_destroy(test.world);
}

TEST(local_particles_keep_their_place_in_a_moving_effect) {
    const rig test =
        rig_layer("space = local\nrate = 100\nlife = 9\ngravity = 0\nposition = 1 0 0\nspeed = 2\n"
                  "[particles child]\nspace = local\nparent = p\nrate = 20\nlife = 9\ngravity = 0");
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){30, 0, 0}, (v3){0, 0, 3}));
    run(test, 1);
    const soot_pose poses[2] = {{{30, 0, 0}, quat_from_turn((v3){0, 0, 3})},
                                {{-5, 8, 2}, quat_from_degrees((v3){20, 70, 0})}};
    for (int pose = 0; pose < 2; pose++) {
        const transform frame = transform_from_pose(poses[pose]);
        for (int layer = 0; layer < 2; layer++) {
            size_t count;
            const soot_particle *all = particles_of(test, layer, &count);
            assert_true(count >= 100);
            for (size_t i = 0; i < count; i++) {
                const v3 own = transform_to_local(&frame, all[i].position);
                assert_at(own, (v3){1, layer == 0 ? 2 * all[i].age : own.y, 0}, 1e-3);
            }
        }
        assert_ok(soot_teleport(test.world, test.effect, poses[1]));
    }
    soot_destroy(test.world);
}

RUN_TESTS(CASE(an_ellipse_keeps_keplers_laws), CASE(each_kind_accelerates_as_its_keys_say),
          CASE(a_fall_through_the_centre_throws_nothing_far),
          CASE(an_effects_force_goes_with_it_and_the_worlds_acts_on_all),
          CASE(a_push_bends_hair_as_a_tilted_gravity_does),
          CASE(an_orbit_keeps_its_distance_and_its_rate),
          CASE(speed_is_limited_and_follows_its_curve),
          CASE(a_particle_dies_where_it_arrives_however_fast),
          CASE(local_particles_keep_their_place_in_a_moving_effect))
