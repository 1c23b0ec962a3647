// How many particles are born, when and where.
#include "support/worlds.h"

TEST(a_slow_rate_adds_up) {
    const rig test = rig_layer("rate = 0.25");
    run(test, 40);
    assert_int_equal(layer_of(test, 0).born, 10);
    soot_destroy(test.world);
}

TEST(an_emitter_shorter_than_a_step_is_not_lost) {
    for (int rate = 10; rate <= 250; rate += 60) {
        const rig test = rig_layer("rate = 10000\nstart = 0.098\nduration = 0.005");
        set(test, "world.step_rate", "%d", rate);
        run(test, 0.5);
        assert_int_equal(layer_of(test, 0).alive, 50);
        soot_destroy(test.world);
    }
}

TEST(raising_the_rate_causes_no_burst) {
    const rig test = rig_layer("rate = 1");
    run(test, 10.4);
    set(test, "p.rate", "1000");
    soot_step(test.world);
    assert_between((double)layer_of(test, 0).born - 10, 16, 18);
    assert_int_equal(layer_of(test, 0).dropped, 0);
    soot_destroy(test.world);
}

static void assert_even_trail(rig test, int layer, size_t expected) {
    size_t count;
    const soot_particle *all = particles_of(test, layer, &count);
    assert_near((double)count, (double)expected, 1);
    for (size_t i = 1; i < count; i++) {
        assert_within_share(v3_length(v3_sub(all[i].position, all[i - 1].position)), 0.25, 0.01);
        assert_near(all[i - 1].age - all[i].age, 0.001, 1e-5);
    }
    soot_destroy(test.world);
}

TEST(a_fast_emitter_lays_an_even_trail) {
    const rig test = rig_layer("rate = 1000\nlife = 9\ngravity = 0");
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){250, 0, 0}, v3_all(0)));
    run(test, 1);
    assert_even_trail(test, 0, 1000);
}

TEST(so_it_does_in_a_turn) {
    const rig test = rig_layer("rate = 1000\nlife = 9\ngravity = 0\nposition = 100 0 0");
    assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 2.5f, 0}));
    run(test, 1);
    assert_even_trail(test, 0, 1000);
}

TEST(so_does_a_fast_parent) {
    const rig test = rig_layer("burst = 1\nlife = 9\ngravity = 0\nspeed = 250\n[particles "
                               "trail]\nparent = p\nrate = 1000\nlife = 9\ngravity = 0");
    run(test, 1);
    assert_even_trail(test, 1, 1000);
}

TEST(a_burst_is_born_at_its_exact_time) {
    const rig test = rig_layer("burst = 1\nstart = 0.123\nspeed = 100\ngravity = 0");
    run(test, 0.5);
    assert_near(only_particle(test).age, 0.377, 1e-5);
    assert_near(only_particle(test).position.y, 37.7, 1e-3);
    soot_destroy(test.world);
}

TEST(bursts_repeat_and_vary) {
    const rig test = rig_layer("burst = 50..150\nrepeat = 0.1\nlife = 0.25");
    uint64_t before = 0, fewest = 1000, most = 0;
    for (int burst = 0; burst < 400; burst++) {
        const uint64_t size = layer_of(test, 0).born - before;
        fewest = size < fewest ? size : fewest;
        most = size > most ? size : most;
        before += size;
        run(test, burst == 0 ? 0.15 : 0.1);
    }
    assert_between((double)fewest, 50, 55);
    assert_between((double)most, 145, 150);
    assert_within_share((double)before / 400, 100, 0.05);
    assert_int_equal(layer_of(test, 0).dropped, 0);
    soot_destroy(test.world);
}

TEST(a_layer_waits_for_its_trigger) {
    const rig test = rig_layer("trigger = bang\nburst = 7\nstart = 0.5\nlife = 9");
    run(test, 2);
    assert_int_equal(layer_of(test, 0).born, 0);
    assert_int_equal(soot_trigger(test.world, test.effect, "boom"), SOOT_NOT_FOUND);
    assert_ok(soot_trigger(test.world, test.effect, "bang"));
    run(test, 0.2);
    assert_ok(soot_trigger(test.world, test.effect, "bang"));
    run(test, 0.4);
    assert_int_equal(layer_of(test, 0).born, 7);
    run(test, 0.2);
    assert_int_equal(layer_of(test, 0).born, 14);
    soot_destroy(test.world);
}

TEST(a_trigger_stops_a_layer_and_leaves_its_particles) {
    const rig test = rig_layer("rate = 10\nlife = 9\nuntil = enough");
    run(test, 1);
    assert_ok(soot_trigger(test.world, test.effect, "enough"));
    run(test, 1);
    assert_int_equal(layer_of(test, 0).alive, 10);
    assert_ok(soot_trigger(test.world, test.effect, "start"));
    run(test, 1);
    assert_int_equal(layer_of(test, 0).alive, 20);
    soot_destroy(test.world);
}

TEST(rapid_firing_does_not_put_a_delayed_layer_off) {
    const rig test = rig_layer("burst = 5\nlife = 9\nstart = 2\ntrigger = go");
    for (int i = 0; i < 15; i++) {
        assert_ok(soot_trigger(test.world, test.effect, "go"));
        run(test, 0.1);
    }
    run(test, 3);
    assert_int_equal(layer_of(test, 0).alive, 15 * 5);
    assert_int_equal(layer_of(test, 0).dropped, 0);
    soot_destroy(test.world);
}

TEST(a_burst_before_the_first_step_inherits_the_spin) {
    const rig test = rig_layer("burst = 1\nposition = 2 0 0\ninherit_velocity = 1\ntrigger = go");
    assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 0, 3}));
    assert_ok(soot_trigger(test.world, test.effect, "go"));
    assert_near(only_particle(test).velocity.y, 6, 1e-5);
    soot_destroy(test.world);
}

TEST(a_full_layer_drops_and_counts) {
    const rig test = rig_layer("rate = 100\nlife = 9\nmax = 30");
    run(test, 1);
    assert_int_equal(layer_of(test, 0).alive, 30);
    assert_int_equal(layer_of(test, 0).dropped, 70);
    soot_destroy(test.world);
}

TEST(shapes_are_filled_evenly) {
    // The mean square distance from the centre, along each axis.
    static const struct {
        const char *keys;
        v3 squares;
    } cases[] = {
        {"shape = sphere\nradius = 2", {0.8f, 0.8f, 0.8f}},
        {"shape = sphere\nradius = 3\nhollow = 1", {3, 3, 3}},
        {"shape = box\nextent = 6 12 0", {3, 12, 0}},
        {"shape = disc\nradius = 2", {1, 0, 1}},
        {"shape = disc\nradius = 2\ndirection = 1 0 0", {0, 1, 1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test = rig_layer("burst = 40000\n%s", cases[i].keys);
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        for (int axis = 0; axis < 3; axis++) {
            double sum = 0;
            for (size_t j = 0; j < count; j++) {
                sum += pow(v3_axis(all[j].position, axis), 2) / 40000;
            }
            assert_within_share(sum, v3_axis(cases[i].squares, axis), 0.02);
        }
        soot_destroy(test.world);
    }
}

TEST(a_cone_is_filled_evenly_and_the_gaussian_law_has_its_mean) {
    const rig test = rig_layer(
        "burst = 40000\nspread = 60\nspeed = 18\nspeed_law = gaussian\nlife = 5\nlife_bonus = 0.1");
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    double cosine = 0, speed = 0;
    for (size_t i = 0; i < count; i++) {
        const float own = v3_length(all[i].velocity);
        assert_between(all[i].velocity.y / own, 0.4999, 1.0001);
        assert_near(all[i].life, 5 + 0.1 * (18 - own), 1e-4);
        cosine += all[i].velocity.y / own / 40000;
        speed += own / 40000;
    }
    assert_near(cosine, 0.75, 0.003);
    assert_within_share(speed, 18 * sqrt(M_PI) * erf(2) / 4, 0.01);
    soot_destroy(test.world);
}

TEST(children_start_at_their_parents_events) {
    static const struct {
        const char *when;
        double time;
    } cases[] = {{"birth", 0.03}, {"age\nstart = 0.21", 0.24}, {"death", 0.74}, {"contact", 0.53}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test =
            rig_layer("burst = 1\nstart = 0.03\nlife = 0.71\ngravity = 0\nspeed = 10\ndirection = "
                      "0 -1 0\nposition = 0 5 0\nbounce = 1\n"
                      "[particles child]\nparent = p\nburst = 3\nlife = 9\ngravity = 0\nwhen = %s",
                      cases[i].when);
        add_shape(test, SOOT_PLANE, v3_all(0), v3_all(0), 0);
        run(test, 1);
        size_t count;
        const soot_particle *children = particles_of(test, 1, &count);
        assert_int_equal(count, 3);
        assert_near(children[0].age, 1 - cases[i].time, 1e-4);
        assert_near(children[0].position.y, fabs(5 - 10 * (cases[i].time - 0.03)), 1e-3);
        soot_destroy(test.world);
    }
}

TEST(children_can_set_off_along_their_parents_path) {
    const rig test = rig_layer(
        "burst = 1\nlife = 0.5\ngravity = 0\nspeed = 4\ndirection = 3 0 4\n[particles "
        "child]\nparent = p\nwhen = death\nburst = 1\nspeed = 10\ngravity = 0\nfollow_parent = on");
    run(test, 0.6);
    assert_near(v3_length(v3_sub(particles_of(test, 1, &(size_t){0})->velocity, (v3){6, 0, 8})), 0,
                1e-3);
    soot_destroy(test.world);
}

TEST(a_change_that_needs_no_room_takes_none) {
    const rig test = rig_layer("rate = 1000");
    run(test, 2);
    const size_t bytes = info_of(test).bytes;
    set(test, "p.color", "#ff0000");
    assert_int_equal(info_of(test).bytes, bytes);
    soot_destroy(test.world);
}

TEST(an_empty_layer_gives_back_the_room_that_it_no_longer_needs) {
    const rig lowered = rig_layer("rate = 100000"), low = rig_layer("rate = 10");
    set(lowered, "p.rate", "10");
    assert_near((double)info_of(lowered).bytes, (double)info_of(low).bytes, 1000);
    run(lowered, 3);
    run(low, 3);
    assert_true(soot_hash(lowered.world) == soot_hash(low.world));
    soot_destroy(lowered.world);
    soot_destroy(low.world);
}

TEST(a_large_layer_loses_only_its_dead) {
    const rig test = rig_layer("burst = 150000\nrate = 90000\nlife = 0.05..0.6");
    static float lives[200000];
    size_t count;
    run(test, 0.04);
    const soot_particle *all = particles_of(test, 0, &count);
    size_t expected = 0;
    for (size_t i = 0; i < 150000; i++) {
        lives[i] = all[i].life;
        expected += all[i].life > 0.30001f;
    }
    run(test, 0.26);
    all = particles_of(test, 0, &count);
    size_t left = 0;
    for (; all[left].id < 150000; left++) {
        assert_true(all[left].life == lives[all[left].id] && all[left].id < all[left + 1].id);
    }
    assert_near((double)left, (double)expected, 5);
    soot_destroy(test.world);
}

TEST(live_edits_keep_the_particles_and_leave_no_trace) {
    const rig test = rig_layer("rate = 300\nlife = 1");
    run(test, 2);
    assert_near((double)layer_of(test, 0).alive, 300, 1);
    set(test, "p.temperature", "900");
    set(test, "p.life", "3600");
    assert_near((double)layer_of(test, 0).alive, 300, 1);
    run(test, 3);
    set(test, "p.life", "1");
    run(test, 1.1);
    assert_near((double)layer_of(test, 0).alive, 300, 1);
    assert_int_equal(layer_of(test, 0).dropped, 0);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(a_slow_rate_adds_up), CASE(an_emitter_shorter_than_a_step_is_not_lost),
          CASE(raising_the_rate_causes_no_burst), CASE(a_fast_emitter_lays_an_even_trail),
          CASE(so_it_does_in_a_turn), CASE(so_does_a_fast_parent),
          CASE(a_burst_is_born_at_its_exact_time), CASE(bursts_repeat_and_vary),
          CASE(a_layer_waits_for_its_trigger),
          CASE(a_trigger_stops_a_layer_and_leaves_its_particles),
          CASE(rapid_firing_does_not_put_a_delayed_layer_off),
          CASE(a_burst_before_the_first_step_inherits_the_spin),
          CASE(a_full_layer_drops_and_counts), CASE(shapes_are_filled_evenly),
          CASE(a_cone_is_filled_evenly_and_the_gaussian_law_has_its_mean),
          CASE(children_start_at_their_parents_events),
          CASE(children_can_set_off_along_their_parents_path),
          CASE(a_change_that_needs_no_room_takes_none),
          CASE(an_empty_layer_gives_back_the_room_that_it_no_longer_needs),
          CASE(a_large_layer_loses_only_its_dead),
          CASE(live_edits_keep_the_particles_and_leave_no_trace))
